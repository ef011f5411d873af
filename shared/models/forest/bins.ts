import { type DesignMatrix, readRow } from '../../wasm/matrix/design-matrix';
import type { Random } from '../../numerics/random/random';
import { sharedFloat64 } from '../../numerics/arrays/shared-arrays';

export const BINS = 256;
/** The bins' edges come from a sample of about so many rows, or cells. */
const SAMPLE_ROWS = 50_000;
const SAMPLE_CELLS = 10_000_000;
const CELLS_BETWEEN_POLLS = 100_000;

/** The training rows, with each value replaced by its bin. In shared memory, since every batch of trees reads it. */
export interface Binned {
  rows: number;
  columns: number;
  /** Row after row, so that one fetch from memory serves all the columns that a node tries. */
  codes: Uint8Array;
  /** For each column, the upper edges of its `BINS` bins, which belong to them; Infinity from the last in use. */
  edges: Float64Array;
}

/** Midway between values: all of them where there are few, else so that the bins hold equal shares. */
function writeEdges(sorted: Float64Array, edges: Float64Array): void {
  const breaks: number[] = [];
  for (let at = 1; at < sorted.length; at++) if (sorted[at] > sorted[at - 1]) breaks.push(at);
  let [bin, start] = [0, 0];
  breaks.forEach((at, index) => {
    const left = BINS - bin;
    if (left === 1 || (breaks.length - index >= left && at - start < (sorted.length - start) / left)) return;
    const middle = (sorted[at - 1] + sorted[at]) / 2;
    edges[bin++] = middle < sorted[at] ? middle : sorted[at - 1];
    start = at;
  });
}

function learnEdges(matrix: DesignMatrix, random: Random, poll: () => void): Float64Array {
  const { rows, columns } = matrix;
  const count = Math.min(rows, SAMPLE_ROWS, Math.ceil(SAMPLE_CELLS / columns));
  const sample = new Float64Array(count * columns);
  const cells = new Float64Array(columns);
  const [low, high] = [Infinity, -Infinity].map((value) => new Float64Array(columns).fill(value));
  for (let row = 0, taken = 0; row < rows; row++) {
    if (row % Math.ceil(CELLS_BETWEEN_POLLS / columns) === 0) poll();
    readRow(matrix, row, cells);
    for (let column = 0; column < columns; column++) {
      if (cells[column] < low[column]) low[column] = cells[column];
      if (cells[column] > high[column]) high[column] = cells[column];
    }
    if (random.uniform() * (rows - row) >= count - taken) continue;
    for (let column = 0; column < columns; column++) sample[column * count + taken] = cells[column];
    taken++;
  }
  const edges = sharedFloat64(columns * BINS).fill(Infinity);
  for (let column = 0; column < columns; column++) {
    poll();
    const sorted = sample.subarray(column * count, (column + 1) * count).sort();
    // With its extremes, so that a level too rare for the sample can still be split on.
    [sorted[0], sorted[count - 1]] = [low[column], high[column]];
    writeEdges(sorted, edges.subarray(column * BINS, (column + 1) * BINS));
  }
  return edges;
}

export function binMatrix(matrix: DesignMatrix, random: Random, poll: () => void): Binned {
  const { rows, columns } = matrix;
  const edges = learnEdges(matrix, random, poll);
  const codes = new Uint8Array(new SharedArrayBuffer(rows * columns));
  const cells = new Float64Array(columns);
  for (let row = 0; row < rows; row++) {
    if (row % Math.ceil(CELLS_BETWEEN_POLLS / columns) === 0) poll();
    readRow(matrix, row, cells);
    for (let column = 0; column < columns; column++) {
      let bin = 0;
      for (let step = BINS / 2; step > 0; step >>= 1)
        bin += step * Number(cells[column] > edges[column * BINS + bin + step - 1]);
      codes[row * columns + column] = bin;
    }
  }
  return { rows, columns, codes, edges };
}
