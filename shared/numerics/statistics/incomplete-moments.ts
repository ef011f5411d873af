import { group, range, sum } from 'd3-array';
import { dampedCholesky, inverseColumns } from '../algebra/cholesky';
import { addScaled, dot } from '../algebra/vectors';

const TOLERANCE = 1e-5;
const ITERATIONS = { least: 8, most: 200 };
/** Past so many multiplications, the iterations stop short of the tolerance. */
const MOST_WORK = 5e8;

/** The rows of a positive definite matrix's inverse. */
export function inverseOf(matrix: Float64Array, size: number, poll: () => void): Float64Array[] {
  const columns = inverseColumns(dampedCholesky(matrix, new Float64Array(size).fill(1e-12), poll), poll);
  return columns.map((a) => Float64Array.from(columns, (b) => dot(a, b)));
}

/** The multiplications that a row with so many gaps adds to an iteration, at most. */
export function iterationWork(gaps: number, size: number): number {
  return gaps * (2 * size + gaps * gaps);
}

/** Rows with the same gaps, which hold 0 there. */
interface Pattern {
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
 * The mean of x x' for normal rows with gaps (NaN), by the EM algorithm (Dempster, Laird and Rubin, 1977).
 * Each row is a 1 and then standardised values. `ridge` is added to each value's sum of squares.
 */
export function incompleteMoments(rows: Float64Array[], ridge: number, poll: () => void): Float64Array {
  const size = rows[0].length;
  const cells = range(size);
  const gapsOf = (row: Float64Array): number[] => cells.filter((j) => Number.isNaN(row[j]));
  const patterns = Array.from(group(rows, (row) => gapsOf(row).join()).values(), (alike) => ({
    gaps: gapsOf(alike[0]),
    rows: alike.map((row) => row.map((value) => value || 0)),
  }));
  const known = cells.map((a) => new Float64Array(size).fill(a > 0 ? ridge : 0, a, a + 1));
  for (const row of patterns.flatMap((pattern) => pattern.rows)) {
    poll();
    for (let a = 0; a < size; a++) addScaled(known[a], row[a], row);
  }

  const gappy = patterns.filter(({ gaps }) => gaps.length > 0);
  const work = size ** 3 + sum(gappy, (one) => one.rows.length * iterationWork(one.gaps.length, size));
  const iterations = Math.min(ITERATIONS.most, Math.max(ITERATIONS.least, MOST_WORK / work));
  let moments = new Float64Array(size * size).map((_, at) => Number(at % (size + 1) === 0));
  for (let iteration = 0; iteration < iterations; iteration++) {
    const precision = gappy.length > 0 ? inverseOf(moments, size, poll) : [];
    const halves = cells.map(() => new Float64Array(size));
    for (const pattern of gappy) addExpected(pattern, precision, halves, poll);
    const before = moments;
    moments = before.map((_, at) => {
      const [a, b] = [Math.floor(at / size), at % size];
      return (known[a][b] + halves[a][b] + halves[b][a]) / rows.length;
    });
    if (gappy.length === 0 || moments.every((value, at) => Math.abs(value - before[at]) < TOLERANCE)) break;
  }
  return moments;
}
