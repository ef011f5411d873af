import { sum } from 'd3-array';
import { LIMITS } from '../core/limits';
import type { Outcome, Warning } from '../core/problem';
import type { Task } from '../core/work/task';
import { weighCodes } from '../numerics/statistics/weighted';
import { classesOf, countCodes, type ColumnClasses } from '../table/classes';
import { isNumeric, type Table } from '../table/table';
import { findColumn, type Dataset } from '../task/dataset';
import type { LevelCount } from './table-summary';

export interface TaskSummary {
  /** Every class of the target, chosen or not; none where there are too many. Its order gives the colours. */
  classes: LevelCount[];
  /** Why nothing can be fitted. */
  problem: Warning | null;
  warnings: Warning[];
  /** The check before fitting may yet add to them. */
  checking?: boolean;
  /** The rows used of each chosen class. */
  used: LevelCount[];
  positive: string | null;
}

export function rowsUsed({ used }: Pick<TaskSummary, 'used'>): number {
  return sum(used, ({ count }) => count);
}

export function positiveName({ classes, positive }: Pick<Dataset, 'classes' | 'positive'>): string | null {
  return classes.length === 2 ? classes[positive] : null;
}

/** A row counts as often as its count says, once the counts are known to be usable. */
function classCounts(
  table: Table,
  { weights }: Task,
  { codes, counts }: ColumnClasses,
  usable: boolean,
): number[] {
  const column = usable && weights?.as === 'counts' && findColumn(table, weights.column);
  if (!column || !isNumeric(column)) return counts;
  return weighCodes(
    codes,
    counts.length,
    column.values.map((count) => (count > 0 ? count : 0)),
  );
}

export function summariseTask(table: Table, task: Task, dataset: Outcome<Dataset>): TaskSummary {
  const target = table.columns.find((column) => column.name === task.target);
  const found = target && classesOf(target);
  const listed = found && found.names.length <= LIMITS.classes;
  const counts = listed ? classCounts(table, task, found, dataset.ok) : [];
  const classes = listed ? found.names.map((name, code) => ({ name, count: counts[code] })) : [];
  if (!dataset.ok) return { classes, problem: dataset.problem, warnings: [], used: [], positive: null };
  const { labels, warnings } = dataset.value;
  const used = countCodes(labels, task.classes.length).map((count, label) => ({
    name: task.classes[label],
    count,
  }));
  return { classes, problem: null, warnings, used, positive: positiveName(dataset.value) };
}

/** For wherever scores are shown away from the threshold's own control. */
export function describeThreshold(threshold: number): string {
  return `A threshold of ${threshold} is set: a row with no class above it is undecided, and counts as wrong.`;
}
