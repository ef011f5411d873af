import { readRow, type DesignMatrix } from '../../wasm/matrix/design-matrix';

/** Rows of `size` values each, row after row. */
export interface Points {
  rows: number;
  size: number;
  values: Float64Array;
}

export function pointsOf(matrix: DesignMatrix): Points {
  const { rows, columns: size } = matrix;
  const values = new Float64Array(rows * size);
  for (let row = 0; row < rows; row++) readRow(matrix, row, values.subarray(row * size, (row + 1) * size));
  return { rows, size, values };
}
