import { attempt, Problem } from '@shared/core/problem';
import { defaultSettings } from '@shared/core/work/settings';
import type { RankBy } from '@shared/core/work/work';
import { findModel, MODELS } from '@shared/models/registry';
import { rankingGrid, type RankedModel } from '@shared/present/comparison';
import { describeValidation } from '@shared/task/validation';
import type { Pool } from '../engine/pool';
import { analyse, fitModel, rank, saveAnalysis, type AnalysisFlags } from './analysis';
import { fitOutput, type FitOutput } from './fit';
import { printCutoffs } from './print-fit';
import type { ReadFile } from './reading-flags';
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
  caveats: string[];
  failed: (PrintedWarning & { model: string })[];
}

export async function compare(
  file: ReadFile,
  flags: CompareFlags,
  pool: Pool,
): Promise<Printed<CompareOutput>> {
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

  const [comparison, view] = rank(analysis, fitted, flags.rankBy);
  const { verdict } = comparison;
  const caveats = comparison.caveats.map(({ message }) => message);
  const models = comparison.ranks.map(({ index, ...rank }) => ({
    ...fitOutput(analysis, fitted[index]),
    ...rank,
  }));
  const named = (name: string, { code, message }: PrintedWarning): PrintedWarning => ({
    code,
    message: `${name}: ${message}`,
  });
  const text = (): string =>
    paragraphs(
      printable([verdict, ...caveats].join(' ')),
      printGrid(rankingGrid(view), `Validation: ${describeValidation(task.validation, task.group)}`),
      task.cutoffRule ? printCutoffs(view, task) : undefined,
      printWarnings([
        ...analysis.warnings.map(plainWarning),
        ...view.ranked.flatMap(({ name, doubts }) => doubts.map((doubt) => named(name, plainWarning(doubt)))),
        ...failed.map((problem) => named(`${findModel(problem.model).label} failed`, problem)),
      ]),
    );
  return { json: { models, rankBy: flags.rankBy, verdict, caveats, failed }, text };
}
