import { quoteList } from '../format';
import type { Remedy } from '../problem';
import type { Task } from '../task/task';

export function untick(task: Task, names: string[]): Remedy {
  const gone = new Set(names);
  return {
    label: `Leave out ${names.length > 3 ? `these ${names.length} columns` : quoteList(names)}`,
    task: { features: task.features.filter((name) => !gone.has(name)) },
  };
}
