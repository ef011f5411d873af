import { readRow } from '../../wasm/matrix/design-matrix';
import type { TrainingData } from '../model';
import type { NormalSettings } from '../normal/settings';
import { numberColumns } from '../normal/space';
import { ROWS_BETWEEN_POLLS } from '../normal/tally';

const FEW_VALUES = 5;
/** In a shorter table any feature may have few values. */
const LEAST_ROWS = 4 * FEW_VALUES;

/**
 * The columns to model. A number with few values (a year, a 0 or 1) is a category to a mixture: a component on
 * each value has no variance along it, and a likelihood that no real grouping can match. Such columns are left
 * out, unless there are no others. The rule ignores the number of components, so that criteria stay comparable.
 */
export function mixtureColumns(
  { matrix, terms }: TrainingData,
  { inputs }: NormalSettings,
  poll: () => void,
): number[] {
  const columns = numberColumns(terms);
  if (inputs === 'sum' || matrix.rows < LEAST_ROWS) return columns;
  const cells = new Float64Array(matrix.columns);
  const few = new Map(columns.map((column) => [column, new Set<number>()]));
  for (let row = 0; row < matrix.rows && few.size > 0; row++) {
    if (row % ROWS_BETWEEN_POLLS === 0) poll();
    readRow(matrix, row, cells);
    few.forEach((values, column) => {
      if (values.add(cells[column]).size > FEW_VALUES) few.delete(column);
    });
  }
  return few.size === columns.length ? columns : columns.filter((column) => !few.has(column));
}
