import type { Task } from '@shared/core/work/task';
import type { TableSummary } from '@shared/present/table-summary';
import { tiedToTarget } from '@shared/task/formula-leaks';
import { MOST_CLASS_CODES } from '@shared/task/suggest';
import { place } from './place.svelte';
import { ask } from './query.svelte';
import { session } from './session.svelte';

/** The target, the group and the weights are no features while they have that role, and get their ticks back after it. */
function featuresAfter(
  table: TableSummary,
  task: Task,
  role: 'target' | 'group' | 'weights',
  column: string | null,
): string[] {
  const ticks = new Map(place.formerTicks);
  const features = new Set(task.features);
  const holders = { target: task.target, group: task.group, weights: task.weights?.column };
  if (column !== null && !Object.values(holders).includes(column)) ticks.set(column, features.has(column));
  place.formerTicks = [...ticks];
  return table.columns
    .filter(({ name, leftOut }) =>
      name === holders[role] ? (ticks.get(name) ?? !leftOut) : features.has(name),
    )
    .map(({ name }) => name)
    .filter((name) => name !== column);
}

export async function chooseTargetColumn(target: string): Promise<void> {
  const { value: suggested } = await ask('suggestedTask', { target });
  if (!suggested || !session.opened) return;
  const { table, work } = session.opened;
  const ticked = new Set(featuresAfter(table, work.task, 'target', target));
  const [wasTied, tied] = [work.task.target, target].map((name) => tiedToTarget(table.lineage, name));
  const isTicked = (name: string): boolean =>
    ticked.has(name) || (wasTied.has(name) && name !== work.task.group && suggested.features.includes(name));
  session.editTask({
    target,
    features: table.columns.map(({ name }) => name).filter((name) => isTicked(name) && !tied.has(name)),
    classes: suggested.classes,
    positive: null,
    group: work.task.group === target ? null : work.task.group,
    ...(work.task.weights?.column === target && { weights: null }),
  });
}

export function chooseGroup(table: TableSummary, task: Task, group: string | null): void {
  session.editTask({
    group,
    features: featuresAfter(table, task, 'group', group),
    ...(task.weights?.column === group && { weights: null }),
  });
}

/** Whole numbers start as counts, and any others as survey weights. */
export function chooseWeights(table: TableSummary, task: Task, column: string | null): void {
  const as = table.columns.find(({ name }) => name === column)?.whole ? 'counts' : 'survey';
  session.editTask({
    weights: column === null ? null : { column, as },
    features: featuresAfter(table, task, 'weights', column),
  });
}

/** Whether the target is a number that wants cutting into classes. */
export function targetsMeasurement(table: TableSummary, task: Task): boolean {
  return (
    table.columns.some(({ name, kind }) => name === task.target && kind === 'number') &&
    (session.status?.task.problem?.code === 'too-many-classes' || task.classes.length > MOST_CLASS_CODES)
  );
}
