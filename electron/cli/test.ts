import { basename } from 'node:path';
import { quote, sentences } from '@shared/core/format';
import { unwrap } from '@shared/core/problem';
import type { ReadingOptions } from '@shared/core/work/reading';
import type { Confusion } from '@shared/metrics/decision';
import type { Metrics } from '@shared/metrics/metrics';
import type { FeatureDrift } from '@shared/monitor/drift';
import type { Holding } from '@shared/monitor/holding';
import { testGrid, type TestEntry, type TestView } from '@shared/present/monitor/test-view';
import { QUERIES, type ValueOf } from '@shared/queries/registry';
import type { NewRows } from '@shared/queries/schemas/engine';
import { printedSegment, printSegments, type PrintedSegment } from './explain';
import { openFitted } from './fitted';
import { matchName } from './names';
import { newRowsOptionsOf, type NewRowsFlags } from './reading-flags';
import {
  paragraphs,
  plainWarning,
  printable,
  printConfusion,
  printGrid,
  printWarnings,
  type Printed,
  type PrintedWarning,
} from './text';

export interface TestFlags extends NewRowsFlags {
  model?: string;
  by?: string;
}

/** The scores on a file that holds the outcome. */
export interface TestScores {
  rowsUsed: number;
  metrics: Metrics;
  confusion: Confusion;
  /** Null where the model has seen the rows, or had no validation. */
  held: Holding['verdict'] | null;
  verdict: string;
  warnings: PrintedWarning[];
}

/** What `test --json` prints. docs/command-line.md promises these fields. */
export type TestOutput = { [Field in keyof TestScores]: TestScores[Field] | null } & {
  model: string;
  name: string;
  classes: string[];
  drift: FeatureDrift[];
  segments?: PrintedSegment[];
};

type Scores = Extract<ValueOf<'fileScores'>, { ok: true }>['value'];

export function printedScores({
  evaluation,
  verdict,
  isJudged,
  sentence,
  warnings,
}: Scores['view']): TestScores {
  return {
    rowsUsed: evaluation.metrics.rows,
    ...evaluation,
    held: isJudged ? verdict : null,
    verdict: sentence,
    warnings: warnings.map(plainWarning),
  };
}

/** On the command line, a file's id is its path. */
export function fileAt(path: string, reading: ReadingOptions = {}): NewRows {
  return { source: { id: path, name: basename(path) }, reading };
}

function printScores({ sentence, scores, classes, evaluation: { confusion } }: TestView): string {
  return paragraphs(
    printable(sentence),
    printGrid(scores.grid, scores.caption),
    printConfusion(confusion, classes),
  );
}

/** Of `--test`: the first model's sentence and warnings, and every model's scores. */
export function printTests(entries: TestEntry[]): string | undefined {
  if (entries.length === 0) return undefined;
  const { sentence, warnings } = unwrap(entries[0].view);
  return paragraphs(
    printable(`${entries[0].name}: ${sentence}`),
    printGrid(testGrid(entries)),
    printWarnings(warnings.map(plainWarning)),
  );
}

export async function testFile(
  projectPath: string,
  path: string,
  flags: TestFlags,
): Promise<Printed<TestOutput>> {
  const { context, fitted } = await openFitted(projectPath, flags.model);
  const { ask } = context;
  const args = { model: fitted.model.id, rows: fileAt(path, newRowsOptionsOf(flags)) };
  const { table, predictions } = await context.predictFile(fitted, args.rows);
  const outcome = await ask(QUERIES.fileScores, args);
  if (!outcome) throw new Error('A fitted model can be tested');
  // A file without the outcome still has its drift.
  const lack =
    !outcome.ok && outcome.problem.code === 'no-outcome' && flags.by === undefined ? outcome.problem : null;
  const scores = lack ? null : unwrap(outcome);
  const drift = await ask(QUERIES.drift, args);
  const segments =
    scores && flags.by !== undefined
      ? await ask(QUERIES.fileSegments, { ...args, column: matchName(flags.by, scores.columns) })
      : null;
  const decisions = scores && (await ask(QUERIES.fileDecisions, args));
  const warnings = [
    ...((await ask(QUERIES.unitChanges, args)) ?? []),
    ...(lack ? [lack, ...predictions.warnings] : (scores?.view.warnings ?? [])),
    ...table.warnings,
  ].map(plainWarning);
  const none = { rowsUsed: null, metrics: null, confusion: null, held: null, verdict: null };
  const json = {
    model: fitted.kind.id,
    name: fitted.model.name,
    classes: context.work.task.classes,
    ...(scores ? printedScores(scores.view) : none),
    warnings,
    drift: drift?.numbers ?? [],
    segments: segments?.numbers.map(printedSegment),
  };
  const text = (): string =>
    paragraphs(
      printable(`Testing ${quote(json.name)}.`),
      scores ? printScores(scores.view) : undefined,
      decisions ? printable(sentences(decisions.headline, decisions.details)) : undefined,
      ...(segments ? printSegments(segments.view) : []),
      ...(drift
        ? [printable(drift.view.sentence), printGrid(drift.view.table.grid, drift.view.table.caption)]
        : []),
      printWarnings(warnings),
    );
  return { json, text };
}
