import type { HardRows } from '@shared/compare/hard-rows';
import { scoredModelOf, viewComparison, type ComparisonView } from '@shared/present/comparison';
import type { Figure } from '@shared/present/figures/figure';
import { scoringFits, type Result } from '@shared/validation/result';
import type { OpenTable } from './open-table';
import { hashOf } from './plan';
import { Remembered } from './remembered';
import type { SideJobs } from './side-jobs';
import type { Fitted, Workspace } from './workspace';

const comparisons = new Remembered<OpenTable, ComparisonView>();
const hardRows = new Remembered<OpenTable, HardRows>();
const importances = new Remembered<Result, Figure>();

/** A new cut-off is not among these: it cancels no comparison, so that the ranking follows its slider. */
function resultKeys(fitted: Fitted[]): string[] {
  return fitted.map(({ planned }) => planned.key);
}

export async function comparisonOf(space: Workspace, fitted: Fitted[]): Promise<ComparisonView | null> {
  if (fitted.length === 0) return null;
  const [{ result, task, key: decision }] = fitted;
  const by = space.plan.work.rankBy;
  const names = fitted.map(({ model }) => [model.id, model.name]);
  return comparisons.get(space.table, hashOf(resultKeys(fitted), decision, names, by), async () => {
    const input = { models: fitted.map(scoredModelOf), by, basis: result.basis, seed: task.seed };
    return viewComparison(await space.side.run('compare', input, resultKeys(fitted)), fitted);
  });
}

export function hardRowsOf({ table, side }: Workspace, fitted: Fitted[]): Promise<HardRows> {
  return hardRows.get(table, hashOf(resultKeys(fitted), fitted[0].key), () =>
    side.run('hardRows', { models: fitted.map(scoredModelOf) }, resultKeys(fitted)),
  );
}

export function importanceOf({ planned, result, dataset }: Fitted, side: SideJobs): Promise<Figure> {
  return importances.get(result, planned.key, () =>
    side.run('importance', { dataset, fits: scoringFits(result) }, [planned.key]),
  );
}
