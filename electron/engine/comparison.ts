import type { RankBy } from '@shared/compare/rank-by';
import type { Figure } from '@shared/figures/figure';
import { type Result, scoringFits } from '@shared/fitting/result';
import { type ComparisonView, contenderOf, viewComparison } from '@shared/views/comparison';
import { createCancelFlag } from './cancellation';
import type { Pool } from './pool';
import type { Fitted } from './workspace';

export async function comparisonOf(fitted: Fitted[], by: RankBy, pool: Pool): Promise<ComparisonView | null> {
  if (fitted.length === 0) return null;
  const [{ result, task }] = fitted;
  const contenders = fitted.map(contenderOf);
  const comparison = await pool.run(
    'compare',
    { contenders, by, basis: result.basis, seed: task.seed },
    { flag: createCancelFlag() },
  );
  return viewComparison(comparison, fitted);
}

const importances = new WeakMap<Result, Promise<Figure>>();

export function importanceOf({ kind, result, dataset }: Fitted, pool: Pool): Promise<Figure> {
  const figure =
    importances.get(result) ??
    pool.run(
      'importance',
      { dataset, kind: kind.id, fits: scoringFits(result) },
      { flag: createCancelFlag() },
    );
  importances.set(result, figure);
  return figure;
}
