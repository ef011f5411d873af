import { LIMITS } from '../core/limits';
import { attemptNow } from '../core/problem';
import type { Task, Validation } from '../core/work/task';
import { renameInTerms } from '../core/work/term';
import type { Model } from '../core/work/work';
import { lineageOf } from '../prepare/lineage';
import { classesOf } from '../table/classes';
import { isFreeText, isNumeric, type Column, type Lineage, type Table } from '../table/table';
import { changeTask } from './change';
import { selectDataset } from './dataset';
import { tiedToTarget } from './formula-leaks';
import { guessTarget, MOST_CLASS_CODES, reasonToLeaveOut } from './suggest';

/** What each column was before: the one that started under the same name, else that has its name, else its place. */
function findOrigins(before: Table, after: Table): Map<Column, Column> {
  const origins = new Map<Column, Column>();
  const unmatched = new Set(before.columns);
  const [was, now] = [lineageOf(before), lineageOf(after)];
  const matchBy = (keyOf: (column: Column & Lineage, place: number) => string): void => {
    const entries = before.columns.map(
      (column, place) => [keyOf({ ...was[place], ...column }, place), column] as const,
    );
    const byKey = new Map(entries.filter(([, column]) => unmatched.has(column)));
    after.columns.forEach((column, place) => {
      const origin = byKey.get(keyOf({ ...now[place], ...column }, place));
      if (origin && !origins.has(column) && unmatched.delete(origin)) origins.set(column, origin);
    });
  };
  // Two added columns may have started under one name.
  matchBy(({ isAdded, firstName, name }) => JSON.stringify([isAdded, firstName, name]));
  matchBy(({ isAdded, firstName }) => `${isAdded} ${firstName}`);
  matchBy(({ name }) => name);
  // Another encoding or header row, or an edited step, renames columns where they stand.
  if (before.columns.length === after.columns.length && Math.abs(before.rows - after.rows) <= 1) {
    matchBy(({ kind, isAdded }, place) => `${place} ${isAdded || kind}`);
  }
  return origins;
}

function lostItsClasses(was: Column, now: Column): boolean {
  const count = (column: Column): number => classesOf(column)?.names.length ?? Infinity;
  const most = isNumeric(now) && !isNumeric(was) ? MOST_CLASS_CODES : LIMITS.classes;
  return count(now) > most && (count(was) <= LIMITS.classes || was.kind !== now.kind);
}

/** A new class is chosen where all were, or where it may stand for a chosen one that is gone. */
function reconcileClasses(was: Column | undefined, now: Column, chosen: string[]): string[] {
  const names = classesOf(now)?.names ?? [];
  const all = names.length <= LIMITS.classes ? names : [];
  if (!was) return all;
  const known = classesOf(was)?.names ?? [];
  const kept = chosen.filter((name) => names.includes(name));
  const takesNew = kept.length < chosen.length || known.every((name) => chosen.includes(name));
  const added = takesNew ? all.filter((name) => !known.includes(name)) : [];
  const classes =
    added.length === 0 ? kept : all.filter((name) => kept.includes(name) || added.includes(name));
  const untouched = kept.length === chosen.length && names.length === known.length;
  return classes.length >= 2 || untouched ? classes : all;
}

function reconcileFeatures(
  [before, after]: Table[],
  origins: Map<Column, Column>,
  target: Column,
  task: Task,
): string[] {
  const placeOf = new Map(task.features.map((name, place) => [name, place]));
  const [wasTied, tied] = [
    tiedToTarget(before.lineage, task.target),
    tiedToTarget(after.lineage, target.name),
  ];
  const isTicked = (column: Column): boolean => {
    if (column === target || isFreeText(column)) return false;
    const was = origins.get(column);
    const hadTie = was !== undefined && wasTied.has(was.name);
    if (tied.has(column.name)) return hadTie && placeOf.has(was.name);
    if (hadTie) return !reasonToLeaveOut(column, after.rows);
    if (was?.kind === column.kind && was.name !== task.target) return placeOf.has(was.name);
    const suggested = !reasonToLeaveOut(column, after.rows);
    if (!was || was.name === task.target) return suggested;
    // A tick that Sepal suggested follows the column's new kind; one that the user changed stays.
    const wasSuggested = !reasonToLeaveOut(was, before.rows);
    return placeOf.has(was.name) === wasSuggested ? suggested : placeOf.has(was.name);
  };
  const ticked = after.columns.filter(isTicked);
  const place = (column: Column): number => placeOf.get(origins.get(column)?.name ?? '') ?? -1;
  if (ticked.every((column) => place(column) >= 0)) ticked.sort((a, b) => place(a) - place(b));
  return ticked.map(({ name }) => name);
}

/** A split whose column is gone, or has no order any more, follows the file's order. */
function reconcileValidation(validation: Validation, successors: Map<string, Column>): Validation {
  if (validation.plan !== 'ordered' || validation.by === undefined) return validation;
  const column = successors.get(validation.by);
  return {
    plan: 'ordered',
    share: validation.share,
    ...(column && isNumeric(column) && { by: column.name }),
  };
}

export function positiveClass(table: Table, task: Task): string | null {
  const dataset = attemptNow(() => selectDataset(table, task));
  return dataset.ok ? task.classes[dataset.value.positive] : null;
}

/** The user's choices, as far as they still make sense after the table was read again or prepared. */
export function reconcileTask(before: Table, after: Table, task: Task): Task {
  const origins = findOrigins(before, after);
  const successors = new Map([...origins].map(([now, was]) => [was.name, now]));
  const was = before.columns.find(({ name }) => name === task.target);
  const now = successors.get(task.target);
  const target = was && now && !lostItsClasses(was, now) ? now : guessTarget(after);
  const classes = reconcileClasses(target === now ? was : undefined, target, task.classes);
  const grouping = task.group === null ? undefined : successors.get(task.group);
  const group = grouping && grouping !== target ? grouping.name : null;
  // Weights whose column is gone stay, so that the task is refused and never quietly unweighted.
  const weights = task.weights && {
    ...task.weights,
    column: successors.get(task.weights.column)?.name ?? task.weights.column,
  };
  const change = {
    ...(weights && { weights }),
    target: target.name,
    classes,
    // A new class has no place in the order yet.
    ...(task.ordered && classes.some((name) => !task.classes.includes(name)) && { ordered: undefined }),
    positive: target === now ? task.positive : null,
    features: reconcileFeatures([before, after], origins, target, task).filter(
      (name) => name !== group && name !== weights?.column,
    ),
    validation: reconcileValidation(task.validation, successors),
    group,
    baselines: task.baselines.flatMap(({ feature, level }) => {
      const column = successors.get(feature);
      return column && !isNumeric(column) && !isFreeText(column) && column.levels.includes(level)
        ? [{ feature: column.name, level }]
        : [];
    }),
  };
  const renamed = { ...task, target: now?.name ?? task.target };
  return changeTask(renamed, change, () => positiveClass(before, task));
}

/** The models, with their own features and terms under the columns' new names. */
export function reconcileModels(before: Table, after: Table, models: Model[]): Model[] {
  const names = new Map([...findOrigins(before, after)].map(([now, was]) => [was.name, now.name]));
  const rename = (name: string): string => names.get(name) ?? name;
  return models.map((model) => ({
    ...renameInTerms(model, rename),
    ...(model.units && { units: model.units.map(({ feature, per }) => ({ feature: rename(feature), per })) }),
  }));
}
