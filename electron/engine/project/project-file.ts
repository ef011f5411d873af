import { fstatSync } from 'node:fs';
import { basename } from 'node:path';
import { z } from 'zod';
import { quote } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import type { Work } from '@shared/core/work/work';
import { cellsOf, type Table } from '@shared/table/table';
import type { Result } from '@shared/validation/result';
import { InputFile } from '../read/input-file';
import { writeStreamed } from '../write-whole';
import { dataMembers, isOfLaterVersion, manifestMember, readData, readManifest } from './container';
import { parametersFromFormat1, partsFromFormat1 } from './format/migrate-1-parts';
import { storedParts } from './format/parts';
import { damaged, Flaw, fromNewerSepal, insist } from './refusals';
import { sourceMember, unpackSource } from './source-bytes';
import { areDistinct, checkResult, checkTable, parse, parseWork } from './validate';
import { ZipReader } from './zip-reader';
import { zipped } from './zip-writer';

export interface Project {
  work: Work;
  /** As it was read, before the preparing steps. */
  table: Table;
  /** `model` is a `Model.id` of the work. */
  results: { model: string; result: Result }[];
}

/** Called often, and may throw to cancel. */
type Progress = (share: number) => void;

const dataSchema = z.object({
  table: z.unknown(),
  results: z.array(z.object({ model: z.string(), result: z.unknown() })),
});

const isFileName = (name: string): boolean => name === basename(name) && !/^\.{0,2}$|\0/.test(name);

function assemble(work: Work, data: unknown, poll: () => void): Project {
  const { table, results } = parse(dataSchema, data, 'the data');
  checkTable(table, poll);
  insist(isFileName(table.name) && isFileName(work.source.name), 'it names a file outside itself');
  insist(areDistinct(results.map(({ model }) => model)), 'a model has two results');
  const checked = results.map(({ model, result }) => {
    poll();
    insist(
      work.models.some(({ id }) => id === model),
      'a result belongs to none of the models',
    );
    checkResult(result, table.rows);
    return { model, result };
  });
  return { work, table, results: checked };
}

/** Puts the project through the checks of opening, so that a good file is never replaced by one that fails them. */
function prepareToSave({ work, table, results }: Project, file: string, poll: () => void): Project {
  const source = { ...work.source, name: basename(work.source.name) };
  try {
    return assemble(parseWork({ ...work, source }), { table, results }, poll);
  } catch (error) {
    if (!(error instanceof Flaw)) throw error;
    throw new Problem('cannot-save', `${file} could not be saved: ${error.message}.`);
  }
}

/** The bulk of most projects, which is enough for a progress bar. */
function arrayBytes({ table, results }: Project): number {
  const arrays = [
    ...table.columns.map(cellsOf),
    ...results.flatMap(({ result }) => [result.scored.probabilities, result.scored.truth, result.scoredRows]),
  ];
  return arrays.reduce((sum, array) => sum + array.byteLength, 0);
}

async function* metered(
  chunks: AsyncIterable<Uint8Array>,
  expectedBytes: number,
  progress: Progress,
): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    progress(Math.min(1, bytes / expectedBytes));
    yield chunk;
  }
}

/** Writes all of the project or nothing. `sourcePath` must hold the bytes that the table was read from. */
export async function writeProject(
  path: string,
  given: Project,
  sourcePath: string,
  progress: Progress,
): Promise<void> {
  const project = prepareToSave(given, quote(basename(path)), () => progress(0));
  const { work, table, results } = project;
  const source = new InputFile(sourcePath, quote(table.name));
  try {
    const archive = zipped([
      manifestMember('sepal-project', { work }),
      sourceMember(source, table),
      ...dataMembers({ table, results }),
    ]);
    const expectedBytes = fstatSync(source.descriptor).size + arrayBytes(project);
    await writeStreamed(path, metered(archive, expectedBytes, progress));
  } finally {
    source.close();
  }
}

const learnedSchema = z.looseObject({ parameters: z.unknown() });
const earlierSchema = learnedSchema.extend({ parts: z.unknown(), folds: z.array(learnedSchema) });

/** Results of 0.1.0 and 0.2.0 are known by their parts, which hold figures and captions. */
function migrated(work: Work, data: unknown): unknown {
  const { table, results } = parse(dataSchema, data, 'the data');
  for (const entry of results) {
    const result = parse(earlierSchema, entry.result, 'a result');
    if (storedParts.safeParse(result.parts).success) continue;
    const kind = work.models.find(({ id }) => id === entry.model)?.kind ?? '';
    for (const fit of [result, ...result.folds]) fit.parameters = parametersFromFormat1(kind, fit.parameters);
    entry.result = { ...result, parts: partsFromFormat1(result.parts) };
  }
  return { table, results };
}

async function unpack(zip: ZipReader, file: string, sourceCopyPath: string | null): Promise<Project> {
  const manifest = readManifest(zip, 'sepal-project', file);
  let work: Work;
  try {
    work = parseWork(manifest.work);
  } catch (error) {
    // The checksum was right, so a later Sepal's unknown model or step is no sign of damage.
    if (!(error instanceof Flaw && isOfLaterVersion(manifest))) throw error;
    throw fromNewerSepal(file, `Sepal ${manifest.sepal} saved it, and here ${error.message}`);
  }
  const project = assemble(work, migrated(work, readData(zip)), zip.poll);
  await unpackSource(zip, project.table, sourceCopyPath);
  return project;
}

/** Given `sourceCopyPath`, unpacks the source file there, once all else has passed its checks. */
export async function readProject(
  path: string,
  sourceCopyPath: string | null,
  progress: Progress,
): Promise<Project> {
  const file = quote(basename(path));
  try {
    return await ZipReader.using(path, file, progress, (zip) => unpack(zip, file, sourceCopyPath));
  } catch (error) {
    throw error instanceof Flaw ? damaged(file, error.message) : error;
  }
}
