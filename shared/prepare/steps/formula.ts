import { quote } from '../../core/format';
import type { StepOf } from '../../core/work/step';
import { evaluateExpression } from '../../expression/evaluate';
import { isBlankValue, type Expression, type Value } from '../../expression/expression';
import { FormulaMistake } from '../../expression/mistake';
import { namesInFormula, renameInFormula } from '../../expression/names';
import { parseFormula } from '../../expression/parse';
import { describeAbsentLabels, describeBlanks, describeWeekdays } from '../../expression/remarks';
import { truthAsText } from '../../expression/scalars';
import { sharedFloat64 } from '../../numerics/arrays/shared-arrays';
import { areMostlyUnique, isEmpty, type Column, type Table } from '../../table/table';
import { addColumn, columnForStep } from '../columns';
import { codeFor, tidyLevels } from '../levels';
import { StepRefusal, type StepKind } from '../step-kind';

/** Numbers and dates stay so. Truths and texts become a category, unless the texts hardly repeat. */
function computeColumn(
  table: Table,
  name: string,
  expression: Expression,
  poll: () => void,
): { column: Column; blanks: Map<Expression, number> } {
  const { type } = expression;
  if (type === 'number' || type === 'date') {
    const values = sharedFloat64(table.rows);
    const blanks = evaluateExpression(expression, table, (value, row) => (values[row] = Number(value)), poll);
    return { column: { kind: type, name, values }, blanks };
  }
  const codes = new Int32Array(table.rows).fill(-1);
  const codeOf = new Map<Value, number>();
  let filled = 0;
  const take = (value: Value, row: number): void => {
    if (isBlankValue(value)) return;
    codes[row] = codeFor(codeOf, value);
    filled++;
  };
  const blanks = evaluateExpression(expression, table, take, poll);
  const levels = Array.from(codeOf.keys(), type === 'text' ? String : truthAsText);
  const kind = areMostlyUnique(levels.length, filled) ? 'text' : 'category';
  return {
    column: tidyLevels({ kind, name, codes, levels, ...(type === 'truth' && { holdsTruths: true }) }),
    blanks,
  };
}

/** Throws a `FormulaMistake`. The note says which rows are blank, and why. */
export function formulaColumn(
  table: Table,
  { name, formula }: Omit<StepOf<'formula'>, 'do'>,
  poll: () => void,
): { column: Column; note: string } {
  const expression = parseFormula(formula, table.columns);
  const { column, blanks } = computeColumn(table, name, expression, poll);
  const remarks = new Set([
    describeBlanks(blanks),
    ...describeAbsentLabels(expression, table.columns),
    ...describeWeekdays(expression),
  ]);
  return { column, note: [...remarks].join(' ').trim() };
}

export const formulaStep: StepKind<StepOf<'formula'>> = {
  describe: ({ name, formula }) => `Add ${quote(name)} = ${formula.replace(/^=\s*/, '')}.`,
  reads: ({ formula }) => namesInFormula(formula),
  renameReads: (step, rename) => ({ ...step, formula: renameInFormula(step.formula, rename) }),
  output: ({ name }) => ({ name }),
  apply(table, step, poll) {
    try {
      const { column, note } = formulaColumn(table, step, poll);
      return { table: addColumn(table, column), note };
    } catch (error) {
      throw error instanceof FormulaMistake ? new StepRefusal(error.code, error.message) : error;
    }
  },
  check(before, { name, formula }, { table, note }) {
    const read = namesInFormula(formula).map((column) => columnForStep(before, column));
    if (read.length === 0)
      throw new StepRefusal('bad-formula', 'It reads no column, so every row would have the same value.');
    if (isEmpty(columnForStep(table, name)))
      throw new StepRefusal('bad-formula', `No row gets a value. ${note}`);
  },
};
