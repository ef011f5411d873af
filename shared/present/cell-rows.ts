import type { DecisionRule } from '../core/work/task';
import { decide } from '../metrics/decision';
import { positionsWhere } from '../numerics/arrays/positions';
import type { Table } from '../table/table';
import { oncePerRow } from '../task/weights';
import type { Result } from '../validation/result';
import { viewRow, type RowView } from './rows';

/** A cell of the confusion matrix, by class index. */
export interface Cell {
  truth: number;
  predicted: number;
}

interface ScoredRow extends RowView {
  /** Of the row's true class. */
  probability: number;
  unseenLevel: boolean;
}

export interface CellRows {
  total: number;
  columns: string[];
  rows: ScoredRow[];
}

export const CELL_ROWS_PAGE = 50;
const MOST_COLUMNS = 40;

export function listCellRows(
  result: Result,
  table: Table,
  rule: DecisionRule,
  cell: Cell,
  start: number,
): CellRows {
  const { truth, probabilities, classes } = result.scored;
  const predicted = decide(result.scored, rule);
  const inCell = positionsWhere(
    truth.length,
    (at) => truth[at] === cell.truth && predicted[at] === cell.predicted,
  );
  const places = oncePerRow(inCell, result.scoredRows);
  const shown = table.columns.slice(0, MOST_COLUMNS);
  const rows = Array.from(places.subarray(start, start + CELL_ROWS_PAGE), (at) => ({
    ...viewRow(table, shown, result.scoredRows[at]),
    probability: probabilities[at * classes.length + cell.truth],
    unseenLevel: result.unseen[at] === 1,
  }));
  return { total: places.length, columns: shown.map((column) => column.name), rows };
}
