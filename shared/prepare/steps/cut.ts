import { quote, quoteList } from '../../core/format';
import type { StepOf } from '../../core/work/step';
import { sharedInt32 } from '../../numerics/arrays/shared-arrays';
import type { Column, LabelColumn } from '../../table/table';
import { changeColumn, columnForStep, numbersOf } from '../columns';
import { tidyLevels } from '../levels';
import { READS_ONE_COLUMN, StepRefusal, type StepKind } from '../step-kind';

/** Worded so that the low level sorts first. */
export function cutLevels(at: number): [low: string, high: string] {
  return [`below ${at}`, `from ${at} up`];
}

function cutColumn(column: Column, step: StepOf<'cut'>): LabelColumn {
  const values = numbersOf(column);
  const codes = sharedInt32(values.length);
  for (let row = 0; row < values.length; row++) {
    codes[row] = Number.isNaN(values[row]) ? -1 : Number(values[row] >= step.at);
  }
  return tidyLevels({
    kind: 'category',
    name: column.name,
    description: column.description,
    codes,
    levels: cutLevels(step.at),
  });
}

function checkCut(column: Column, step: StepOf<'cut'>): void {
  const values = numbersOf(column);
  const [low, high] = [values.some((value) => value < step.at), values.some((value) => value >= step.at)];
  if (low && high) return;
  const side = low ? `${step.at} or more` : `below ${step.at}`;
  throw new StepRefusal('one-sided-cut', `No value is ${side}.`);
}

export const cutStep: StepKind<StepOf<'cut'>> = {
  ...READS_ONE_COLUMN,
  describe: ({ column, at }) => `Cut ${quote(column)} into ${quoteList(cutLevels(at))}.`,
  output: (step) => ({ name: step.column, replaces: step.column }),
  apply: (table, step) => changeColumn(table, step.column, (column) => cutColumn(column, step)),
  check: (table, step) => checkCut(columnForStep(table, step.column), step),
};
