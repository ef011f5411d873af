import { sharedInt32 } from '../numerics/arrays/shared-arrays';
import {
  cellText,
  type Column,
  compareNaturally,
  isMissing,
  isNumeric,
  type LabelColumn,
  type Table,
} from '../table/table';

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

/** From 1, and as it was before any filter. */
export function rowNumber({ sourceRows }: Table, row: number): number {
  return (sourceRows ? sourceRows[row] : row) + 1;
}

export function viewRow(table: Table, columns: Column[], row: number): RowView {
  return {
    number: rowNumber(table, row),
    cells: columns.map((column) => cellText(column, row)?.slice(0, LONGEST_CELL) ?? null),
  };
}

/** A text column with very many values has not had them sorted. */
function naturalRanks({ levels, codes }: LabelColumn): Int32Array {
  const ranks = new Int32Array(levels.length);
  [...levels.keys()]
    .sort((a, b) => compareNaturally(levels[a], levels[b]))
    .forEach((code, rank) => (ranks[code] = rank));
  return codes.map((code) => ranks[code]);
}

/** The rows in order of the column. Ties keep the file's order, and missing cells come last either way. */
export function sortRows(column: Column, descending: boolean): Int32Array {
  const keys = isNumeric(column) ? column.values : naturalRanks(column);
  const order = sharedInt32(keys.length);
  let [present, missing] = [0, keys.length];
  for (let row = 0; row < keys.length; row++) order[isMissing(column, row) ? --missing : present++] = row;
  const sign = descending ? -1 : 1;
  order.subarray(0, present).sort((a, b) => sign * (keys[a] - keys[b]) || a - b);
  order.subarray(present).reverse();
  return order;
}
