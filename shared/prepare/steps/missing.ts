import { formatList, quote } from '../../core/format';
import type { StepOf } from '../../core/work/step';
import { sharedFloat64 } from '../../numerics/arrays/shared-arrays';
import { isNumeric, type Column } from '../../table/table';
import { changeColumn, numbersOf } from '../columns';
import { recode, tidyLevels } from '../levels';
import { READS_ONE_COLUMN, type StepKind } from '../step-kind';

/** It takes labels too, since number codes may be read as a category before or after this step is added. */
export function blankValues(column: Column, step: StepOf<'missing'>): Column {
  if (!isNumeric(column)) {
    const newCodes = column.levels.map((level, code) => (step.values.includes(Number(level)) ? -1 : code));
    return tidyLevels({ ...column, codes: recode(column.codes, newCodes) });
  }
  const values = sharedFloat64(column.values.length);
  numbersOf(column).forEach((value, row) => (values[row] = step.values.includes(value) ? NaN : value));
  return { ...column, values };
}

export const missingStep: StepKind<StepOf<'missing'>> = {
  ...READS_ONE_COLUMN,
  describe: ({ column, values }) =>
    `In ${quote(column)}, treat ${formatList(values.map(String))} as missing.`,
  output: (step) => ({ name: step.column, replaces: step.column }),
  apply: (table, step) => changeColumn(table, step.column, (column) => blankValues(column, step)),
};
