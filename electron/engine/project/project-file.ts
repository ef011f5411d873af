import { fstatSync } from 'node:fs';
import { basename } from 'node:path';
import { sum } from 'd3-array';
import { z } from 'zod';
import { quote } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import type { OnProgress } from '@shared/core/progress';
import { furtherFiles, type Work } from '@shared/core/work/work';
import { cellsOf, type FurtherTables, type Table } from '@shared/table/table';
import type { Result } from '@shared/validation/result';
import { writeStreamed } from '../disk/write-whole';
import { InputFile } from '../read/input-file';
import {
  dataMembers,
  isOfLaterVersion,
  manifestMember,
  readData,
  readManifest,
  type Manifest,
} from './container';
import { dataFromFormat1, workFromFormat1 } from './format/migrate-1';
import { choicesFromFormat1 } from './format/migrate-1-choices';
import { checkedResult, withRanking } from './format/result';
import { tableFromStored } from './format/table';
import { workFromStored, workToStore } from './format/work';
import { areDistinct, damaged, Flaw, fromNewerSepal, insist, Misfit, parse } from './refusals';
import { copyPathOf, entryOf, sourceMember, unpackSource } from './source-bytes';
import { ZipReader } from './zip-reader';
import { zipped } from './zip-writer';

export interface Project {
  work: Work;
  /** As it was read, before the preparing steps. */
  table: Table;
  /** Absent where the work has one source. */
  further?: FurtherTables;
  /** `model` is a `Model.id` of the work. */
  results: { model: string; result: Result }[];
}

const storedData = z.object({
  tables: z.array(z.unknown()),
  results: z.array(z.object({ model: z.string(), result: z.unknown() })),
});

const isFileName = (name: string): boolean => name === basename(name) && !/^\.{0,2}$|\0/.test(name);

/** In the order of the stored sources. */
function tablesOf({ work, table, further = {} }: Project): Table[] {
  return [table, ...furtherFiles(work).map(({ source }) => further[source.id])];
}

function checkedData(work: Work, data: unknown, poll: () => void) {
  const { tables: stored, results } = parse(storedData, data, 'the data');
  const sources = [work, ...furtherFiles(work)].map(({ source }) => source);
  insist(stored.length === sources.length, 'its tables do not match its sources');
  const tables = stored.map((table) => tableFromStored(table, poll));
  insist(
    [...tables, ...sources].every(({ name }) => isFileName(name)),
    'it names a file outside itself',
  );
  const appended = work.steps.flatMap((step) => (step.do === 'append' ? [step.file.source] : []));
  const rows = sum(tables, (table, place) =>
    place === 0 || appended.includes(sources[place]) ? table.rows : 0,
  );
  insist(areDistinct(results.map(({ model }) => model)), 'a model has two results');
  const checked = results.map(({ model, result: given }) => {
    poll();
    const kind = work.models.find(({ id }) => id === model)?.kind;
    insist(kind !== undefined, 'a result belongs to none of the models');
    const result = checkedResult(given, rows);
    insist(result.fit.kind === kind, 'a result is of another kind than its model');
    return { model, result };
  });
  return { tables, results: checked };
}

/** Puts the project through the checks of opening, so that a good file is never replaced by one that fails them. */
function prepareToSave(project: Project, file: string, poll: () => void) {
  const { work, results } = project;
  const stored = workToStore({ ...work, source: { ...work.source, name: basename(work.source.name) } });
  try {
    return {
      work: stored,
      data: checkedData(workFromStored(stored), { tables: tablesOf(project), results }, poll),
    };
  } catch (error) {
    if (!(error instanceof Flaw)) throw error;
    throw new Problem('cannot-save', `${file} could not be saved: ${error.message}.`);
  }
}

/** The bulk of most projects, which is enough for a progress bar. */
function arrayBytes(project: Project): number {
  const arrays = [
    ...tablesOf(project).flatMap(({ columns }) => columns.map(cellsOf)),
    ...project.results.flatMap(({ result }) => [
      result.scored.probabilities,
      result.scored.truth,
      result.scoredRows,
    ]),
  ];
  return sum(arrays, (array) => array.byteLength);
}

async function* metered(
  chunks: AsyncIterable<Uint8Array>,
  expectedBytes: number,
  progress: OnProgress,
): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    progress(Math.min(1, bytes / expectedBytes));
    yield chunk;
  }
}

/** Writes all of the project or nothing. `sourcePath` must hold the bytes that the table was read from, and `furtherPaths` those of `furtherFiles`. */
export async function writeProject(
  path: string,
  project: Project,
  sourcePath: string,
  progress: OnProgress,
  furtherPaths: string[] = [],
): Promise<void> {
  const { work, data } = prepareToSave(project, quote(basename(path)), () => progress(0));
  const tables = tablesOf(project);
  const inputs: InputFile[] = [];
  try {
    for (const [place, from] of [sourcePath, ...furtherPaths].entries())
      inputs.push(new InputFile(from, quote(tables[place].name)));
    const archive = zipped([
      manifestMember('sepal-project', { work }),
      ...tables.map((table, place) => sourceMember(inputs[place], table, place)),
      ...dataMembers(data),
    ]);
    const expectedBytes = sum(inputs, ({ descriptor }) => fstatSync(descriptor).size) + arrayBytes(project);
    await writeStreamed(path, metered(archive, expectedBytes, progress));
  } finally {
    for (const input of inputs) input.close();
  }
}

function readContents(zip: ZipReader, { format, sepal, work: stored }: Manifest): Project {
  const work = workFromStored(format === 1 ? workFromFormat1(stored) : stored);
  const data = format === 1 ? dataFromFormat1(readData(zip), work, sepal) : readData(zip);
  const { tables, results } = checkedData(work, data, zip.poll);
  const further = furtherFiles(work).map(({ source }, at) => [source.id, tables[at + 1]] as const);
  return {
    ...(further.length > 0 && { further: Object.fromEntries(further) }),
    ...(format === 1 ? choicesFromFormat1(work, tables[0], zip.poll) : { work, table: tables[0] }),
    results: results.map(({ model, result }) => ({ model, result: withRanking(result, zip.poll) })),
  };
}

async function unpack(zip: ZipReader, file: string, sourceCopyPath: string | null): Promise<Project> {
  const manifest = readManifest(zip, 'sepal-project', file);
  let project: Project;
  try {
    project = readContents(zip, manifest);
  } catch (error) {
    // A later Sepal's unknown model, version or step is no sign of damage.
    if (!(error instanceof Misfit && isOfLaterVersion(manifest))) throw error;
    throw fromNewerSepal(file, `Sepal ${manifest.sepal} saved it, and here ${error.message}`);
  }
  for (const [place, table] of tablesOf(project).entries()) {
    const entry = manifest.format === 1 ? 'source' : entryOf(place);
    await unpackSource(zip, entry, table, sourceCopyPath && copyPathOf(sourceCopyPath, place));
  }
  return project;
}

/** Given `sourceCopyPath`, unpacks the source file there, once all else has passed its checks. */
export async function readProject(
  path: string,
  sourceCopyPath: string | null,
  progress: OnProgress,
): Promise<Project> {
  const file = quote(basename(path));
  try {
    return await ZipReader.using(path, file, progress, (zip) => unpack(zip, file, sourceCopyPath));
  } catch (error) {
    throw error instanceof Flaw ? damaged(file, error.message) : error;
  }
}
