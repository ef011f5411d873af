import { quoteList } from '../core/format';
import type { Remedy } from '../core/problem';
import type { Task } from '../core/work/task';

export const CROSS_VALIDATE: Remedy = {
  label: 'Use cross-validation',
  task: { validation: { plan: 'cv', folds: 5 } },
};
export const SCORE_TRAINING: Remedy = {
  label: 'Score on the training rows',
  task: { validation: { plan: 'none' } },
};
export const UNGROUP: Remedy = { label: 'Do not group the rows', task: { group: null } };

export const UNWEIGHT: Remedy = { label: 'Do not weight the rows', task: { weights: null } };

export function untick(task: Task, names: string[]): Remedy {
  const gone = new Set(names);
  return {
    label: `Leave out ${names.length > 3 ? `these ${names.length} columns` : quoteList(names)}`,
    task: { features: task.features.filter((name) => !gone.has(name)) },
  };
}

/** None where fewer than two classes would be left. */
export function leaveOutClasses(
  { classes, positive }: Pick<Task, 'classes' | 'positive'>,
  names: string[],
): Remedy | undefined {
  const kept = classes.filter((name) => !names.includes(name));
  if (kept.length < 2) return undefined;
  const task = { classes: kept, positive: kept.find((name) => name === positive) ?? null };
  return { label: `Leave out ${quoteList(names, 2)}`, task };
}
