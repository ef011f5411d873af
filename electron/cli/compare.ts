import { formatSeconds, sentences } from '@shared/core/format';
import { defaultSettings } from '@shared/core/work/settings';
import type { RankBy } from '@shared/core/work/work';
import { findModel } from '@shared/models/registry';
import type { RankedModel } from '@shared/present/comparison';
import { explainStandings, rankingGrid } from '@shared/present/ranking';
import { describeThreshold } from '@shared/present/task-summary';
import { QUERIES } from '@shared/queries/registry';
import { describeValidation } from '@shared/task/validation';
import { kindsFor, type Skipped } from '@shared/validation/budget';
import type { Pool } from '../engine/threads/pool';
import { analyse, rank, type Analysis, type AnalysisFlags } from './analysis';
import { fitOutput, type FitOutput } from './fit';
import { printCutoffs } from './print-fit';
import type { ReadFile } from './reading-flags';
import { printTests } from './test';
import {
  paragraphs,
  plainWarning,
  printable,
  printGrid,
  printWarnings,
  type Printed,
  type PrintedWarning,
} from './text';

export interface CompareFlags extends AnalysisFlags {
  models?: string;
  rankBy: RankBy;
}

/** What `compare --json` prints. docs/command-line.md promises these fields. */
export interface CompareOutput {
  models: (FitOutput & Pick<RankedModel, 'standing' | 'score' | 'interval' | 'behind'>)[];
  rankBy: RankBy;
  verdict: string;
  details: string;
  caveats: string[];
  failed: (PrintedWarning & { model: string })[];
  /** The id of the model that `predict` would use; null where the scores name no best. */
  recommended: string | null;
  skipped: Omit<Skipped, 'label'>[];
}

function printSkipped(skipped: CompareOutput['skipped']): string | undefined {
  if (skipped.length === 0) return undefined;
  const lines = skipped.map(
    ({ model, reason, seconds }) =>
      `  ${model}${seconds === null ? '' : ` (about ${formatSeconds(seconds)} on one core)`}: ${reason}`,
  );
  const canBeFitted = skipped.some(({ seconds }) => seconds !== null);
  return [
    canBeFitted ? 'Skipped; to fit them, name them in --models, or give --models all:' : 'Skipped:',
    ...lines,
  ].join('\n');
}

export async function compare(
  file: ReadFile,
  flags: CompareFlags,
  pool: Pool,
): Promise<Printed<CompareOutput>> {
  // PowerShell passes an unquoted `a,b` as "a b".
  const ids = flags.models
    ?.trim()
    .toLowerCase()
    .split(/[\s,]+/);
  const kinds = ids?.includes('all') ? kindsFor(flags) : [...new Set(ids)].map(findModel);
  const wanted = kinds.map((kind) => ({ kind, settings: defaultSettings(kind.settings) }));
  return printComparison(await analyse(file, flags, { models: wanted, others: !ids }, pool));
}

export async function printComparison(analysis: Analysis): Promise<Printed<CompareOutput>> {
  const { task, rankBy } = analysis.work;
  const unfitted = analysis.failed.map(({ kind, problem }) => ({ model: kind, ...plainWarning(problem) }));
  const failed = unfitted.filter(({ note }) => !note);

  const view = await rank(analysis);
  const { verdict, details } = view;
  const caveats = view.caveats.map(({ message }) => message);
  const models = view.ranked.flatMap(({ id, score, interval, behind, standing }) =>
    analysis.results
      .filter(({ model }) => model.id === id)
      .map((fitted) => ({ ...fitOutput(analysis, fitted), score, interval, behind, standing })),
  );
  const named = (name: string, { code, message }: PrintedWarning): PrintedWarning => ({
    code,
    message: `${name}: ${message}`,
  });
  const best = await analysis.ask(QUERIES.bestModel, {});
  const recommended = analysis.results.find(({ model }) => model.id === best)?.kind.id ?? null;
  const skipped = [
    ...analysis.skipped.map(({ model, reason, seconds }) => ({ model, reason, seconds })),
    ...unfitted
      .filter(({ note }) => note)
      .map(({ model, message }) => ({ model, reason: message, seconds: null })),
  ];
  const text = (): string =>
    paragraphs(
      printable(verdict),
      caveats.map(printable).join('\n'),
      printGrid(rankingGrid(view), `Validation: ${describeValidation(task.validation, task.group)}`),
      printable(sentences(details, explainStandings(view))),
      task.threshold === null ? undefined : describeThreshold(task.threshold),
      task.cutoffRule ? printCutoffs(view, task) : undefined,
      printTests(analysis.tests),
      printSkipped(skipped),
      printWarnings([
        ...analysis.warnings.map(plainWarning),
        ...view.ranked.flatMap(({ name, doubts }) => doubts.map((doubt) => named(name, plainWarning(doubt)))),
        ...failed.map((problem) => named(`${findModel(problem.model).label} failed`, problem)),
      ]),
    );
  return {
    json: { models, rankBy, verdict, details, caveats, failed, recommended, skipped },
    text,
  };
}
