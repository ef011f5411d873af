import { defaultSettings } from '@shared/core/work/settings';
import type { RankBy } from '@shared/core/work/work';
import { findModel, MODELS } from '@shared/models/registry';
import { rankingGrid, type RankedModel } from '@shared/present/comparison';
import { describeThreshold } from '@shared/present/task-summary';
import { describeValidation } from '@shared/task/validation';
import type { Pool } from '../engine/threads/pool';
import { analyse, rank, type AnalysisFlags } from './analysis';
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
  const wanted = kinds.map((kind) => ({ kind, settings: defaultSettings(kind.settings) }));
  const analysis = await analyse(file, flags, wanted, pool);
  const { task } = analysis.work;
  const failed = analysis.failed.map(({ kind, problem }) => ({ model: kind, ...plainWarning(problem) }));

  const view = await rank(analysis);
  const { verdict } = view;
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
  const text = (): string =>
    paragraphs(
      printable([verdict, ...caveats].join(' ')),
      printGrid(rankingGrid(view), `Validation: ${describeValidation(task.validation, task.group)}`),
      task.threshold === null ? undefined : describeThreshold(task.threshold),
      task.cutoffRule ? printCutoffs(view, task) : undefined,
      printWarnings([
        ...analysis.warnings.map(plainWarning),
        ...view.ranked.flatMap(({ name, doubts }) => doubts.map((doubt) => named(name, plainWarning(doubt)))),
        ...failed.map((problem) => named(`${findModel(problem.model).label} failed`, problem)),
      ]),
    );
  return { json: { models, rankBy: flags.rankBy, verdict, caveats, failed }, text };
}
