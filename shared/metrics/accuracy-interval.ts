import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { Z_95 } from '../numerics/statistics/moments';
import { weightedMean } from '../numerics/statistics/weighted';
import { countGroups, renumberGroups } from '../task/groups';
import { decide, type Decision } from './decision';
import { effectiveUnits, jackknifeVariance } from './jackknife';
import { wilsonInterval } from './ratios';
import type { Scored } from './scored';

/**
 * Wilson's 95% interval. With groups or survey weights it takes the number of independent rows that would be as precise as
 * they are, lessened for the groups' degrees of freedom (Korn and Graubard, 1998).
 */
export function accuracyInterval(scored: Scored, rule: Decision, correct: number): [number, number] {
  const { truth, groups, weights } = scored;
  const rows = truth.length;
  if (!groups && !weights) return wilsonInterval(correct, rows);
  const groupOf = groups ? renumberGroups(groups) : Int32Array.from(truth.keys());
  const count = countGroups(groupOf);
  if (count === rows && !weights) return wilsonInterval(correct, rows);
  if (count < 2) return [0, 1];
  const predicted = decide(scored, rule);
  const isRight = new Float64Array(rows).map((_, row) => Number(predicted[row] === truth[row]));
  const share = weightedMean(isRight, weights);
  const units = effectiveUnits(groupOf, count, weights);
  // Rows that are all right, or all wrong, do not show how alike a group's rows are.
  if (share === 0 || share === 1) return wilsonInterval(share * units, units);

  const independent = (share * (1 - share)) / jackknifeVariance(isRight, groupOf, count, weights);
  const effective = Math.min(rows, independent) * (Z_95 / tQuantile(0.975, units - 1)) ** 2;
  return wilsonInterval(share * effective, effective);
}
