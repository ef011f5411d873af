import type { Shape } from './state';

/** Rows of `size` values each, row after row. */
export interface Points {
  rows: number;
  size: number;
  values: Float64Array;
}

/** All that the parameters depend on once each row's group is known. */
export interface Tally {
  counts: Float64Array;
  /** Group after group. */
  sums: Float64Array;
  /** The lower triangle of the sum of y y' over all rows, which no grouping changes. */
  squares: Float64Array;
}

export const ROWS_BETWEEN_POLLS = 128;

export function sumOfSquares({ rows, size, values }: Points, poll: () => void): Float64Array {
  const squares = new Float64Array(size * size);
  for (let row = 0; row < rows; row++) {
    if (row % ROWS_BETWEEN_POLLS === 0) poll();
    for (let i = 0; i < size; i++) {
      const value = values[row * size + i];
      for (let j = 0; j <= i; j++) squares[i * size + j] += value * values[row * size + j];
    }
  }
  return squares;
}

export function createTally({ groups, size }: Shape, squares: Float64Array): Tally {
  return { counts: new Float64Array(groups), sums: new Float64Array(groups * size), squares };
}

export function tallyGroups(points: Points, groupOf: Int32Array, into: Tally, poll: () => void): void {
  const { rows, size, values } = points;
  const { counts, sums } = into;
  counts.fill(0);
  sums.fill(0);
  for (let row = 0; row < rows; row++) {
    if (row % ROWS_BETWEEN_POLLS === 0) poll();
    const group = groupOf[row];
    counts[group]++;
    for (let j = 0; j < size; j++) sums[group * size + j] += values[row * size + j];
  }
}

/** Writes the lower triangle of `ridge` I + the sum of (y - mean)(y - mean)', each row about its group's mean. */
export function scatterAbout(tally: Tally, means: Float64Array, ridge: number, into: Float64Array): void {
  const { counts, sums, squares } = tally;
  const size = sums.length / counts.length;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) into[i * size + j] = squares[i * size + j];
    for (let k = 0; k < counts.length; k++) {
      const at = k * size;
      const mean = means[at + i];
      const excess = sums[at + i] - counts[k] * mean;
      for (let j = 0; j <= i; j++) into[i * size + j] -= mean * sums[at + j] + excess * means[at + j];
    }
    into[i * size + i] += ridge;
  }
}
