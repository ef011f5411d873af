import { range, sum } from 'd3-array';
import { dampedCholesky, inverseColumns } from '../algebra/cholesky';
import { addScaled, dot } from '../algebra/vectors';
import { clamp } from '../scalars/clamp';

const TOLERANCE = 1e-5;
const ITERATIONS = { least: 8, most: 200 };
/** Past so many multiplications, the iterations stop short of the tolerance. */
const MOST_WORK = 5e8;

/** The rows of a positive definite matrix's inverse. */
export function inverseOf(matrix: Float64Array, size: number, poll: () => void): Float64Array[] {
  const columns = inverseColumns(dampedCholesky(matrix, new Float64Array(size).fill(1e-12), poll), poll);
  const inverse = columns.map(() => new Float64Array(size));
  for (let a = 0; a < size; a++)
    for (let b = 0; b <= a; b++) inverse[a][b] = inverse[b][a] = dot(columns[a], columns[b]);
  return inverse;
}

/** The multiplications that a row with so many gaps adds to an iteration, at most. */
export function iterationWork(gaps: number, size: number): number {
  return gaps * (2 * size + gaps * gaps);
}

/** Rows with the same gaps, which hold 0 there. */
export interface Pattern {
  gaps: number[];
  rows: Float64Array[];
}

/** Adds half of what the gaps are expected to give to the sum of x x'. The other half is its transpose. */
function addExpected(
  { gaps, rows }: Pattern,
  precision: Float64Array[],
  halves: Float64Array[],
  poll: () => void,
): void {
  const count = gaps.length;
  const block = Float64Array.from(gaps.flatMap((a) => gaps.map((b) => precision[a][b])));
  const covariance = inverseOf(block, count, poll);
  const [pulls, means] = [new Float64Array(count), new Float64Array(count)];
  for (const row of rows) {
    for (let a = 0; a < count; a++) pulls[a] = -dot(precision[gaps[a]], row);
    for (let a = 0; a < count; a++) means[a] = dot(covariance[a], pulls);
    for (let a = 0; a < count; a++) {
      const half = halves[gaps[a]];
      addScaled(half, means[a], row);
      for (let b = 0; b < count; b++) half[gaps[b]] += (means[a] * means[b] + covariance[a][b]) / 2;
    }
  }
}

/**
 * The mean of x x' for `count` normal rows with gaps, by the EM algorithm (Dempster, Laird and Rubin, 1977).
 * Each row is a 1 and then standardised values. `known` is the sum of x x' over all rows with 0 in their gaps, and
 * `gappy` has the rows with any gap.
 */
export function incompleteMoments(
  known: Float64Array,
  count: number,
  gappy: Pattern[],
  poll: () => void,
): Float64Array {
  const size = Math.sqrt(known.length);
  if (gappy.length === 0) return known.map((total) => total / count);
  const work = size ** 3 + sum(gappy, (one) => one.rows.length * iterationWork(one.gaps.length, size));
  const iterations = clamp(MOST_WORK / work, ITERATIONS.least, ITERATIONS.most);
  const moments = new Float64Array(size * size).map((_, at) => Number(at % (size + 1) === 0));
  for (let iteration = 0; iteration < iterations; iteration++) {
    const precision = inverseOf(moments, size, poll);
    const halves = range(size).map(() => new Float64Array(size));
    for (const pattern of gappy) addExpected(pattern, precision, halves, poll);
    let moved = 0;
    for (let a = 0, at = 0; a < size; a++) {
      for (let b = 0; b < size; b++, at++) {
        const moment = (known[at] + halves[a][b] + halves[b][a]) / count;
        moved = Math.max(moved, Math.abs(moment - moments[at]));
        moments[at] = moment;
      }
    }
    if (moved < TOLERANCE) break;
  }
  return moments;
}
