import { sharedInt32 } from '../numerics/shared-arrays';
import { cellText, type Column, isMissing, isNumeric } from '../table/table';

export interface RowSort {
  column: string;
  descending: boolean;
}

export interface RowView {
  /** From 1, as a person counts the table's rows. */
  number: number;
  cells: (string | null)[];
}

/** A cell is cut here, since one line of it is all that the window shows. */
const LONGEST_CELL = 200;

export function viewRow(columns: Column[], row: number): RowView {
  return {
    number: row + 1,
    cells: columns.map((column) => cellText(column, row)?.slice(0, LONGEST_CELL) ?? null),
  };
}

/** The rows in order of the column. Ties keep the file's order, and missing cells come last either way. */
export function sortRows(column: Column, descending: boolean): Int32Array {
  const keys = isNumeric(column) ? column.values : column.codes;
  const order = sharedInt32(keys.length);
  let [present, missing] = [0, keys.length];
  for (let row = 0; row < keys.length; row++) order[isMissing(column, row) ? --missing : present++] = row;
  const sign = descending ? -1 : 1;
  order.subarray(0, present).sort((a, b) => sign * (keys[a] - keys[b]) || a - b);
  order.subarray(present).reverse();
  return order;
}
