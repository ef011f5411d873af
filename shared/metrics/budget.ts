import { bisector, range } from 'd3-array';
import type { RowBudget } from '../core/work/task';
import { chancesOf, type Scored } from './scored';
import { sortSide } from './sorted-side';

/** The cut-off that takes as many of the likeliest rows as `share` allows. Tied rows go together. It reads no outcome. */
export function cutoffForShare(scored: Scored, share: number): number {
  const side = sortSide(chancesOf(scored, scored.positive), scored.weights);
  const { values, total } = side;
  const fewestLeft = total * (1 - share - 1e-12);
  const left = bisector((count: number) => side.weightOf(count)).left(range(values.length), fewestLeft);
  if (left === 0) return 0;
  const highestLeft = values[left - 1];
  const middle = (highestLeft + (values.find((value) => value > highestLeft) ?? 1)) / 2;
  return values.some((value) => value === middle) ? highestLeft : middle;
}

/** How many of `total` rows the budget pays for. One out of 100 is a percentage. */
export function rowsWithin({ rows, outOf }: RowBudget, total: number): number {
  return Math.min(total, Math.max(1, Math.round(outOf === 100 ? (rows * total) / 100 : rows)));
}
