/** Rows that are worked out one at a time, and the matrices in which a kernel can take them. */

import {
  cellIndex,
  createMatrix,
  type DesignMatrix,
  PANEL_ROWS,
  readRow,
  releaseMatrix,
} from './design-matrix';
import { crossProducts } from '../passes/hessian';
import { addScaled } from '../../numerics/algebra/vectors';

export interface RowSource {
  rows: number;
  columns: number;
  /** Gives a row in an array that the caller may write over, and that the next call may. */
  read: (row: number) => Float64Array;
}

const ROWS_BETWEEN_POLLS = 128;
/** A block stays in the cache for all passes over it, and has rows enough to be worth a pass. */
const BLOCK_ROWS = 512;

export function rowsOf(matrix: DesignMatrix): RowSource {
  const cells = new Float64Array(matrix.columns);
  const read = (row: number): Float64Array => {
    readRow(matrix, row, cells);
    return cells;
  };
  return { rows: matrix.rows, columns: matrix.columns, read };
}

export function matrixOf({ rows, columns, read }: RowSource, poll: () => void): DesignMatrix {
  const matrix = createMatrix(rows, columns);
  const { values } = matrix;
  for (let row = 0; row < rows; row++) {
    if (row % ROWS_BETWEEN_POLLS === 0) poll();
    const cells = read(row);
    const start = cellIndex(columns, row, 0);
    for (let column = 0; column < columns; column++) values[start + column * PANEL_ROWS] = cells[column];
  }
  return matrix;
}

/** Visits all rows without ever holding them all. A block starts at row `start`, and ends with its visit. */
export function forEachBlock(
  { rows, columns, read }: RowSource,
  poll: () => void,
  visit: (block: DesignMatrix, start: number) => void,
): void {
  for (let start = 0; start < rows; start += BLOCK_ROWS) {
    const part = {
      rows: Math.min(BLOCK_ROWS, rows - start),
      columns,
      read: (row: number) => read(start + row),
    };
    const block = matrixOf(part, poll);
    visit(block, start);
    releaseMatrix(block);
  }
}

/** X'X, columns by columns. */
export function crossProductsOf(source: RowSource, poll: () => void): Float64Array {
  const products = new Float64Array(source.columns ** 2);
  forEachBlock(source, poll, (block) => addScaled(products, 1, crossProducts(block, poll)));
  return products;
}
