import { InvalidArgumentError, Option, type Command } from 'commander';
import { quote, quoteList } from '@shared/core/format';
import { Problem, type Warning } from '@shared/core/problem';
import type { PreparingStep } from '@shared/core/work/step';
import {
  taskSchema,
  type OutcomeValues,
  type RowWeights,
  type Task,
  type Validation,
} from '@shared/core/work/task';
import { withExactNames } from '@shared/expression/names';
import { classesOf } from '@shared/table/classes';
import { isNumeric, type Table } from '@shared/table/table';
import { evidentOrder } from '@shared/task/class-order';
import { findColumn } from '@shared/task/dataset';
import { tiedToTarget } from '@shared/task/formula-leaks';
import { suggestGroup } from '@shared/task/individuals';
import { reasonToLeaveOut, suggestTask } from '@shared/task/suggest';
import { holdsWholeNumbers } from '@shared/task/weights';
import { collect, parseAmountFlag, parseNumber } from './flag-values';
import { matchName, matchNames } from './names';

export interface TaskFlags extends Partial<
  Pick<Task, 'ordered' | 'missing' | 'validation' | 'cutoff' | 'seed'>
> {
  target: string;
  features?: string;
  classes?: string;
  positive?: string;
  threshold?: number;
  baseline?: string[];
  missingCode?: string[];
  derive?: string[];
  group?: string;
  weights?: string;
  survey?: boolean;
  orderBy?: string;
  costs?: [miss: number, alarm: number];
  recall?: number;
  values?: OutcomeValues;
  budget?: { rows: number; outOf: number };
}

function parseValidation(text: string): Validation {
  const [plan, amount, ...extra] = text.toLowerCase().split(':') as [string, string?, ...string[]];
  if (extra.length === 0) {
    if (plan === 'none' && amount === undefined) return { plan };
    if (plan === 'cv') return { plan, folds: parseNumber(amount ?? '5') };
    if (plan === 'holdout' || plan === 'ordered') return { plan, share: parseNumber(amount ?? '0.25') };
  }
  throw new InvalidArgumentError('Give cv:5, holdout:0.25, ordered:0.25 or none.');
}

function parseCosts(text: string): TaskFlags['costs'] {
  const costs = text.split(':');
  if (costs.length !== 2) throw new InvalidArgumentError('Give two costs, such as 10:1.');
  return [parseNumber(costs[0]), parseNumber(costs[1])];
}

function parseValues(text: string): OutcomeValues {
  const values = text.split(':');
  if (values.length !== 4) throw new InvalidArgumentError('Give four values, such as 130:-20:0:0.');
  const [truePositive, falsePositive, falseNegative, trueNegative] = values.map(parseAmountFlag);
  return { truePositive, falsePositive, falseNegative, trueNegative };
}

function parseBudget(text: string): TaskFlags['budget'] {
  const parts = text.replace(/%$/, ':100').split(':');
  if (parts.length !== 2)
    throw new InvalidArgumentError('Give rows out of rows, such as 200:5000, or a share, such as 4%.');
  return { rows: parseAmountFlag(parts[0]), outOf: parseAmountFlag(parts[1]) };
}

export function addTaskFlags(command: Command): Command {
  return command
    .optionsGroup('The task:')
    .requiredOption('--target <column>', 'the column to predict')
    .option('--features <a,b>', 'the columns to predict from (default: all but IDs, texts and dates)')
    .option('--classes <a,b>', 'the classes to tell apart (default: all)')
    .option('--ordered', 'the classes have an order: that of --classes, or else of their numbers or scale')
    .option('--positive <class>', 'the positive one of two classes (default: 1, yes or true; else the rarer)')
    .option('--baseline <column=level>', "the level that a category's others are compared with", collect)
    .addOption(
      new Option(
        '--missing <rule>',
        'fill gaps by regression (the default) or with the median, or drop their rows',
      ).choices(['fill', 'median', 'drop']),
    )
    .option(
      '--missing-code <column=number>',
      'a number that means missing in that column; may be repeated',
      collect,
    )
    .option(
      '--append <file>',
      'add the rows of another file; may be repeated',
      (path: string, all: string[] = []) => [...all, path],
    )
    .option('--join <file>', 'add the columns of another file, matched by --on')
    .option(
      '--on <key[=other]>',
      'a key column of --join; may be repeated',
      (key: string, all: string[] = []) => [...all, key],
    )
    .option(
      '--derive <name=formula>',
      'add a column, such as "ratio=debt / income"; may be repeated',
      collect,
    )
    .option('--validation <plan>', 'cv:5 (the default), holdout:0.25, ordered:0.25 or none', parseValidation)
    .option('--cutoff <p>', 'of two classes, predict the positive one above this (default: 0.5)', parseNumber)
    .option('--threshold <p>', 'leave a row undecided unless a probability is above this', parseNumber)
    .option(
      '--costs <miss:alarm>',
      'choose the cut-off from the costs of a miss and a false alarm',
      parseCosts,
    )
    .option('--recall <share>', 'choose the cut-off that finds this share of the positive class', parseNumber)
    .option(
      '--values <tp:fp:fn:tn>',
      'choose the cut-off from what a find, a false alarm, a miss and any other row are worth',
      parseValues,
    )
    .option(
      '--budget <rows:of>',
      'act on the likeliest rows: so many out of so many, or a share such as 4%',
      parseBudget,
    )
    .option(
      '--group <column>',
      'keep the rows that agree in this column within one fold, or none (default: a repeated patient or customer ID)',
    )
    .option('--weights <column>', 'weight the rows: whole numbers are counts, and any others survey weights')
    .option('--survey', 'take the weights as survey weights, even if they are whole')
    .option('--order-by <column>', 'the date or number that an ordered split follows')
    .option('--seed <n>', 'for the folds and the samplers (default: 1)', parseNumber)
    .optionsGroup('Options:');
}

