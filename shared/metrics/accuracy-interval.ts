import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { allPositions } from '../numerics/arrays/positions';
import { Z_95 } from '../numerics/statistics/moments';
import { weightedMean } from '../numerics/statistics/weighted';
import { countGroups, renumberGroups } from '../task/groups';
import { decide, type Decision } from './decision';
import { effectiveUnits, jackknifeVariance } from './jackknife';
import { wilsonInterval } from './ratios';
import type { Scored } from './scored';

/**
 * How many independent rows would give as precise a share of `hits` (each 0 or 1) as these do with their groups or survey
 * weights, lessened for the groups' degrees of freedom (Korn and Graubard, 1998). It is 0 for a single group.
 */
export function effectiveRows(
  hits: Float64Array,
  { groups, weights }: Pick<Scored, 'groups' | 'weights'>,
): number {
  const rows = hits.length;
  const groupOf = groups ? renumberGroups(groups) : allPositions(rows);
  const count = countGroups(groupOf);
  if (count === rows && !weights) return rows;
  if (count < 2) return 0;
  const share = weightedMean(hits, weights);
  const units = effectiveUnits(groupOf, count, weights);
  // Rows that are all hits, or all misses, do not show how alike a group's rows are.
  if (share === 0 || share === 1) return units;

  const independent = (share * (1 - share)) / jackknifeVariance(hits, groupOf, count, weights);
  return Math.min(rows, independent) * (Z_95 / tQuantile(0.975, units - 1)) ** 2;
}

/** Wilson's 95% interval, for a share of so many effective rows. */
export function shareInterval(share: number, rows: number): [number, number] {
  return rows === 0 ? [0, 1] : wilsonInterval(share * rows, rows);
}

export function accuracyInterval(scored: Scored, rule: Decision, correct: number): [number, number] {
  const { truth, groups, weights } = scored;
  if (!groups && !weights) return wilsonInterval(correct, truth.length);
  const isRight = Float64Array.from(decide(scored, rule), (predicted, row) =>
    Number(predicted === truth[row]),
  );
  return shareInterval(weightedMean(isRight, weights), effectiveRows(isRight, scored));
}
