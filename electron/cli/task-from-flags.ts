import { quote, quoteList } from '@shared/core/format';
import { Problem, type Warning } from '@shared/core/problem';
import { taskSchema, type RowWeights, type Task, type Validation } from '@shared/core/work/task';
import { classesOf } from '@shared/table/classes';
import { isNumeric, namesOf, type Table } from '@shared/table/table';
import { evidentOrder } from '@shared/task/class-order';
import { tiedToTarget } from '@shared/task/formula-leaks';
import { suggestGroup } from '@shared/task/individuals';
import { reasonToLeaveOut, suggestTask } from '@shared/task/suggest';
import { holdsWholeNumbers } from '@shared/task/weights';
import { cutoffRuleOf } from './decision-flags';
import { columnMeant, matchName, matchNames } from './names';
import type { TaskFlags } from './task-flags';

function parseBaseline(text: string, table: Table): Task['baselines'][number] {
  const [name, ...rest] = text.split('=');
  const column = columnMeant(table, name);
  const levels = isNumeric(column) ? [] : column.levels;
  const level = matchName(rest.join('='), levels);
  if (!levels.includes(level))
    throw new Problem('no-such-level', `${quote(column.name)} has no level ${quote(level)}.`);
  return { feature: column.name, level };
}

function validationOf({ validation, orderBy }: TaskFlags, columns: string[]): Validation | undefined {
  if (orderBy === undefined) return validation;
  if (validation?.plan !== 'ordered')
    throw new Problem('bad-task', '--order-by needs --validation ordered:SHARE.');
  return { ...validation, by: matchName(orderBy, columns) };
}

function groupOf({ group, features }: TaskFlags, columns: string[], suggested: string | null): string | null {
  if (group === undefined)
    return matchNames(features ?? '', columns).some((name) => name === suggested) ? null : suggested;
  const name = matchName(group, columns);
  return name.toLowerCase() === 'none' && !columns.includes(name) ? null : name;
}

/** Lowest first. */
function orderedClasses(classes: string[], flags: TaskFlags): string[] {
  if (classes.length < 3) throw new Problem('bad-task', '--ordered needs three or more classes.');
  const inOrder = flags.classes === undefined ? evidentOrder(classes) : classes;
  if (inOrder) return inOrder;
  throw new Problem(
    'no-class-order',
    `The classes ${quoteList(classes)} have no evident order. List them in --classes, from the lowest to the highest.`,
  );
}

function weightsOf({ weights, survey }: TaskFlags, table: Table): RowWeights | undefined {
  if (weights === undefined) {
    if (survey) throw new Problem('bad-task', '--survey needs --weights COLUMN.');
    return undefined;
  }
  const column = columnMeant(table, weights);
  return { column: column.name, as: !survey && holdsWholeNumbers(column) ? 'counts' : 'survey' };
}

export function taskFromFlags(table: Table, flags: TaskFlags): Task {
  const columns = namesOf(table);
  const target = columnMeant(table, flags.target);
  const classes = classesOf(target)?.names ?? [];
  const suggested = suggestTask(table, target, groupOf(flags, columns, suggestGroup(table, target)));
  const chosen = flags.classes === undefined ? suggested.classes : matchNames(flags.classes, classes);
  const weights = weightsOf(flags, table);
  const features =
    flags.features === undefined ? suggested.features : [...new Set(matchNames(flags.features, columns))];
  const parsed = taskSchema.safeParse({
    target: target.name,
    features: features.filter((name) => name !== weights?.column),
    classes: flags.ordered ? orderedClasses(chosen, flags) : chosen,
    ...(flags.ordered && { ordered: true }),
    positive: flags.positive === undefined ? null : matchName(flags.positive, classes),
    baselines: (flags.baseline ?? []).map((text) => parseBaseline(text, table)),
    missing: flags.missing ?? suggested.missing,
    validation: validationOf(flags, columns) ?? suggested.validation,
    group: suggested.group,
    ...(weights && { weights }),
    cutoffRule: cutoffRuleOf(flags),
    cutoff: flags.cutoff ?? suggested.cutoff,
    threshold: flags.threshold ?? null,
    seed: flags.seed ?? suggested.seed,
  } satisfies Task);
  if (!parsed.success) throw new Problem('bad-task', parsed.error.issues[0].message);
  const count = parsed.data.classes.length;
  const binaryOnly = (['positive', 'cutoff', 'costs', 'recall', 'values', 'budget'] as const).find(
    (flag) => flags[flag] !== undefined,
  );
  if (binaryOnly && count > 2) {
    throw new Problem(
      'bad-task',
      `--${binaryOnly} needs two classes, and there are ${count}. Choose two with --classes.`,
    );
  }
  return parsed.data;
}

/** The window shows these reasons beside the unticked columns. */
export function leftOutNotes(table: Table, task: Task, flags: TaskFlags): Warning[] {
  if (flags.features !== undefined) return [];
  const tied = tiedToTarget(table.lineage, task.target);
  const roles = [task.target, task.group, task.weights?.column];
  return table.columns
    .filter(({ name }) => !roles.includes(name) && !task.features.includes(name))
    .map((column) => ({
      code: 'feature-left-out',
      message: `${quote(column.name)} ${tied.get(column.name) ?? reasonToLeaveOut(column, table.rows) ?? 'looks like counts or weights, which --weights takes'}, and is not used as a feature.`,
      note: true,
    }));
}
