import { Problem } from '../core/problem';
import type { PreparingStep } from '../core/work/step';
import type { FurtherTables, Removal, Table } from '../table/table';
import { broughtByStep, describeStep, kindOfStep, outputOfStep, readByStep } from './kinds';
import { lineageAfter, lineageOf } from './lineage';
import { StepRefusal, type AppliedStep } from './step-kind';

function applyStep(
  before: Table,
  step: PreparingStep,
  poll: () => void,
  further: FurtherTables,
  isChecked: boolean,
): AppliedStep {
  const kind = kindOfStep(step);
  try {
    poll();
    const applied = kind.apply(before, step, poll, further);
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
export function applySteps(
  table: Table,
  steps: readonly PreparingStep[],
  poll: () => void,
  further: FurtherTables = {},
): Table {
  return steps.reduce((before, step) => {
    const { table: after, blank = 0, note } = applyStep(before, step, poll, further, true);
    const removal: Removal = {
      step,
      rows: Math.max(0, before.rows - after.rows),
      blank,
      ...(note && { note }),
    };
    if ('file' in step) {
      const { name, hash, reading } = further[step.file.source.id];
      removal.file = { name, hash, reading };
    }
    return { ...after, removals: [...(before.removals ?? []), removal] };
  }, table);
}

/** For new rows to predict: every row stays, a step whose columns are absent is skipped, and what has no value is blank. */
export function replaySteps(
  table: Table,
  steps: readonly PreparingStep[],
  poll: () => void = () => {},
  further: FurtherTables = {},
  onUnmatched?: (step: PreparingStep, rows: Int32Array) => void,
): Table {
  return steps.reduce((before, step) => {
    const isPresent = (name: string): boolean => before.columns.some((column) => column.name === name);
    const changesColumns = outputOfStep(step) !== undefined || broughtByStep(step).length > 0;
    if (!changesColumns || !readByStep(step).every(isPresent)) return before;
    const { table: after, unmatched } = applyStep(before, step, poll, further, false);
    if (unmatched) onUnmatched?.(step, unmatched);
    return after;
  }, table);
}
