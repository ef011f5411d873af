import { gather, positionsWhere, valuesAt } from '../numerics/arrays/positions';
import { sharedFloat64 } from '../numerics/arrays/shared-arrays';
import {
  type Column,
  compareNaturally,
  isMissing,
  isNumeric,
  type LabelColumn,
  type NumericColumn,
  type Table,
} from '../table/table';
import { typedValue } from '../table/typed-value';
import { firstCopies } from './copies';
import { tidyLevels } from './levels';
import { refusal } from './refusal';
import type { StepOf } from '../core/work/step';

type Filter = StepOf<'filter'>;
type RowTest = (row: number) => boolean;

const LEVELS_BETWEEN_POLLS = 4096;

/** Each takes a cell's order against the value. That is NaN for a missing cell, which passes "is not" alone. */
const COMPARISONS = {
  is: (order: number) => order === 0,
  'is not': (order: number) => order !== 0,
  '<': (order: number) => order < 0,
  '≤': (order: number) => order <= 0,
  '>': (order: number) => order > 0,
  '≥': (order: number) => order >= 0,
};

function numberOrder({ kind, values }: NumericColumn, step: Filter): (row: number) => number {
  const { value, fault } = typedValue(kind, step.value.trim());
  if (fault) throw refusal(step, 'bad-value', fault);
  // A date without a time stands for its whole day.
  if (kind === 'date' && !step.value.includes(':')) return (row) => Math.floor(values[row]) - value;
  return (row) => values[row] - value;
}

function levelOrder({ codes, levels }: LabelColumn, step: Filter, poll: () => void): (row: number) => number {
  const value = step.value.trim();
  const exact = step.test === 'is' || step.test === 'is not';
  const orders = levels.map((level, code) => {
    if (code % LEVELS_BETWEEN_POLLS === 0) poll();
    return exact ? Number(level !== value) : compareNaturally(level, value);
  });
  return (row) => (codes[row] < 0 ? NaN : orders[codes[row]]);
}

function rowTest(column: Column, step: Filter, poll: () => void): RowTest {
  if (step.test === 'is missing') return (row) => isMissing(column, row);
  if (step.test === 'is not missing') return (row) => !isMissing(column, row);
  const passes = COMPARISONS[step.test];
  const orderOf = isNumeric(column) ? numberOrder(column, step) : levelOrder(column, step, poll);
  return (row) => passes(orderOf(row));
}

function keepCells(column: Column, rows: Int32Array): Column {
  if (!isNumeric(column)) return tidyLevels({ ...column, codes: gather(column.codes, rows) });
  return { ...column, values: valuesAt(column.values, rows, sharedFloat64(rows.length)) };
}

function everyRow(table: Table): Int32Array {
  return positionsWhere(table.rows, () => true);
}

function keepRows(table: Table, rows: Int32Array, poll: () => void): Table {
  if (rows.length === table.rows) return table;
  const columns = table.columns.map((column) => {
    poll();
    return keepCells(column, rows);
  });
  return {
    ...table,
    rows: rows.length,
    columns,
    sourceRows: gather(table.sourceRows ?? everyRow(table), rows),
  };
}

export function filterRows(table: Table, column: Column, step: Filter, poll: () => void): Table {
  const rows = positionsWhere(table.rows, rowTest(column, step, poll));
  if (rows.length === 0) throw refusal(step, 'no-rows-left', 'No row would be left.');
  return keepRows(table, rows, poll);
}

export function distinctRows(table: Table, { ignoring = [] }: StepOf<'distinct'>, poll: () => void): Table {
  const compared = table.columns.filter(({ name }) => !ignoring.includes(name));
  const first = firstCopies(compared, everyRow(table), poll);
  return keepRows(
    table,
    positionsWhere(table.rows, (row) => first[row] === row),
    poll,
  );
}
