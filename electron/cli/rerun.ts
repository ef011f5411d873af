import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { sort } from 'd3-array';
import { isMinor, isOpen, type Answer, type Change } from '@shared/binding/change';
import type { FormerScores } from '@shared/binding/former';
import { checkData } from '@shared/checks/check-data';
import { plural, quote } from '@shared/core/format';
import { Problem, unwrap, type Warning } from '@shared/core/problem';
import { givenOptions, type ReadingOptions } from '@shared/core/work/reading';
import { furtherFiles } from '@shared/core/work/work';
import type { FormerView } from '@shared/present/former';
import { unanswered } from '@shared/present/warnings';
import { QUERIES } from '@shared/queries/registry';
import type { Table } from '@shared/table/table';
import { hasTarget } from '@shared/task/suggest';
import { zipStamp } from '../engine/disk/zip-stamp';
import { readProject, writeProject } from '../engine/project/project-file';
import { copyPathOf } from '../engine/project/source-bytes';
import { readTable } from '../engine/read/read-table';
import { bindFile } from '../engine/replace/bind-file';
import { formerModel } from '../engine/replace/former-model';
import { createCancelFlag } from '../engine/threads/cancellation';
import type { Pool } from '../engine/threads/pool';
import { InlinePool } from '../engine/threads/pools';
import type { Workspace } from '../engine/workspace/workspace';
import { checkProjectName, failuresOf } from './analysis';
import { flagsFor, printQuestion } from './answer-flags';
import { printComparison, type CompareOutput } from './compare';
import { fitWithProgress } from './progress';
import { readingOptionsOf, type ReadingFlags } from './reading-flags';
import { paragraphs, printable, printGrid, type Printed } from './text';
import { openWorkspace } from './workspace';

export interface RerunFlags extends ReadingFlags {
  save?: string;
}

interface PrintedChange extends Pick<Change, 'code' | 'message' | 'needsAnswer'> {
  /** The answer that was given, in words. */
  answer?: string;
  /** Of a question that is still open: the flags that would answer it. */
  flags?: string[];
}

/** What `rerun --json` prints. With a question open, it is `changes` alone. docs/command-line.md promises these fields. */
export type RerunOutput = { changes: PrintedChange[] } & Partial<
  CompareOutput & { former: FormerScores | null }
>;

/** `refusal` says why nothing was fitted or saved. */
type Rerun = Printed<RerunOutput> & { refusal?: Problem };

function printedChange(change: Change): PrintedChange {
  const { code, message, choices, chosen } = change;
  if (isOpen(change))
    return { code, message, needsAnswer: true, flags: flagsFor(change).map(({ flag }) => flag) };
  const answer = chosen === undefined ? choices.length > 0 && change.otherwise : choices[chosen].label;
  return { code, message, needsAnswer: false, ...(answer && { answer }) };
}

function printSettled(changes: Change[]): string {
  return sort(changes, (change) => Number(isMinor(change)))
    .filter((change) => !isOpen(change))
    .map(printedChange)
    .map(({ message, answer }) => printable(`Change: ${message}${answer ? ` (${answer})` : ''}`))
    .join('\n');
}

function questions(changes: Change[], file: string): Rerun {
  const open = changes.filter(isOpen);
  const message = `${quote(basename(file))} does not fit the project, and nothing was saved. ${plural(open.length, 'change needs', 'changes need')} an answer. ${open[0].message}`;
  return {
    json: { changes: changes.map(printedChange) },
    text: () => paragraphs(printSettled(changes), ...open.map(printQuestion)),
    refusal: new Problem('needs-answers', message),
  };
}

/** The project's corrections, with the flags laid over them. */
function readingFor(kept: ReadingOptions, flags: ReadingFlags): ReadingOptions {
  const given = givenOptions(readingOptionsOf(flags));
  return {
    ...kept,
    ...given,
    ...(given.kinds && { kinds: [...(kept.kinds ?? []), ...given.kinds] }),
    ...(given.mergeCase && { mergeCase: [...new Set([...(kept.mergeCase ?? []), ...given.mergeCase])] }),
  };
}

/** A project that could predict is never replaced by one that cannot. */
function checkCanPredict(space: Workspace): void {
  const refusal = ({ code, message }: Warning): Problem => new Problem(code, `${message} Nothing was saved.`);
  const { work, results } = space.snapshot;
  const chosen = space.status.models.find(({ id }) => id === work.predictor)?.state;
  if (chosen?.is === 'failed' || chosen?.is === 'skipped') throw refusal(chosen.problem);
  if (results.length === 0) throw refusal(failuresOf(space)[0].problem);
}

