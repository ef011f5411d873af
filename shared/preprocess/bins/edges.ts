import { createRandom } from '../../numerics/random/random';
import type { NumericColumn } from '../../table/table';

const NUMBER_BINS = 255;

/** Midway between values: all of them where there are few, else so that the bins hold equal shares. */
function edgesBetween(sorted: Float64Array): Float64Array {
  const breaks: number[] = [];
  for (let at = 1; at < sorted.length; at++) if (sorted[at] > sorted[at - 1]) breaks.push(at);
  const edges: number[] = [];
  let start = 0;
  breaks.forEach((at, index) => {
    const left = NUMBER_BINS - edges.length;
    if (left === 1 || (breaks.length - index >= left && at - start < (sorted.length - start) / left)) return;
    const middle = sorted[at - 1] / 2 + sorted[at] / 2;
    edges.push(middle < sorted[at] ? middle : sorted[at - 1]);
    start = at;
  });
  return Float64Array.from(edges);
}

/** The edges between a number's bins, from about `most` of its values. An edge belongs to the bin below it. */
export function learnEdges(
  { values }: NumericColumn,
  rows: Int32Array,
  most: number,
): { edges: Float64Array; range: [number, number]; gaps: number } {
  const present = new Float64Array(rows.length);
  let [count, low, high] = [0, Infinity, -Infinity];
  for (let at = 0; at < rows.length; at++) {
    const value = values[rows[at]];
    if (value < low) low = value;
    if (value > high) high = value;
    if (!Number.isNaN(value)) present[count++] = value;
  }
  if (count === 0) return { edges: new Float64Array(0), range: [0, 0], gaps: rows.length };
  // Drawn at random, since an even stride could fall in step with a table of repeated measurements.
  const random = createRandom([count]);
  const sample =
    count <= most
      ? present.subarray(0, count)
      : new Float64Array(most).map(() => present[Math.floor(random.uniform() * count)]);
  sample.sort();
  // With its extremes, so that a value too rare for the sample can still be split off.
  [sample[0], sample[sample.length - 1]] = [low, high];
  return { edges: edgesBetween(sample), range: [low, high], gaps: rows.length - count };
}

/** How many of the edges lie below the value. The search has no branch to mispredict. */
export function edgesBelow(edges: Float64Array, value: number): number {
  if (edges.length === 0) return 0;
  let base = 0;
  for (let left = edges.length; left > 1; left -= left >> 1)
    base += (left >> 1) * +(edges[base + (left >> 1) - 1] < value);
  return base + +(edges[base] < value);
}
