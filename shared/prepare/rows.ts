import { quote, quoteList } from '../core/format';
import type { PreparingStep, StepOf } from '../core/work/step';
import { gather, positionsWhere, valuesAt } from '../numerics/arrays/positions';
import { sharedFloat64 } from '../numerics/arrays/shared-arrays';
import {
  compareNaturally,
  isMissing,
  isNumeric,
  type Column,
  type LabelColumn,
  type NumericColumn,
  type Table,
} from '../table/table';
import { typedValue } from '../table/typed-value';
import { firstCopies } from './copies';
import { tidyLevels } from './levels';
import { refusal } from './refusal';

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

/** Letter case matters only where it tells two levels apart. */
function findLevel({ name, levels }: LabelColumn, step: Filter): number {
  const value = step.value.trim();
  if (levels.includes(value)) return levels.indexOf(value);
  const lowerCase = value.toLowerCase();
  const alike = levels.filter((level) => level.toLowerCase() === lowerCase);
  if (alike.length === 1) return levels.indexOf(alike[0]);
  const has = levels.length === 0 ? 'is empty' : `has ${quoteList(levels, 8)}`;
  const cause =
    alike.length > 1
      ? `${quoteList(alike)} differ in letter case alone. Type one of them exactly.`
      : `There is no such level: ${quote(name)} ${has}.`;
  throw refusal(step, 'no-such-level', cause);
}

function levelOrder(column: LabelColumn, step: Filter, poll: () => void): (row: number) => number {
  const { codes, levels } = column;
  const wanted = step.test === 'is' || step.test === 'is not' ? findLevel(column, step) : null;
  const orders = levels.map((level, code) => {
    if (code % LEVELS_BETWEEN_POLLS === 0) poll();
    return wanted === null ? compareNaturally(level, step.value.trim()) : code - wanted;
  });
  return (row) => (codes[row] < 0 ? NaN : orders[codes[row]]);
}

export function keepsBlanks(test: Filter['test']): boolean {
  return test === 'is missing' || (test !== 'is not missing' && COMPARISONS[test](NaN));
}

/** How many rows of the table a step removes for a blank in its column. */
export function blanksRemoved(table: Table, step: PreparingStep): number {
  if (step.do !== 'filter' || keepsBlanks(step.test)) return 0;
  const column = table.columns.find(({ name }) => name === step.column);
  return column ? positionsWhere(table.rows, (row) => isMissing(column, row)).length : 0;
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
