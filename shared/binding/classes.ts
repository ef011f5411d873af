import { plural, quote, quoteList } from '../core/format';
import { LIMITS } from '../core/limits';
import type { Task } from '../core/work/task';
import { classesOf } from '../table/classes';
import type { Column } from '../table/table';
import { evidentOrder } from '../task/class-order';
import type { ChangeList, Choice } from './change';
import type { Names } from './done-work';
import { levelsOf, matchLevels } from './levels';

export interface BoundClasses extends Pick<Task, 'classes' | 'ordered'> {
  names: Names;
}

/** Null where the target no longer holds classes. */
export function bindClasses(task: Task, was: Column, now: Column, list: ChangeList): BoundClasses | null {
  const found = classesOf(now);
  const target = quote(now.name);
  const names = matchLevels(levelsOf(was), found?.names ?? []);
  const known = new Set(names.values());
  const spare = new Set(found?.names.filter((name) => !known.has(name)));
  if (!found || found.names.length === 0 || spare.size > LIMITS.classes) {
    const fault = found?.names.length === 0 ? 'is empty' : 'has too many different values to be classes';
    list.ask('target-misfit', `The target, ${target}, ${fault}.`, []);
    return null;
  }
  const respelled = task.classes.filter((name) => (names.get(name) ?? name) !== name);
  for (const name of respelled)
    list.note(
      'class-respelled',
      `The class ${quote(name)} is now spelled ${quote(names.get(name) ?? name)}.`,
    );

  for (const name of task.classes.filter((one) => !names.has(one))) {
    const choices = [...spare].map((to): Choice & { to?: string } => ({
      do: 'rename-class',
      what: `${name}=${to}`,
      label: `It is now ${quote(to)}`,
      to,
    }));
    choices.push({ do: 'drop-class', what: name, label: 'Go on without it' });
    const to = list.ask('class-gone', `No row of ${target} has the class ${quote(name)}.`, choices)?.to;
    if (to !== undefined && spare.delete(to)) names.set(name, to);
  }

  const kept = task.classes.flatMap((name) => names.get(name) ?? []);
  const added = [...spare].filter((name) => {
    const rows = plural(found.counts[found.names.indexOf(name)], 'row');
    const answer = list.ask('new-class', `${target} has the new class ${quote(name)}, in ${rows}.`, [
      { do: 'add-class', what: name, label: 'Predict it too' },
      { do: 'drop-class', what: name, label: 'Leave its rows out' },
    ]);
    return answer?.do === 'add-class';
  });
  const classes = [...kept, ...added];
  if (!task.ordered || added.length === 0) return { names, classes, ordered: task.ordered };

  const inOrder = evidentOrder(classes);
  if (inOrder?.filter((name) => kept.includes(name)).every((name, at) => name === kept[at]))
    return { names, classes: inOrder, ordered: true };
  list.note(
    'order-lost',
    `The classes no longer have an order, since the place of ${quoteList(added)} is not known.`,
  );
  return { names, classes, ordered: undefined };
}
