import { range } from 'd3-array';
import { sharedInt32 } from '../numerics/arrays/shared-arrays';
import {
  cellText,
  compareNaturally,
  isMissing,
  isNumeric,
  type Column,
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

/** The part of a long table that is in view. */
export interface RowWindow {
  start: number;
  count: number;
  firstColumn: number;
  columnCount: number;
  sort: RowSort | null;
  search: string;
}

/** What a source of rows answers to a `RowWindow`. */
export interface RowPage<Head> {
  /** The rows that the search leaves. */
  total: number;
  start: number;
  firstColumn: number;
  columns: Head[];
  /** `exact` has each cell before it was rounded. */
  rows: (RowView & { exact: (string | null)[] })[];
}

const SHOWN_DIGITS = 6;

/** A cell is cut here, since one line of it is all that the window shows. */
const LONGEST_CELL = 200;

/** From 1, and as it was before any filter. */
export function rowNumber({ sourceRows }: Table, row: number): number {
  return (sourceRows ? sourceRows[row] : row) + 1;
}

/** Six digits, but always the whole part and two decimals, so that IDs, years and money stay as they are. */
export function shownNumber(value: number): string {
  if (Number.isInteger(value)) return String(value);
  return String(
    Number(Math.abs(value) >= 10 ** (SHOWN_DIGITS - 2) ? value.toFixed(2) : value.toPrecision(SHOWN_DIGITS)),
  );
}

function exactCell(column: Column, row: number): string | null {
  return cellText(column, row)?.slice(0, LONGEST_CELL) ?? null;
}

export function shownCell(column: Column, row: number): string | null {
  return column.kind === 'number' && !isMissing(column, row)
    ? shownNumber(column.values[row])
    : exactCell(column, row);
}

export function viewRow(table: Table, columns: Column[], row: number): RowView {
  return {
    number: rowNumber(table, row),
    cells: columns.map((column) => shownCell(column, row)),
  };
}

/** `order` lists the rows that are sorted or found; without it, all are in the table's order. */
export function pageOfRows<Head>(
  table: Table,
  heads: Head[],
  order: Int32Array | null,
  view: RowWindow,
): RowPage<Head> {
  const { count, firstColumn, columnCount } = view;
  const inView = <Item>(items: Item[]): Item[] => items.slice(firstColumn, firstColumn + columnCount);
  const [columns, total] = [inView(table.columns), order?.length ?? table.rows];
  const start = view.start < total ? view.start : 0;
  const rows = range(start, Math.min(start + count, total))
    .map((at) => (order ? order[at] : at))
    .map((row) => ({
      ...viewRow(table, columns, row),
      exact: columns.map((column) => exactCell(column, row)),
    }));
  return { total, start, firstColumn, columns: inView(heads), rows };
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
  const keys = isNumeric(column) ? column.values : column.keepsOrder ? column.codes : naturalRanks(column);
  const order = sharedInt32(keys.length);
  let [present, missing] = [0, keys.length];
  for (let row = 0; row < keys.length; row++) order[isMissing(column, row) ? --missing : present++] = row;
  const sign = descending ? -1 : 1;
  order.subarray(0, present).sort((a, b) => sign * (keys[a] - keys[b]) || a - b);
  order.subarray(present).reverse();
  return order;
}
