import { sharedInt32 } from '../numerics/arrays/shared-arrays';
import { formatDate, isNumeric, type Column, type NumericColumn } from './table';

/** A column seen as classes: a target typed as 0, 1, 2 is a set of classes like any other. */
export interface ColumnClasses {
  /** In natural order. */
  names: string[];
  counts: number[];
  /** Each row's index into `names`; -1 where it is missing. */
  codes: Int32Array;
}

/** Counting stops here, so that a column of a million measurements is turned down at once. */
export const MOST_DISTINCT = 1_000;

/** The distinct values in rising order, or null where there are more than `most`. */
export function distinctValues(column: NumericColumn, most: number): number[] | null {
  const seen = new Set<number>();
  for (const value of column.values) {
    if (!Number.isNaN(value) && seen.add(value).size > most) return null;
  }
  return [...seen].sort((a, b) => a - b);
}

export function countCodes(codes: Int32Array, levels: number): number[] {
  const counts = new Array<number>(levels).fill(0);
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) counts[codes[row]]++;
  return counts;
}

function findClasses(column: Column): ColumnClasses | null {
  if (!isNumeric(column)) {
    const { levels, codes } = column;
    return levels.length > MOST_DISTINCT
      ? null
      : { names: levels, counts: countCodes(codes, levels.length), codes };
  }
  const distinct = distinctValues(column, MOST_DISTINCT);
  if (!distinct) return null;
  const codeOf = new Map(distinct.map((value, code) => [value, code]));
  const codes = sharedInt32(column.values.length);
  column.values.forEach((value, row) => (codes[row] = codeOf.get(value) ?? -1));
  const names = distinct.map((value) => (column.kind === 'date' ? formatDate(value) : String(value)));
  return { names, counts: countCodes(codes, names.length), codes };
}

const known = new WeakMap<Column, ColumnClasses | null>();

/** Null where the column has more than `MOST_DISTINCT` values. */
export function classesOf(column: Column): ColumnClasses | null {
  if (!known.has(column)) known.set(column, findClasses(column));
  return known.get(column) ?? null;
}
