import { difference, intersection, union } from 'd3-array';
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

export function untick(features: string[]): Remedy {
  const named = features.length > 3 ? `these ${features.length} columns` : quoteList(features);
  return { label: `Leave out ${named}`, leaveOut: { features } };
}

/** None where fewer than two classes would be left. */
export function leaveOutClasses({ classes }: Pick<Task, 'classes'>, names: string[]): Remedy | undefined {
  if (classes.length - names.length < 2) return undefined;
  return { label: `Leave out ${quoteList(names, 2)}`, leaveOut: { classes: names } };
}

/** What a remedy changes in the task as it is now. */
export function taskChangeOf(
  { task, leaveOut = {}, classOrder }: Omit<Remedy, 'label'>,
  { features, classes }: Task,
): Partial<Task> {
  return {
    ...task,
    ...(leaveOut.features && { features: [...difference(features, leaveOut.features)] }),
    ...(leaveOut.classes && { classes: [...difference(classes, leaveOut.classes)] }),
    ...(classOrder && { classes: [...union(intersection(classOrder, classes), classes)] }),
  };
}
