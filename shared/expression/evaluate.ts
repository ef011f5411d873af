import { END_DAY, FIRST_DAY, isNumeric, type Column, type Table } from '../table/table';
import { isBlankValue, type Expression, type Value, type ValueType } from './expression';
import { FUNCTIONS, type FunctionName } from './functions';

/** Rows are computed so many at a time, which bounds the memory of a long formula. */
const BLOCK = 4096;

/** An expression with its values for the present block of rows. */
interface Computed {
  expression: Expression;
  args: Computed[];
  values: Record<number, Value>;
  fill: (start: number, count: number) => void;
}

function readerOf(column: Column, type: ValueType): (row: number) => Value {
  if (isNumeric(column)) return (row) => column.values[row];
  const { codes, levels } = column;
  if (type === 'text') return (row) => (codes[row] < 0 ? '' : levels[codes[row]]);
  return (row) => (codes[row] < 0 ? NaN : Number(levels[codes[row]] === 'TRUE'));
}

function fillerOf(
  name: FunctionName,
  type: ValueType,
  args: Computed[],
  values: Computed['values'],
): Computed['fill'] {
  const { seesBlanks } = FUNCTIONS[name];
  const compute = FUNCTIONS[name].compute as (...args: Value[]) => Value | boolean;
  const [a, b = a, c = a] = args.map((arg) => arg.values);
  const [low, high] = type === 'date' ? [FIRST_DAY, END_DAY] : [-Number.MAX_VALUE, Infinity];
  return (start, count) => {
    for (const arg of args) arg.fill(start, count);
    for (let at = 0; at < count; at++) {
      const isBlank = !seesBlanks && (isBlankValue(a[at]) || isBlankValue(b[at]) || isBlankValue(c[at]));
      const value = isBlank ? NaN : compute(a[at], b[at], c[at]);
      if (type === 'text') values[at] = typeof value === 'string' ? value : '';
      // Adding zero turns -0 into 0.
      else values[at] = +value >= low && +value < high ? +value + 0 : NaN;
    }
  };
}

function prepare(expression: Expression, columns: Column[]): Computed {
  const { type } = expression;
  const constant = expression.is === 'constant' ? expression.value : null;
  const values: Computed['values'] =
    type === 'text'
      ? new Array<Value>(BLOCK).fill(constant ?? '')
      : new Float64Array(BLOCK).fill(Number(constant ?? NaN));
  if (expression.is === 'constant') return { expression, args: [], values, fill: () => {} };
  if (expression.is === 'call') {
    const args = expression.args.map((arg) => prepare(arg, columns));
    return { expression, args, values, fill: fillerOf(expression.name, type, args, values) };
  }
  const column = columns.find(({ name }) => name === expression.name);
  if (!column) throw new Error(`The expression reads the unknown column ${expression.name}`);
  const read = readerOf(column, type);
  const fill: Computed['fill'] = (start, count) => {
    for (let at = 0; at < count; at++) values[at] = read(start + at);
  };
  return { expression, args: [], values, fill };
}

/** The part of the expression at which a row's blank arose. */
function originOfBlank({ expression, args }: Computed, at: number): Expression {
  const isChoice = expression.is === 'call' && expression.name === 'IF';
  const used = isChoice ? [args[0], args[args[0].values[at] ? 1 : 2]] : args;
  const blank = used.find(({ values }) => isBlankValue(values[at]));
  return blank ? originOfBlank(blank, at) : expression;
}

/** Hands each row's value to `take`. Answers with the number of blank rows that arose at each part of the expression. */
export function evaluateExpression(
  expression: Expression,
  { columns, rows }: Pick<Table, 'columns' | 'rows'>,
  take: (value: Value, row: number) => void,
  poll: () => void,
): Map<Expression, number> {
  const root = prepare(expression, columns);
  const blanks = new Map<Expression, number>();
  for (let start = 0; start < rows; start += BLOCK) {
    poll();
    const count = Math.min(BLOCK, rows - start);
    root.fill(start, count);
    for (let at = 0; at < count; at++) {
      take(root.values[at], start + at);
      if (!isBlankValue(root.values[at])) continue;
      const origin = originOfBlank(root, at);
      blanks.set(origin, (blanks.get(origin) ?? 0) + 1);
    }
  }
  return blanks;
}