/** `unpacked` is where the project's sources are put, since those that steps read are saved again. */
async function rerunWith(
  unpacked: string,
  projectPath: string,
  path: string,
  flags: RerunFlags,
  answers: Answer[],
  pool: Pool,
): Promise<Rerun> {
  const { save } = flags;
  const stamp = save === undefined ? undefined : await zipStamp(save);
  const project = await readProject(projectPath, unpacked, () => {});
  const copies = new Map(
    furtherFiles(project.work).map(({ source }, at) => [source.id, copyPathOf(unpacked, at + 1)]),
  );
  const old = await openWorkspace(project.work, project.table, project.further, undefined, copies);
  old.load(project.results);
  if (old.plan.models.length === 0 || !hasTarget(project.work.task))
    throw new Problem(
      'no-model',
      'The project has no model to fit again. Open it, fit one, and save it again.',
    );

  const start = performance.now();
  const file = {
    source: { id: randomUUID(), name: basename(path) },
    reading: readingFor(project.work.reading, flags),
  };
  const read = (options: ReadingOptions): Promise<Table> => readTable(path, options, () => {});
  const { changes, asRead, bound } = await bindFile(
    old.context,
    { file, answers },
    read,
    new InlinePool(),
    createCancelFlag(),
  );
  if (!bound || !asRead) return questions(changes, path);
  const seconds = (performance.now() - start) / 1000;

  const { test } = bound.work;
  const further = { ...project.further, ...(test && { [test.source.id]: await old.context.readFile(test) }) };
  const space = await openWorkspace(bound.work, asRead, further, pool, copies);
  space.succeed(await formerModel(old.context, bound));
  // A model that was saved without a result may be one that takes hours.
  const hadResults = project.results.map(({ model }) => model);
  await fitWithProgress(space, hadResults.length > 0 ? hadResults : undefined);
  const { context } = space;
  const { work, table } = context;
  checkCanPredict(space);

  const dataset = unwrap(space.plan.task.dataset);
  const tests = (await context.ask(QUERIES.testScores, {})) ?? [];
  const warnings = [
    ...unanswered(table.prepared.warnings, work),
    ...unanswered(
      checkData(table.prepared, work.task, dataset, () => {}),
      work,
    ),
    ...dataset.warnings,
    ...tests.flatMap(({ view }) => (view.ok ? [] : view.problem)).slice(0, 1),
  ];
  const compared = await printComparison({
    ...context,
    file: { path, reading: work.reading, table: asRead, seconds },
    dataset,
    warnings,
    failed: failuresOf(space),
    skipped: [],
    tests: tests.filter(({ view }) => view.ok),
  });
  const former = await context.ask(QUERIES.formerScores, {});
  if (save !== undefined) {
    if (stamp && stamp !== (await zipStamp(save)))
      throw new Problem(
        'changed-on-disk',
        `${quote(basename(save))} has changed while the models were fitted, so nothing was saved.`,
      );

    await writeProject(
      save,
      space.project,
      path,
      () => {},
      furtherFiles(work).flatMap(({ source }) => copies.get(source.id) ?? []),
    );
  }
  const chosen = work.models.find(({ id }) => id === work.predictor);
  const predicts =
    chosen && printable(`The project still predicts with its chosen model, ${quote(chosen.name)}.`);
  return {
    json: { ...compared.json, changes: changes.map(printedChange), former: former?.numbers ?? null },
    text: () =>
      paragraphs(
        printSettled(changes),
        compared.text(),
        predicts,
        former ? printFormer(former.view) : undefined,
      ),
  };
}

function printFormer({ headline, grid, caption }: FormerView): string {
  return [printable(headline), grid ? printGrid(grid, caption) : printable(caption)].join('\n').trimEnd();
}

/** Puts a new file under a project's work, and fits its models again. */
export async function rerun(
  projectPath: string,
  path: string,
  flags: RerunFlags,
  answers: Answer[],
  pool: Pool,
): Promise<Rerun> {
  checkProjectName(flags.save);
  const folder = await mkdtemp(join(tmpdir(), 'sepal-'));
  try {
    return await rerunWith(join(folder, 'source'), projectPath, path, flags, answers, pool);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
