import { allPositions, valuesAt } from '../numerics/arrays/positions';

/** The probabilities of the rows on one side of a class, in rising order. */
export interface SortedSide {
  values: Float64Array;
  /** What the lowest `count` rows weigh. */
  weightOf(count: number): number;
  total: number;
}

/** It may write over `values`. Without `weights`, each row weighs 1. */
export function sortSide(values: Float64Array, weights?: Float64Array): SortedSide {
  if (!weights) return { values: values.sort(), weightOf: (count) => count, total: values.length };
  const order = allPositions(values.length).sort((a, b) => values[a] - values[b]);
  const sums = new Float64Array(order.length + 1);
  order.forEach((row, at) => (sums[at + 1] = sums[at] + weights[row]));
  return { values: valuesAt(values, order), weightOf: (count) => sums[count], total: sums[order.length] };
}
