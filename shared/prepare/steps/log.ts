import { formatCount, quote } from '../../core/format';
import type { StepOf } from '../../core/work/step';
import { positionsWhere } from '../../numerics/arrays/positions';
import { sharedFloat64 } from '../../numerics/arrays/shared-arrays';
import type { Column, NumericColumn, Table } from '../../table/table';
import { changeColumn, columnForStep, numbersOf } from '../columns';
import { READS_ONE_COLUMN, StepRefusal, type StepKind } from '../step-kind';

function logName({ column, plusOne }: StepOf<'log'>): string {
  return plusOne ? `log(1 + ${column})` : `log(${column})`;
}

/** A value that has no logarithm becomes missing. */
function logColumn(column: Column, step: StepOf<'log'>): NumericColumn {
  const before = numbersOf(column);
  const values = sharedFloat64(before.length);
  for (let row = 0; row < values.length; row++) {
    const log = step.plusOne ? Math.log1p(before[row]) : Math.log(before[row]);
    values[row] = log === -Infinity ? NaN : log;
  }
  return { kind: 'number', name: logName(step), values };
}

function checkLog(table: Table, column: Column, step: StepOf<'log'>): void {
  const values = numbersOf(column);
  const floor = step.plusOne ? -1 : 0;
  const bad = positionsWhere(values.length, (row) => values[row] <= floor);
  if (bad.length === 0) return;
  const negative = bad.find((row) => values[row] < 0);
  const row = negative ?? bad[0];
  const more = bad.length > 1 ? ` (${formatCount(bad.length)} rows have none)` : '';
  const cause = `Row ${formatCount((table.sourceRows?.[row] ?? row) + 1)} holds ${values[row]}, which has no logarithm${more}.`;
  const shifted = { ...step, plusOne: true };
  const remedy = { label: `Use ${logName(shifted)}`, step: shifted };
  throw new StepRefusal('no-logarithm', cause, negative === undefined ? remedy : undefined);
}

export const logStep: StepKind<StepOf<'log'>> = {
  ...READS_ONE_COLUMN,
  describe: (step) => `Replace ${quote(step.column)} by ${quote(logName(step))}.`,
  output: (step) => ({ name: logName(step), replaces: step.column }),
  apply: (table, step) => changeColumn(table, step.column, (column) => logColumn(column, step)),
  check: (table, step) => checkLog(table, columnForStep(table, step.column), step),
};