function parseBaseline(text: string, table: Table): Task['baselines'][number] {
  const [name, ...rest] = text.split('=');
  const column = findColumn(
    table,
    matchName(
      name,
      table.columns.map((candidate) => candidate.name),
    ),
  );
  const levels = isNumeric(column) ? [] : column.levels;
  const level = matchName(rest.join('='), levels);
  if (!levels.includes(level))
    throw new Problem('no-such-level', `${quote(column.name)} has no level ${quote(level)}.`);
  return { feature: column.name, level };
}

function cutoffRuleOf({ cutoff, costs, recall, values, budget }: TaskFlags): Task['cutoffRule'] {
  if ([cutoff, costs, recall].filter((flag) => flag !== undefined).length > 1) {
    throw new Problem('bad-task', 'Give only one of --cutoff, --costs and --recall.');
  }
  if ([cutoff ?? costs ?? recall, values, budget].filter((flag) => flag !== undefined).length > 1) {
    throw new Problem(
      'bad-task',
      '--values and --budget each set the cut-off, so give no other flag that does.',
    );
  }
  if (values) return { by: 'values', ...values };
  if (budget) return { by: 'budget', ...budget };
  if (costs) return { by: 'costs', miss: costs[0], alarm: costs[1] };
  return recall === undefined ? null : { by: 'recall', recall };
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
  const column = findColumn(
    table,
    matchName(
      weights,
      table.columns.map(({ name }) => name),
    ),
  );
  return { column: column.name, as: !survey && holdsWholeNumbers(column) ? 'counts' : 'survey' };
}

export function stepsFromFlags(table: Table, { missingCode = [], derive = [] }: TaskFlags): PreparingStep[] {
  const columns = table.columns.map(({ name }) => name);
  const blanking = missingCode.map((text): PreparingStep => {
    const equals = text.lastIndexOf('=');
    const typed = text.slice(equals + 1).trim();
    if (equals < 1 || typed === '' || !Number.isFinite(Number(typed))) {
      throw new Problem(
        'bad-task',
        `--missing-code takes COLUMN=NUMBER, such as age=-99, not ${quote(text)}.`,
      );
    }
    const { name } = findColumn(table, matchName(text.slice(0, equals), columns));
    return { do: 'missing', column: name, values: [Number(typed)] };
  });
  const deriving = derive.map((text): PreparingStep => {
    const equals = text.indexOf('=');
    if (equals < 1)
      throw new Problem(
        'bad-task',
        `--derive takes NAME=FORMULA, such as "ratio=debt / income", not ${quote(text)}.`,
      );
    const [name, formula] = [text.slice(0, equals).trim(), withExactNames(text.slice(equals + 1), columns)];
    columns.push(name);
    return { do: 'formula', name, formula };
  });
  return [...blanking, ...deriving];
}

export function taskFromFlags(table: Table, flags: TaskFlags): Task {
  const columns = table.columns.map((column) => column.name);
  const target = findColumn(table, matchName(flags.target, columns));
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
      message: `${quote(column.name)} ${tied.get(column.name) ?? reasonToLeaveOut(column, table.rows) ?? 'looks like counts, which --weights takes'}, and is not used as a feature.`,
      note: true,
    }));
}

/** The window shows these beside the steps. */
export function formulaNotes({ removals = [] }: Table): Warning[] {
  return removals.flatMap(({ step, note }) =>
    step.do === 'formula' && note
      ? [{ code: 'formula-note', message: `In ${quote(step.name)}: ${note}`, note: true }]
      : [],
  );
}
