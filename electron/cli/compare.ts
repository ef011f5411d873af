import { compare as compareContenders } from '@shared/compare/compare';
import type { RankBy } from '@shared/compare/rank-by';
import { findModel, MODELS } from '@shared/models/registry';
import { defaultSettings } from '@shared/models/settings';
import { attempt, Problem } from '@shared/problem';
import { describeValidation } from '@shared/task/validation';
import { contenderOf, type Placing, rankingGrid, viewComparison } from '@shared/views/comparison';
import type { Pool } from '../engine/pool';
import { analyse, type AnalysisFlags, fitModel, saveAnalysis } from './analysis';
import { fitOutput, type FitOutput } from './fit';
import type { ReadFile } from './reading-flags';
import { paragraphs, plainWarning, printable, type PrintedWarning, printGrid, printWarnings } from './text';

export interface CompareFlags extends AnalysisFlags {
  models?: string;
  rankBy: RankBy;
}

/** What `compare --json` prints. docs/command-line.md promises these fields. */
export interface CompareOutput {
  models: (FitOutput & Pick<Placing, 'standing' | 'score' | 'interval' | 'behind'>)[];
  rankBy: RankBy;
  verdict: string;
  caveats: string[];
  failed: (PrintedWarning & { model: string })[];
}

/** Gives the JSON, and the text for a person. */
export async function compare(
  file: ReadFile,
  flags: CompareFlags,
  pool: Pool,
): Promise<[CompareOutput, string]> {
  const ids = flags.models?.split(',').map((id) => id.trim().toLowerCase());
  const kinds = ids ? [...new Set(ids)].map(findModel) : MODELS;
  const analysis = analyse(file, flags);
  const { task } = analysis;
  const outcomes = await Promise.all(
    kinds.map((kind) => attempt(() => fitModel(analysis, kind, defaultSettings(kind.settings), pool))),
  );
  const fitted = outcomes.flatMap((outcome) => (outcome.ok ? [outcome.value] : []));
  const failed = outcomes.flatMap((outcome, index) =>
    outcome.ok ? [] : [{ model: kinds[index].id, ...plainWarning(outcome.problem) }],
  );
  if (fitted.length === 0) throw new Problem(failed[0].code, failed[0].message);
  if (flags.save !== undefined) await saveAnalysis(flags.save, analysis, fitted, flags.rankBy);

  const entrants = fitted.map((one) => ({ ...one, model: { id: one.kind.id, name: one.kind.label } }));
  const comparison = compareContenders(
    entrants.map(contenderOf),
    { by: flags.rankBy, basis: fitted[0].result.basis, seed: task.seed },
    () => {},
  );
  const { verdict } = comparison;
  const caveats = comparison.caveats.map(({ message }) => message);
  const models = comparison.places.map(({ index, ...place }) => ({
    ...fitOutput(analysis, fitted[index]),
    ...place,
  }));
  const view = viewComparison(comparison, entrants);
  const named = (name: string, { code, message }: PrintedWarning): PrintedWarning => ({
    code,
    message: `${name}: ${message}`,
  });
  const text = paragraphs(
    printable([verdict, ...caveats].join(' ')),
    printGrid(rankingGrid(view), `Validation: ${describeValidation(task.validation, task.group)}`),
    printWarnings([
      ...analysis.warnings.map(plainWarning),
      ...view.placings.flatMap(({ name, doubts }) => doubts.map((doubt) => named(name, plainWarning(doubt)))),
      ...failed.map((problem) => named(`${findModel(problem.model).label} failed`, problem)),
    ]),
  );
  return [{ models, rankBy: flags.rankBy, verdict, caveats, failed }, text];
}
