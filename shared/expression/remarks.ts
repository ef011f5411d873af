import { rollups, sum } from 'd3-array';
import { formatCount, formatList, plural, quote } from '../core/format';
import { isNumeric, type Column } from '../table/table';
import type { Expression } from './expression';
import { FUNCTIONS } from './functions';
import { compareValues, truthAsText } from './scalars';

function causeOfBlank(origin: Expression): string {
  if (origin.is === 'column') return `${quote(origin.name)} is blank`;
  if (origin.is === 'constant') return 'the formula says so';
  return FUNCTIONS[origin.name].fails ?? 'a result is out of range';
}

/** "12 rows are blank: 10 because “income” is blank and 2 because of a division by zero." Empty where none is. */
export function describeBlanks(blanks: Map<Expression, number>): string {
  const causes = rollups(
    blanks,
    (origins) => sum(origins, ([, rows]) => rows),
    ([origin]) => causeOfBlank(origin),
  ).sort((a, b) => b[1] - a[1]);
  if (causes.length === 0) return '';
  const total = plural(sum(blanks.values()), 'row is', 'rows are');
  if (causes.length === 1) return `${total} blank, because ${causes[0][0]}.`;
  return `${total} blank: ${formatList(causes.map(([cause, rows]) => `${formatCount(rows)} because ${cause}`))}.`;
}

function constantText(expression: Expression): string | null {
  if (expression.is === 'constant') return expression.type === 'text' ? String(expression.value) : null;
  if (expression.is !== 'call' || expression.type !== 'text' || expression.args.length !== 1) return null;
  const [arg] = expression.args;
  if (arg.is !== 'constant') return null;
  return arg.type === 'truth' ? truthAsText(arg.value) : String(arg.value);
}

/** A sentence for each label that the formula looks for and no row has, which is most often a slip. */
export function describeAbsentLabels(expression: Expression, columns: Column[]): string[] {
  if (expression.is !== 'call') return [];
  const { name, args } = expression;
  const inner = args.flatMap((arg) => describeAbsentLabels(arg, columns));
  if (name !== '=' && name !== '<>') return inner;
  const column = columns.find((one) => args.some((arg) => arg.is === 'column' && arg.name === one.name));
  const label = constantText(args[0]) ?? constantText(args[1]);
  if (!column || isNumeric(column) || label === null) return inner;
  if (column.levels.some((level) => compareValues(level, label) === 0)) return inner;
  return [`No row has ${quote(label)} in ${quote(column.name)}.`];
}

/** Nothing else on screen would say which day is 1. */
export function describeWeekdays(expression: Expression): string[] {
  if (expression.is !== 'call') return [];
  if (expression.name === 'WEEKDAY') return ['WEEKDAY gives 1 for Sunday to 7 for Saturday.'];
  return expression.args.flatMap(describeWeekdays);
}
