import { sum } from 'd3-array';
import { formatCount, plural, quote, quoteList } from '../core/format';
import { LIMITS } from '../core/limits';
import { Problem, type Warning } from '../core/problem';
import type { Task } from '../core/work/task';
import type { ModelTerm } from '../core/work/term';
import { gather, positionsWhere, valuesAt } from '../numerics/arrays/positions';
import { sharedCopy } from '../numerics/arrays/shared-arrays';
import { weighCodes, weightsAt } from '../numerics/statistics/weighted';
import { classesOf, countCodes, MOST_DISTINCT, type ColumnClasses } from '../table/classes';
import { isFreeText, isMissing, isNumeric, type Column, type Table } from '../table/table';
import { refuseFormulaLeaks } from './formula-leaks';
import { countGroups } from './groups';
import { holdOut } from './hold-out';
import { defaultPositive } from './positive';
import { leaveOutClasses, untick, UNWEIGHT } from './remedies';
import { removalNotes, rowNote } from './row-note';
import { measure, type ProblemSize } from './size';
import { checkedWeights, repeatRows, weightsNote } from './weights';

/** A task applied to a table: what a thread needs to fit any split. Positions index its arrays. */
export interface Dataset extends Pick<
  Task,
  'classes' | 'ordered' | 'baselines' | 'missing' | 'validation' | 'seed'
> {
  features: Column[];
  /** Names the table and the task, so that a thread may keep what it has learned of a split for the next model. */
  key?: string;
  /** Of one model; see `withOwnTerms`. */
  terms?: ModelTerm[];
  /** The features with a gap in a row that is used. */
  gappy: string[];
  /** The table's rows that are used, in rising order. A row with a count is there so many times. */
  rows: Int32Array;
  labels: Int32Array;
  foldOf: Int32Array;
  /** With a group column, each row's group, numbered from 0. */
  groups: Int32Array | null;
  /** Survey weights, with a mean of 1. */
  weights?: Float64Array;
  /** Of two classes, the index of the positive one. */
  positive: number;
  /** An upper bound, before constant and collinear terms are set aside. */
  size: ProblemSize;
  warnings: Warning[];
}

export function findColumn(table: Table, name: string): Column {
  const column = table.columns.find((candidate) => candidate.name === name);
  if (column) return column;
  const names = table.columns.map((candidate) => candidate.name);
  throw new Problem(
    'no-such-column',
    `There is no column ${quote(name)}. The table has ${quoteList(names, 12)}.`,
  );
}

function checkedClasses(target: Column, chosen: string[]): ColumnClasses {
  const found = classesOf(target);
  const name = quote(target.name);
  if (!found || (chosen.length || found.names.length) > LIMITS.classes) {
    const count = found ? formatCount(found.names.length) : `more than ${formatCount(MOST_DISTINCT)}`;
    const message = `${name} has ${count} different values, and a target can have ${LIMITS.classes} classes at most. Choose a column that names each row's class.`;
    throw new Problem('too-many-classes', message);
  }
  if (found.names.length < 2) {
    const holds = found.names.length === 0 ? 'is empty' : `holds one class only, ${quote(found.names[0])}`;
    throw new Problem('one-class', `${name} ${holds}. A target needs at least two classes.`);
  }
  const unknown = chosen.find((label) => !found.names.includes(label));
  if (unknown !== undefined) {
    throw new Problem(
      'no-such-class',
      `${name} has no class ${quote(unknown)}. It has ${quoteList(found.names, 12)}.`,
    );
  }
  if (new Set(chosen).size < chosen.length)
    throw new Problem('repeated-class', `A class of ${name} is chosen twice.`);
  if (chosen.length < 2) throw new Problem('one-class', `Choose at least two classes of ${name}.`);
  return found;
}

function checkedFeatures(table: Table, task: Task): Column[] {
  const names = task.features.filter((name) => name !== task.group && name !== task.weights?.column);
  if (names.length === 0) {
    throw new Problem(
      'no-features',
      `There are no features to predict ${quote(task.target)} from. Choose at least one other column.`,
    );
  }
  refuseFormulaLeaks(table, task);
  return [...new Set(names)].map((name) => {
    const column = findColumn(table, name);
    if (name === task.target) {
      throw new Problem(
        'target-is-feature',
        `${quote(name)} is the target, so it cannot be a feature too.`,
        untick([name]),
      );
    }
    if (!isNumeric(column) && isFreeText(column)) {
      const message = `${quote(name)} holds ${formatCount(column.levels.length)} different texts in ${plural(table.rows, 'row')}, like an ID or a comment, so a model can learn nothing from it.`;
      throw new Problem('text-feature', message, untick([name]));
    }
    return column;
  });
}

/** `counts` are from before any row is dropped for a gap, so that dropping does not turn the question round. */
function choosePositive(task: Task, counts: number[]): number {
  if (task.positive === null || counts.length > 2) return defaultPositive(task.classes, counts);
  const index = task.classes.indexOf(task.positive);
  if (index >= 0) return index;
  throw new Problem(
    'no-such-class',
    `The positive class must be one of ${quoteList(task.classes)}, not ${quote(task.positive)}.`,
  );
}

