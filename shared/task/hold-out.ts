import { quote } from '../core/format';
import { positionsWhere, valuesAt } from '../numerics/arrays/positions';
import { Problem, type Warning } from '../core/problem';
import { type Column, isMissing, isNumeric } from '../table/table';
import { assignFolds, NEVER_HELD_OUT } from './folds';
import { groupsOf } from './groups';
import { CROSS_VALIDATE, UNGROUP } from './remedies';
import { rowNote } from './row-note';
import type { Task } from '../core/work/task';
import { checkValidation } from './validation';

/** The columns that the task names for its validation. */
interface Guides {
  group: Column | null;
  order: Column | null;
}

function timesOf(order: Column, rows: Int32Array): Float64Array {
  if (isNumeric(order)) return valuesAt(order.values, rows);
  const message = `${quote(order.name)} holds neither dates nor numbers, so it cannot say which rows are the latest.`;
  throw new Problem('unordered-column', message, CROSS_VALIDATE);
}

function countGaps(column: Column, rows: Int32Array): number {
  return rows.reduce((count, row) => count + Number(isMissing(column, row)), 0);
}

function groupNotes(task: Task, group: Column, rows: Int32Array): Warning[] {
  const name = quote(group.name);
  const notes = rowNote(
    'group-missing',
    countGaps(group, rows),
    `has no ${name}, and is a group of its own`,
    `have no ${name}, and each is a group of its own`,
  );
  if (!task.features.includes(group.name)) return notes;
  const message = `${name} groups the rows, so it is not used as a feature.`;
  return [{ code: 'group-not-feature', message, note: true }, ...notes];
}

function orderNotes(order: Column, times: Float64Array, foldOf: Int32Array, grouped: boolean): Warning[] {
  const name = quote(order.name);
  const lastTrained = times.reduce(
    (latest, time, at) => (foldOf[at] === NEVER_HELD_OUT && time > latest ? time : latest),
    -Infinity,
  );
  const early = positionsWhere(times.length, (at) => foldOf[at] === 0 && times[at] <= lastTrained);
  return [
    ...rowNote(
      'order-missing',
      times.filter(Number.isNaN).length,
      `has no ${name}, and ${grouped ? 'goes with its group' : 'is a training row'}`,
      `have no ${name}, and ${grouped ? 'go with their groups' : 'are training rows'}`,
    ),
    ...rowNote(
      'group-spans-split',
      early.length,
      `from the training period is a test row, because its group has a later ${name}`,
      `from the training period are test rows, because their groups have a later ${name}`,
    ),
  ];
}

/** Applies the task's validation plan to its rows. Throws a `Problem` where that cannot be done. */
export function holdOut(
  task: Task,
  rows: Int32Array,
  labels: Int32Array,
  { group, order }: Guides,
): { foldOf: Int32Array; groups: Int32Array | null; warnings: Warning[] } {
  if (task.group === task.target) {
    const message = `${quote(task.target)} is the target, so it cannot group the rows too.`;
    throw new Problem('target-is-group', message, UNGROUP);
  }
  const groups = group && groupsOf(group, rows);
  const times = order && timesOf(order, rows);
  const foldOf = assignFolds(labels, task.validation, task.seed, groups, times);
  const warnings = [
    ...checkValidation({ ...task, labels, foldOf, groups }),
    ...(group ? groupNotes(task, group, rows) : []),
    ...(order && times ? orderNotes(order, times, foldOf, group !== null) : []),
  ];
  return { foldOf, groups, warnings };
}
