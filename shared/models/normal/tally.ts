import { readRow } from '../../wasm/matrix/design-matrix';
import { crossProducts } from '../../wasm/passes/hessian';
import { forEachBlock, type RowSource } from '../../wasm/matrix/row-source';
import { addScaled } from '../../numerics/algebra/vectors';
import type { Shape } from './state';

/** All that the parameters depend on once each row's group is known. */
export interface Tally {
  counts: Float64Array;
  /** Group after group. */
  sums: Float64Array;
  /** The sum of y y' over all rows, which no grouping changes. */
  squares: Float64Array;
}

export const ROWS_BETWEEN_POLLS = 128;

export function createTally({ groups, size }: Shape, squares: Float64Array): Tally {
  return { counts: new Float64Array(groups), sums: new Float64Array(groups * size), squares };
}

/** Of rows whose groups are known, and which need never be held all at once. */
export function tallyClasses(source: RowSource, labels: Int32Array, groups: number, poll: () => void): Tally {
  const size = source.columns;
  const tally = createTally({ groups, size }, new Float64Array(size * size));
  const y = new Float64Array(size);
  forEachBlock(source, poll, (block, start) => {
    addScaled(tally.squares, 1, crossProducts(block, poll));
    for (let row = 0; row < block.rows; row++) {
      const group = labels[start + row];
      readRow(block, row, y);
      tally.counts[group]++;
      for (let j = 0; j < size; j++) tally.sums[group * size + j] += y[j];
    }
  });
  return tally;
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
