import { type Command, InvalidArgumentError, Option } from 'commander';
import { quote } from '@shared/format';
import { Problem, type Warning } from '@shared/problem';
import type { Table } from '@shared/table/table';
import { classesOf } from '@shared/task/classes';
import { findColumn } from '@shared/task/dataset';
import { reasonToLeaveOut, suggestTask } from '@shared/task/suggest';
import { type Task, taskSchema, type Validation } from '@shared/task/task';

export interface TaskFlags extends Partial<Pick<Task, 'missing' | 'validation' | 'cutoff' | 'seed'>> {
  target: string;
  features?: string;
  classes?: string;
  positive?: string;
  threshold?: number;
  baseline?: string[];
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function parseNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Give a number.');
  return Number(text);
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = parseNumber(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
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

export function addTaskFlags(command: Command): Command {
  return command
    .optionsGroup('The task:')
    .requiredOption('--target <column>', 'the column to predict')
    .option('--features <a,b>', 'the columns to predict from (default: all but IDs, texts and dates)')
    .option('--classes <a,b>', 'the classes to tell apart (default: all)')
    .option('--positive <class>', 'the positive one of two classes (default: the rarer)')
    .option('--baseline <column=level>', "the level that a category's others are compared with", collect)
    .addOption(
      new Option('--missing <rule>', 'fill missing features (the default), or drop their rows').choices([
        'fill',
        'drop',
      ]),
    )
    .option('--validation <plan>', 'cv:5 (the default), holdout:0.25, ordered:0.25 or none', parseValidation)
    .option('--cutoff <p>', 'of two classes, predict the positive one above this (default: 0.5)', parseNumber)
    .option('--threshold <p>', 'leave a row undecided unless a probability is above this', parseNumber)
    .option('--seed <n>', 'for the folds and the samplers (default: 1)', parseNumber)
    .optionsGroup('Options:');
}

/** The known name that was meant, whatever its letter case and outer spaces; else the text as typed. */
function matchName(typed: string, known: string[]): string {
  if (known.includes(typed)) return typed;
  const alike = known.filter((name) => name.toLowerCase() === typed.trim().toLowerCase());
  return alike.length === 1 ? alike[0] : typed;
}

/** Splits at commas, but keeps together a known name that has commas in it. */
function matchNames(typed: string, known: string[]): string[] {
  const pieces = typed.trim() === '' ? [] : typed.split(',');
  const names: string[] = [];
  while (pieces.length > 0) {
    const joined = (count: number): string => matchName(pieces.slice(0, count).join(','), known);
    let count = pieces.length;
    while (count > 1 && !known.includes(joined(count))) count--;
    names.push(joined(count));
    pieces.splice(0, count);
  }
  return names;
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
  const levels = column.kind === 'category' ? column.levels : [];
  const level = matchName(rest.join('='), levels);
  if (!levels.includes(level))
    throw new Problem('no-such-level', `${quote(column.name)} has no level ${quote(level)}.`);
  return { feature: column.name, level };
}

export function taskFromFlags(table: Table, flags: TaskFlags): Task {
  const columns = table.columns.map((column) => column.name);
  const target = findColumn(table, matchName(flags.target, columns));
  const classes = classesOf(target)?.names ?? [];
  const suggested = suggestTask(table, target);
  const parsed = taskSchema.safeParse({
    target: target.name,
    features:
      flags.features === undefined ? suggested.features : [...new Set(matchNames(flags.features, columns))],
    classes: flags.classes === undefined ? suggested.classes : matchNames(flags.classes, classes),
    positive: flags.positive === undefined ? null : matchName(flags.positive, classes),
    baselines: (flags.baseline ?? []).map((text) => parseBaseline(text, table)),
    missing: flags.missing ?? suggested.missing,
    validation: flags.validation ?? suggested.validation,
    cutoff: flags.cutoff ?? suggested.cutoff,
    threshold: flags.threshold ?? null,
    seed: flags.seed ?? suggested.seed,
  } satisfies Task);
  if (!parsed.success) throw new Problem('bad-task', parsed.error.issues[0].message);
  const count = parsed.data.classes.length;
  const binaryOnly = (['positive', 'cutoff'] as const).find((flag) => flags[flag] !== undefined);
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
  return table.columns
    .filter(({ name }) => name !== task.target && !task.features.includes(name))
    .map((column) => ({
      code: 'feature-left-out',
      message: `${quote(column.name)} ${reasonToLeaveOut(column, table.rows)}, and is not used as a feature.`,
      note: true,
    }));
}
