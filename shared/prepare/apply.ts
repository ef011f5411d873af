import { quote } from '../core/format';
import type { PreparingStep, StepOf } from '../core/work/step';
import type { Column, Table } from '../table/table';
import { blankValues, cutColumn, logColumn, mergeLevels } from './columns';
import { checkCut, checkLog, checkMerge } from './mistakes';
import { refusal } from './refusal';
import { blanksRemoved, distinctRows, filterRows } from './rows';

type ColumnStep = StepOf<'merge' | 'missing' | 'cut' | 'log'>;

function changedColumn(column: Column, step: ColumnStep): Column {
  if (step.do === 'merge') return mergeLevels(column, step);
  if (step.do === 'missing') return blankValues(column, step);
  return step.do === 'cut' ? cutColumn(column, step) : logColumn(column, step);
}

function replaceColumn(table: Table, column: Column, step: ColumnStep): Table {
  const changed = changedColumn(column, step);
  if (table.columns.some((other) => other !== column && other.name === changed.name)) {
    throw refusal(step, 'name-clash', `There is already a column ${quote(changed.name)}.`);
  }
  return { ...table, columns: table.columns.map((other) => (other === column ? changed : other)) };
}

function applyStep(table: Table, step: PreparingStep, poll: () => void): Table {
  poll();
  if (step.do === 'distinct') return distinctRows(table, step, poll);
  const column = table.columns.find(({ name }) => name === step.column);
  if (!column) throw refusal(step, 'no-such-column', `There is no column ${quote(step.column)}.`);
  if (step.do === 'filter') return filterRows(table, column, step, poll);
  if (step.do === 'merge') checkMerge(column, step);
  else if (step.do === 'cut') checkCut(column, step);
  else if (step.do === 'log') checkLog(table, column, step);
  poll();
  return replaceColumn(table, column, step);
}

/** `table` is not changed, and shares the columns that no step touches. Throws a `Problem` that names the step. */
export function applySteps(table: Table, steps: readonly PreparingStep[], poll: () => void): Table {
  return steps.reduce((before, step) => {
    const after = applyStep(before, step, poll);
    const removal = { step, rows: before.rows - after.rows, blank: blanksRemoved(before, step) };
    return { ...after, removals: [...(before.removals ?? []), removal] };
  }, table);
}

/** For new rows to predict: every row stays, a column may be absent, and a value without a logarithm is missing. */
export function replaySteps(table: Table, steps: readonly PreparingStep[]): Table {
  return steps.reduce((prepared, step) => {
    if (step.do === 'filter' || step.do === 'distinct') return prepared;
    const column = prepared.columns.find(({ name }) => name === step.column);
    return column ? replaceColumn(prepared, column, step) : prepared;
  }, table);
}
