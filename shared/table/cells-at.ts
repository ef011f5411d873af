import { gather, valuesAt } from '../numerics/arrays/positions';
import { isNumeric, type Column } from './table';

/** A column that holds just these rows. */
export function cellsAt(column: Column, rows: Int32Array): Column {
  return isNumeric(column)
    ? { ...column, values: valuesAt(column.values, rows) }
    : { ...column, codes: gather(column.codes, rows) };
}
