import type { Task } from '../core/work/task';

const DEFAULT_CUTOFF = { cutoff: 0.5, cutoffRule: null };
const DECISION_KEYS = ['cutoff', 'cutoffRule', 'threshold'];

/**
 * The task after a change. A cut-off, or the costs behind it, stays with the class that it was set for: that class
 * remains the positive one even if it is no longer the rarer, and without it the cut-off starts afresh.
 * So does a threshold with another target.
 * `positiveClass` gives the class that is positive before the change, where the task names none.
 */
export function changeTask(task: Task, change: Partial<Task>, positiveClass: () => string | null): Task {
  const next = { ...task, ...change };
  if (next.target !== task.target) next.threshold = change.threshold ?? null;
  if (next.target !== task.target && !change.ordered) delete next.ordered;
  if (next.positive !== null && !next.classes.includes(next.positive)) next.positive = null;
  const hasCutoff = task.cutoff !== DEFAULT_CUTOFF.cutoff || task.cutoffRule !== null;
  // Naming the positive class would refit the models, which a new cut-off must not.
  if (!hasCutoff || Object.keys(change).every((key) => DECISION_KEYS.includes(key))) return next;

  const meant = task.positive ?? positiveClass();
  const stays =
    next.target === task.target &&
    next.classes.length === 2 &&
    next.classes.some((name) => name === meant) &&
    (next.positive ?? meant) === meant;
  return stays ? { ...next, positive: meant } : { ...next, ...DEFAULT_CUTOFF };
}
