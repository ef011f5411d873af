import { Problem } from '../core/problem';
import type { PreparingStep } from '../core/work/step';
import type { Table } from '../table/table';
import { describeStep, kindOfStep, outputOfStep } from './kinds';
import { lineageAfter, lineageOf } from './lineage';
import { StepRefusal, type AppliedStep } from './step-kind';

function applyStep(before: Table, step: PreparingStep, poll: () => void, isChecked: boolean): AppliedStep {
  const kind = kindOfStep(step);
  try {
    poll();
    const applied = kind.apply(before, step, poll);
    poll();
    if (isChecked) kind.check?.(before, step, applied);
    return { ...applied, table: { ...applied.table, lineage: lineageAfter(lineageOf(before), step) } };
  } catch (error) {
    if (!(error instanceof StepRefusal)) throw error;
    throw new Problem(
      error.code,
      `This step cannot be applied: ${describeStep(step)} ${error.message}`,
      error.remedy,
    );
  }
}

/** `table` is not changed, and shares the columns that no step touches. Throws a `Problem` that names the step. */
export function applySteps(table: Table, steps: readonly PreparingStep[], poll: () => void): Table {
  return steps.reduce((before, step) => {
    const { table: after, blank = 0, note } = applyStep(before, step, poll, true);
    const removal = { step, rows: before.rows - after.rows, blank, ...(note && { note }) };
    return { ...after, removals: [...(before.removals ?? []), removal] };
  }, table);
}

/** For new rows to predict: every row stays, a step whose columns are absent is skipped, and what has no value is blank. */
export function replaySteps(
  table: Table,
  steps: readonly PreparingStep[],
  poll: () => void = () => {},
): Table {
  return steps.reduce((before, step) => {
    const isPresent = (name: string): boolean => before.columns.some((column) => column.name === name);
    const applies = outputOfStep(step) && kindOfStep(step).reads(step).every(isPresent);
    return applies ? applyStep(before, step, poll, false).table : before;
  }, table);
}
