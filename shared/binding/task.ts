import { quote, quoteList } from '../core/format';
import { attemptNow } from '../core/problem';
import type { Task } from '../core/work/task';
import { isFreeText, isNumeric, type Column, type Table } from '../table/table';
import { changeTask } from '../task/change';
import { findColumn, selectDataset } from '../task/dataset';
import { positiveClass } from '../task/reconcile';
import type { ChangeList } from './change';
import { bindClasses } from './classes';
import type { DoneWork, Names } from './done-work';
import { matchLevels } from './levels';

/** The new table's column for a name in the old one. */
export type Successor = (name: string) => Column | undefined;

/** Scores would be flattered or biased without these, so none goes unasked. */
function bindRoles(
  { group, weights, validation }: Task,
  successor: Successor,
  list: ChangeList,
): Pick<Task, 'group' | 'weights' | 'validation'> {
  function bindRole(
    what: string,
    name: string,
    does: string,
    label: string,
    fits: (column: Column) => boolean,
  ): string | null {
    const column = successor(name);
    if (column && fits(column)) return column.name;
    list.ask(`${what}-misfit`, `${quote(name)} ${column ? 'can no longer' : 'is not there to'} ${does}.`, [
      { do: 'without', what, label },
    ]);
    return null;
  }
  const grouping =
    group === null ? null : bindRole('group', group, 'group the rows', 'Go on without groups', () => true);
  const column =
    weights &&
    bindRole(
      'weights',
      weights.column,
      'weight the rows',
      'Count every row once',
      ({ kind }) => kind === 'number',
    );
  const roles = { group: grouping, ...(weights && { weights: column ? { ...weights, column } : null }) };
  if (validation.plan !== 'ordered' || validation.by === undefined) return { ...roles, validation };
  const by = bindRole('order', validation.by, 'order the split', 'Follow the file’s order', isNumeric);
  return { ...roles, validation: { plan: 'ordered', share: validation.share, ...(by !== null && { by }) } };
}

function bindBaselines({ baselines }: Task, successor: Successor, list: ChangeList): Task['baselines'] {
  return baselines.flatMap(({ feature, level }) => {
    const column = successor(feature);
    const now = column && !isNumeric(column) ? matchLevels([level], column.levels).get(level) : undefined;
    if (column && now !== undefined) return { feature: column.name, level: now };
    if (column)
      list.note(
        'baseline-gone',
        `${quote(level)} is gone from ${quote(column.name)}, and so is no longer its baseline.`,
      );
    return [];
  });
}

function bindFeatures({ features }: Task, successor: Successor, list: ChangeList): string[] {
  const gone = features.filter((name) => !successor(name));
  if (gone.length > 0) list.note('feature-gone', `The models are fitted without ${quoteList(gone)}.`);
  return features.flatMap((name) => {
    const column = successor(name);
    if (!column || !isFreeText(column)) return column?.name ?? [];
    list.ask(
      'text-feature',
      `The labels of ${quote(column.name)} now hardly repeat, so a model can learn nothing from it.`,
      [{ do: 'drop', what: column.name, label: 'Go on without it' }],
    );
    return [];
  });
}

/** `added` are the new columns that are to be features. Null where the target is lost. */
export function bindTask(
  { work: { task }, prepared: old }: DoneWork,
  table: Table,
  successor: Successor,
  added: string[],
  list: ChangeList,
): { task: Task; classNames: Names } | null {
  const target = successor(task.target);
  if (!target) {
    if (!list.hasOpen)
      list.ask('target-gone', `Nothing can be fitted without the target, ${quote(task.target)}.`, []);
    return null;
  }
  const bound = bindClasses(task, findColumn(old, task.target), target, list);
  if (!bound) return null;
  const { names, classes, ordered } = bound;
  const wasPositive = task.classes.length === 2 ? (task.positive ?? positiveClass(old, task)) : null;
  const positive = wasPositive === null ? null : (names.get(wasPositive) ?? null);
  const renamed = { ...task, target: target.name, positive: task.positive === null ? null : positive };
  const change = {
    classes,
    ...(task.ordered && { ordered }),
    features: [...bindFeatures(task, successor, list), ...added],
    baselines: bindBaselines(task, successor, list),
    ...bindRoles(task, successor, list),
  };
  const next = changeTask(renamed, change, () => positive);
  if (next.cutoff !== task.cutoff || next.cutoffRule !== task.cutoffRule)
    list.note('cutoff-reset', 'The cut-off was set for other classes, and starts afresh.');

  const dataset = attemptNow(() => selectDataset(table, next));
  // What an open question has left out may be all that is wrong.
  if (!dataset.ok && !list.hasOpen) list.ask('task-misfit', dataset.problem.message, []);
  // The rarer class may have become the commoner, which must not turn the question round.
  const isTurned =
    dataset.ok && classes.length === 2 && positive !== null && classes[dataset.value.positive] !== positive;
  return { task: isTurned ? { ...next, positive } : next, classNames: names };
}
