import { quote, quoteList } from '../../core/format';
import type { StepOf } from '../../core/work/step';
import { positionsWhere } from '../../numerics/arrays/positions';
import {
  compareNaturally,
  isMissing,
  isNumeric,
  type Column,
  type LabelColumn,
  type NumericColumn,
} from '../../table/table';
import { typedValue } from '../../table/typed-value';
import { columnForStep, describeLevels } from '../columns';
import { keepRows } from '../rows';
import { READS_ONE_COLUMN, StepRefusal, type StepKind } from '../step-kind';

type Filter = StepOf<'filter'>;

type RowTest = (row: number) => boolean;

const LEVELS_BETWEEN_POLLS = 4096;

const TEST_WORDS: Record<StepOf<'filter'>['test'], string> = {
  is: 'is',
  'is not': 'is not',
  '<': 'is below',
  '≤': 'is at most',
  '>': 'is above',
  '≥': 'is at least',
  'is missing': 'is missing',
  'is not missing': 'is not missing',
};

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
  if (fault) throw new StepRefusal('bad-value', fault);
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
  const cause =
    alike.length > 1
      ? `${quoteList(alike)} differ in letter case alone. Type one of them exactly.`
      : `There is no such level: ${describeLevels(name, levels)}.`;
  throw new StepRefusal('no-such-level', cause);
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

function rowTest(column: Column, step: Filter, poll: () => void): RowTest {
  if (step.test === 'is missing') return (row) => isMissing(column, row);
  if (step.test === 'is not missing') return (row) => !isMissing(column, row);
  const passes = COMPARISONS[step.test];
  const orderOf = isNumeric(column) ? numberOrder(column, step) : levelOrder(column, step, poll);
  return (row) => passes(orderOf(row));
}

function describeFilter({ column, test, value }: StepOf<'filter'>): string {
  const condition = `${quote(column)} ${TEST_WORDS[test]}`;
  if (test === 'is missing' || test === 'is not missing') return condition;
  return `${condition} ${test === 'is' || test === 'is not' ? quote(value) : value}`;
}

export const filterStep: StepKind<Filter> = {
  ...READS_ONE_COLUMN,
  describe: (step) => `Keep the rows where ${describeFilter(step)}.`,
  apply(table, step, poll) {
    const column = columnForStep(table, step.column);
    const rows = positionsWhere(table.rows, rowTest(column, step, poll));
    if (rows.length === 0) throw new StepRefusal('no-rows-left', 'No row would be left.');
    const blank = keepsBlanks(step.test)
      ? 0
      : positionsWhere(table.rows, (row) => isMissing(column, row)).length;
    return { table: keepRows(table, rows, poll), blank };
  },
};