/** What becomes of the gaps, as the end of a sentence. */
function filling({ missing }: Task, gappy: Column[], verb: 'is' | 'are'): string {
  if (!gappy.some(isNumeric)) return `which ${verb} kept as a level`;
  const filled = `which ${verb} filled ${missing === 'median' ? 'with the median' : 'from the other features'}`;
  return gappy.every(isNumeric) ? filled : `${filled} or, in a category, kept as a level`;
}

function gapNames(gappy: Column[]): string {
  const names = gappy.map(({ name }) => name);
  return quoteList(names, 3);
}

function gapNote(task: Task, gappy: Column[], rows: number): Warning[] {
  const gaps = gapNames(gappy);
  if (task.missing === 'drop')
    return rowNote(
      'rows-dropped',
      rows,
      `with a gap in ${gaps} is left out`,
      `with gaps in ${gaps} are left out`,
    );
  return rowNote(
    'missing-filled',
    rows,
    `has a gap in ${gaps}, ${filling(task, gappy, 'is')}`,
    `have gaps in ${gaps}, ${filling(task, gappy, 'are')}`,
  );
}

/** From how many rows have no target, a class that is not chosen, or a weight of 0. */
function leftOutNotes(
  task: Task,
  rows: Record<'unlabelled' | 'otherClass' | 'weightless', number>,
): Warning[] {
  const lacking = (code: string, count: number, what: string): Warning[] =>
    rowNote(code, count, `has ${what} and is left out`, `have ${what} and are left out`);
  return [
    ...lacking('target-missing', rows.unlabelled, `no ${quote(task.target)}`),
    ...rowNote(
      'class-not-chosen',
      rows.otherClass,
      'of another class is left out',
      'of other classes are left out',
    ),
    ...lacking('weight-zero', rows.weightless, `a ${quote(task.weights?.column ?? '')} of 0`),
  ];
}

/** Throws a `Problem` where the task cannot be fitted. */
export function selectDataset(table: Table, task: Task): Dataset {
  const { classes, baselines, validation, seed } = task;
  const target = checkedClasses(findColumn(table, task.target), classes);
  const features = checkedFeatures(table, task);
  const labelOfCode = target.names.map((name) => classes.indexOf(name));
  const allLabels = target.codes.map((code) => (code < 0 ? -1 : labelOfCode[code]));
  const classed = positionsWhere(table.rows, (row) => allLabels[row] >= 0);
  const weights = checkedWeights(table, task, classed);
  const chosen = weights ? classed.filter((row) => weights[row] > 0) : classed;
  const chosenCounts = weighCodes(allLabels, classes.length, weights);
  const weightless = classes.filter((_, label) => chosenCounts[label] === 0);
  if (task.weights && weightless.length > 0) {
    const message = `${quote(task.weights.column)} is 0 in every row of ${quoteList(weightless)}, which leaves none to learn from.`;
    throw new Problem('class-emptied', message, leaveOutClasses(task, weightless) ?? UNWEIGHT);
  }

  const gappy = features.filter((column) => chosen.some((row) => isMissing(column, row)));
  const complete = chosen.filter((row) => !gappy.some((column) => isMissing(column, row)));
  const used = task.missing === 'drop' ? complete : chosen;
  const rows =
    weights && task.weights?.as === 'counts'
      ? repeatRows(used, weights, task.weights.column)
      : sharedCopy(used);
  const labels = gather(allLabels, rows);
  const counts = countCodes(labels, classes.length);
  if (counts.includes(0)) {
    const emptied = classes.filter((_, label) => counts[label] === 0);
    const message = `Dropping the rows with a gap in ${gapNames(gappy)} leaves no row of ${quoteList(emptied)}.`;
    throw new Problem('class-emptied', message, { label: 'Fill missing values', task: { missing: 'fill' } });
  }

  const gapTerms = task.missing === 'fill' ? gappy.filter(isNumeric).length : 0;
  const size: ProblemSize = {
    ...measure(features, rows.length, classes.length, gapTerms),
    ...(gapTerms > 0 && { gapTerms }),
  };
  const by = validation.plan === 'ordered' ? validation.by : undefined;
  const { foldOf, groups, ...held } = holdOut(task, rows, labels, {
    group: task.group === null ? null : findColumn(table, task.group),
    order: by === undefined ? null : findColumn(table, by),
  });
  const labelled = sum(target.counts);

  const positive = choosePositive(task, chosenCounts);
  const warnings = [
    ...held.warnings,
    ...removalNotes(table),
    ...leftOutNotes(task, {
      unlabelled: table.rows - labelled,
      otherClass: labelled - classed.length,
      weightless: classed.length - chosen.length,
    }),
    ...gapNote(task, gappy, chosen.length - complete.length),
    ...(task.weights && weights ? [weightsNote(task.weights, valuesAt(weights, used))] : []),
  ];
  return {
    features,
    gappy: task.missing === 'drop' ? [] : gappy.map(({ name }) => name),
    missing: task.missing,
    rows,
    labels,
    foldOf,
    groups,
    ...(weights && task.weights?.as === 'survey' && { weights: weightsAt(weights, rows) }),
    classes,
    ...(task.ordered && classes.length > 2 && { ordered: true }),
    positive,
    baselines,
    validation,
    seed,
    size: groups ? { ...size, groups: countGroups(groups) } : size,
    warnings,
  };
}
