import { range } from 'd3-array';
import { formatCount, formatPercent } from '../core/format';
import { describeFlags, type Predictions } from '../predict/predict';
import type { Warning } from '../core/problem';
import type { Table } from '../table/table';
import type { GridPage } from './grid';
import { viewRow } from './rows';

export const PREDICTIONS_PAGE = 15;
const MOST_COLUMNS = 20;

export interface PredictionsView extends GridPage {
  counts: { name: string; count: number; undecided: boolean }[];
  warnings: Warning[];
}

export function viewPredictions(
  { table, predictions }: { table: Table; predictions: Predictions },
  classes: string[],
  start: number,
): PredictionsView {
  const { predicted, probabilities, flags, counts } = predictions;
  const nameOf = (k: number): string => classes.at(k) ?? 'undecided';
  const columns = table.columns.slice(0, MOST_COLUMNS);
  const remarks = flags.some((flag) => flag !== 0) ? ['Remarks'] : [];
  const rows = range(start, Math.min(table.rows, start + PREDICTIONS_PAGE)).map((row) => [
    formatCount(row + 1),
    nameOf(predicted[row]),
    ...remarks.map(() => describeFlags(flags[row])),
    ...classes.map((_, k) => formatPercent(probabilities[row * classes.length + k])),
    ...viewRow(table, columns, row).cells.map((cell) => cell ?? 'missing'),
  ]);
  const head = [
    'Row',
    'Predicted',
    ...remarks,
    ...classes.map((name) => `p(${name})`),
    ...columns.map(({ name }) => name),
  ];
  return {
    grid: { head, rows, nameColumns: 2 + remarks.length },
    total: table.rows,
    counts: counts.map((count, k) => ({ name: nameOf(k), count, undecided: k === classes.length })),
    warnings: [...predictions.warnings, ...table.warnings.filter(({ note }) => !note)],
  };
}
