import type { Warning } from '../core/problem';
import type { Reading } from '../core/work/reading';
import type { PreparingStep } from '../core/work/step';

interface Named {
  name: string;
  /** What the file says that the column holds: a survey's question, or a variable's label. */
  description?: string;
}

/** NaN marks a missing cell; every other value is finite. Dates are days since 1970-01-01. */
export interface NumericColumn extends Named {
  kind: 'number' | 'date';
  values: Float64Array;
}

/** Sorting a million IDs would take longer than reading them. */
export const MOST_SORTED_TEXTS = 10_000;

/**
 * `codes` index `levels`, which all occur; -1 marks a missing cell. Levels are in natural order, except that
 * a text column with more than `MOST_SORTED_TEXTS` has them in order of appearance.
 */
export interface LabelColumn extends Named {
  kind: 'category' | 'text';
  codes: Int32Array;
  levels: string[];
  /** A formula's TRUE and FALSE, which a later formula reads as a condition. */
  holdsTruths?: true;
  /** The levels are in an order of the file's own, and stay so. */
  keepsOrder?: true;
}

/** A column's array lives in shared memory, so that threads read it without a copy. */
export type Column = NumericColumn | LabelColumn;

/** The rows that a preparing step removed, and how many of them for a blank in its column. */
export interface Removal {
  step: PreparingStep;
  rows: number;
  blank: number;
  /** What else there is to say about the step's result. */
  note?: string;
  /** The further source that the step read. */
  file?: Pick<Table, 'name' | 'hash' | 'reading'>;
}

/** Where a column of a prepared table comes from. */
export interface Lineage {
  name: string;
  /** Its name in the file, or the one that it had when a step added it. */
  firstName: string;
  isAdded: boolean;
  /** Of an added column: all that it is computed from, directly or not, under their present names. */
  sources: string[];
}

export interface Table {
  /** The file's name, without its folder. */
  name: string;
  /** SHA-256 of the file's bytes, in hexadecimal. */
  hash: string;
  rows: number;
  /** Names are distinct and never empty. */
  columns: Column[];
  /** Where rows have been filtered out: the row of the file's table that each one was. */
  sourceRows?: Int32Array;
  /** Of a prepared table: one for each step, in order. */
  removals?: Removal[];
  /** Of a prepared table: one for each column. */
  lineage?: Lineage[];
  reading: Reading;
  warnings: Warning[];
}

/** The work's further sources as they were read, by their ids. */
export type FurtherTables = Record<string, Table>;

export function namesOf({ columns }: Pick<Table, 'columns'>): string[] {
  return columns.map(({ name }) => name);
}

export function columnNamed({ columns }: Pick<Table, 'columns'>, name: string): Column | undefined {
  return columns.find((column) => column.name === name);
}

export function columnsByName({ columns }: Pick<Table, 'columns'>): Map<string, Column> {
  return new Map(columns.map((column) => [column.name, column]));
}

export function isNumeric(column: Column): column is NumericColumn {
  return 'values' in column;
}

export function isMissing(column: Column, row: number): boolean {
  return isNumeric(column) ? Number.isNaN(column.values[row]) : column.codes[row] < 0;
}

/** The values or the codes: enough to tell whether two cells are equal. */
export function cellsOf(column: Column): Float64Array | Int32Array {
  return isNumeric(column) ? column.values : column.codes;
}

export function isEmpty(column: Column): boolean {
  return isNumeric(column) ? column.values.every(Number.isNaN) : column.levels.length === 0;
}

/** So few different labels are a category even if none repeats. */
const FEW_LEVELS = 10;

export function areMostlyUnique(labels: number, filledCells: number): boolean {
  return labels > FEW_LEVELS && 2 * labels > filledCells;
}

/** Text whose labels repeat serves as a category does, with its letter case kept. */
export function isFreeText(column: Column): boolean {
  if (column.kind !== 'text') return false;
  const { codes, levels } = column;
  let filled = 0;
  for (let row = 0; row < codes.length; row++) filled += +(codes[row] >= 0);
  return areMostlyUnique(levels.length, filled);
}

export const SECONDS_PER_DAY = 86_400;
export const MS_PER_DAY = 86_400_000;
/** The years 1 to 9999, in days since 1970. `END_DAY` is the first day past them. */
export const [FIRST_DAY, END_DAY] = [-719_162, 2_932_897];

export function formatDate(days: number): string {
  const iso = new Date(Math.round(days * MS_PER_DAY)).toISOString();
  return Number.isInteger(days) ? iso.slice(0, 10) : iso.slice(0, 19).replace('T', ' ');
}

/** A cell as text, or null where it is missing. */
export function cellText(column: Column, row: number): string | null {
  if (isMissing(column, row)) return null;
  if (!isNumeric(column)) return column.levels[column.codes[row]];
  return column.kind === 'date' ? formatDate(column.values[row]) : String(column.values[row]);
}

/** As `cellText`, but a number stays a number. */
export function cellValue(column: Column, row: number): number | string | null {
  return column.kind === 'number' && !isMissing(column, row) ? column.values[row] : cellText(column, row);
}

const collator = new Intl.Collator('en', { numeric: true });

/** Numbers by value ("-1" before "0.5" before "10"), then words as a dictionary has them. */
export function compareNaturally(a: string, b: string): number {
  const [x, y] = [Number(a), Number(b)];
  if (Number.isFinite(x) !== Number.isFinite(y)) return Number.isFinite(x) ? -1 : 1;
  return (Number.isFinite(x) ? x - y : 0) || collator.compare(a, b);
}

/** Sorts `codes`, which index `levels`, into the order that a `LabelColumn` of this kind promises. */
export function sortLevels(
  kind: LabelColumn['kind'],
  codes: number[],
  levels: string[],
  tick?: () => void,
): void {
  if (kind === 'text' && codes.length > MOST_SORTED_TEXTS) return;
  codes.sort((a, b) => {
    tick?.();
    return compareNaturally(levels[a], levels[b]) || (levels[a] < levels[b] ? -1 : 1);
  });
}
