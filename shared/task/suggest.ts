import { LIMITS } from '../core/limits';
import type { Task } from '../core/work/task';
import { classesOf, distinctValues } from '../table/classes';
import { looksLikeDate } from '../table/parse-date';
import { isFreeText, isNumeric, type Column, type NumericColumn, type Table } from '../table/table';
import { tiedToTarget } from './formula-leaks';
import { suggestGroup } from './individuals';
import { suggestWeights } from './weight-column';

/** These mean the target wherever they stand. */
const SURE_NAME = /^(target|label)$/i;
/** These may name a feature too, such as a passenger's class. */
const LIKELY_NAME =
  /^(is[ _.]?)?(class(es)?|y|outcome|response|result|species|diagnosis|churn(ed)?|attrition|default(ed)?|survived|fraud)$/i;
const ID_WORD = /(^|[^a-z])(id|uuid|guid)([^a-z]|$)|^(index|row|key|no\.?|nr\.?|#)$/i;
const CAMEL_CASE_ID = /[a-z]I[dD]$/;
/** A number column with more values than this is taken for a measurement, not for class codes. */
export const MOST_CLASS_CODES = 20;
/** In a shorter table, a run such as 1 to 6 is as likely to be a measurement as a row number. */
const FEWEST_NUMBERED_ROWS = 20;

function classCount(column: Column): number {
  if (column.kind === 'category') return column.levels.length;
  const values = column.kind === 'number' ? distinctValues(column, MOST_CLASS_CODES) : null;
  return values?.every(Number.isInteger) ? values.length : 0;
}

/** Small whole numbers, as classes are coded; a few years or prices are not. */
function holdsCodes(column: Column): boolean {
  return isNumeric(column) && column.values.every((value) => !(Math.abs(value) > MOST_CLASS_CODES));
}

/** Stands in for the target until the user has chosen one. No column of a table has an empty name. */
export const NO_TARGET: Column = { name: '', kind: 'category', levels: [], codes: new Int32Array(0) };

export function hasTarget({ target }: Pick<Task, 'target'>): boolean {
  return target !== NO_TARGET.name;
}

/** As "stroke.csv" and "Stroke patients.csv" are after "stroke", and "digits.csv" after "digit". */
function isNamedAfter(file: string, { name }: Column): boolean {
  const stem = file.toLowerCase().split('.')[0];
  const own = name.toLowerCase();
  return stem.startsWith(own) && /^s?($|[ _-])/.test(stem.slice(own.length));
}

/** The column that the evidence points to. Where it points to none or to several, that is `NO_TARGET`. */
export function guessTarget(table: Table): Column {
  const candidates = table.columns.filter((column) => {
    const count = classCount(column);
    return count >= 2 && count <= LIMITS.classes;
  });
  const isUsable = (column: Column): boolean => !reasonToLeaveOut(column, table.rows);
  const [first, last] = [table.columns.find(isUsable), table.columns.findLast(isUsable)];
  const strongestFirst: ((column: Column) => boolean)[] = [
    ({ name }) => SURE_NAME.test(name),
    (column) => (column === first || column === last) && LIKELY_NAME.test(column.name),
    (column) =>
      column === last &&
      (column.kind === 'category' || holdsCodes(column)) &&
      (candidates.length === 1 || isNamedAfter(table.name, column)),
  ];
  const found = strongestFirst.map((test) => candidates.filter(test)).find(({ length }) => length > 0);
  return found?.length === 1 ? found[0] : NO_TARGET;
}

/** Whole numbers that never repeat and leave few gaps, in any order. */
function numbersTheRows({ values }: NumericColumn): boolean {
  if (values.length < FEWEST_NUMBERED_ROWS) return false;
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (!Number.isInteger(value)) return false;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  if (high - low >= 1.25 * values.length) return false;
  const seen = new Uint8Array(high - low + 1);
  return values.every((value) => seen[value - low]++ === 0);
}

/** Whole numbers that rise with every row, as row numbers still do when some rows were taken out. */
export function countsUp(column: Column): boolean {
  if (column.kind !== 'number' || column.values.length < FEWEST_NUMBERED_ROWS) return false;
  return column.values.every(
    (value, row, values) => Number.isInteger(value) && (row === 0 || value > values[row - 1]),
  );
}

/** A file may be sorted by a measurement, but that seldom goes up by exactly 1 in a tenth of the rows without a tie. */
function numberedMoreRows(column: NumericColumn): boolean {
  const { values } = column;
  return (
    countsUp(column) &&
    10 * values.filter((value, row) => value - values[row - 1] === 1).length >= values.length
  );
}

export function isNamedAsId({ name }: Column): boolean {
  return ID_WORD.test(name) || CAMEL_CASE_ID.test(name);
}

export function looksLikeId(column: Column, rows: number): boolean {
  if (column.kind === 'date') return false;
  if (isNumeric(column) && (numbersTheRows(column) || numberedMoreRows(column))) return true;
  if (!isNamedAsId(column)) return false;
  const few = Math.min(MOST_CLASS_CODES, rows - 1);
  if (!isNumeric(column)) return column.levels.length > few;
  return (
    !distinctValues(column, few) &&
    column.values.every((value) => Number.isInteger(value) || Number.isNaN(value))
  );
}

/** Why the column starts unticked as a feature, or null where it starts ticked. */
export function reasonToLeaveOut(column: Column, rows: number): string | null {
  if (looksLikeId(column, rows)) return 'looks like an ID';
  if (column.kind !== 'text') return column.kind === 'date' ? 'is a date' : null;
  if (column.levels.length === rows) return 'differs in every row, like an ID';
  if (isFreeText(column)) return 'is free text';
  return column.levels.some(looksLikeDate) ? 'holds dates as text' : null;
}

/** The task that a table starts with. It may well be unusable: `selectDataset` says why. */
export function suggestTask(
  table: Table,
  target: Column = guessTarget(table),
  group: string | null = suggestGroup(table, target),
): Task {
  const classes = classesOf(target)?.names ?? [];
  const tied = tiedToTarget(table.lineage, target.name);
  const roles = [target.name, group, suggestWeights(table, target.name)?.column];
  const features = table.columns.filter(
    (column) =>
      !roles.includes(column.name) && !tied.has(column.name) && !reasonToLeaveOut(column, table.rows),
  );
  return {
    target: target.name,
    classes: classes.length <= LIMITS.classes ? classes : [],
    positive: null,
    features: features.map((column) => column.name),
    baselines: [],
    missing: 'fill',
    validation: { plan: 'cv', folds: 5 },
    group,
    cutoff: 0.5,
    cutoffRule: null,
    threshold: null,
    seed: 1,
  };
}
