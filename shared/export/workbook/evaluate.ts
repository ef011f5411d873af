import type { Value } from '../../expression/expression';
import { compute, isComputed, valueOfConstant, type Exact } from '../../expression/stages/operations';
import { typedValue } from '../../table/typed-value';
import type { SampleCell } from '../samples';

/** For the values that a workbook shows before it is recomputed. `cells` are a sample row's, and `known` the earlier stages. */
export function evaluateExact(
  expression: Exact,
  cells: Map<string, SampleCell>,
  known: Map<string, Value>,
): Value {
  if (expression.is === 'constant') return valueOfConstant(expression);
  if (expression.is === 'column') return known.get(expression.name) ?? NaN;
  const args = expression.args.map((arg) => evaluateExact(arg, cells, known));
  if (isComputed(expression.name)) return compute(expression.name, args);
  const cell = cells.get(String(args[0])) ?? '';
  if (expression.name === 'cellText') return String(cell);
  if (expression.name === 'cellDate') return typedValue('date', String(cell)).value;
  return typeof cell === 'number' ? cell : NaN;
}
