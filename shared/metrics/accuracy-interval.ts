import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { Z_95 } from '../numerics/statistics/moments';
import { countGroups, renumberGroups } from '../task/groups';
import { decide, type Decision } from './decision';
import { jackknifeVariance } from './jackknife';
import { wilsonInterval } from './ratios';
import type { Scored } from './scored';

/**
 * Wilson's 95% interval. With groups it takes the number of independent rows that would be as precise as
 * they are, lessened for the groups' degrees of freedom (Korn and Graubard, 1998).
 */
export function accuracyInterval(scored: Scored, rule: Decision, correct: number): [number, number] {
  const { truth, groups } = scored;
  const rows = truth.length;
  if (!groups) return wilsonInterval(correct, rows);
  const groupOf = renumberGroups(groups);
  const count = countGroups(groupOf);
  if (count === rows) return wilsonInterval(correct, rows);
  if (count < 2) return [0, 1];
  const share = correct / rows;
  // Rows that are all right, or all wrong, do not show how alike a group's rows are.
  if (correct === 0 || correct === rows) return wilsonInterval(share * count, count);

  const predicted = decide(scored, rule);
  const isRight = new Float64Array(rows).map((_, row) => Number(predicted[row] === truth[row]));
  const independent = (share * (1 - share)) / jackknifeVariance(isRight, groupOf, count);
  const effective = Math.min(rows, independent) * (Z_95 / tQuantile(0.975, count - 1)) ** 2;
  return wilsonInterval(share * effective, effective);
}
