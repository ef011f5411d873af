import { formatAlike } from '../core/format';
import type { Warning } from '../core/problem';
import type { ColumnKind, Reading } from '../core/work/reading';
import { classesOf, countCodes, distinctValues } from '../table/classes';
import {
  formatDate,
  isNumeric,
  type Column,
  type LabelColumn,
  type Lineage,
  type NumericColumn,
  type Removal,
  type Table,
} from '../table/table';
import { reasonToLeaveOut } from '../task/suggest';
import { holdsWholeNumbers } from '../task/weights';

export interface NumberSummary {
  mean: number;
  min: number;
  max: number;
  /** Counts in equal bins from `min` to `max`. */
  histogram: number[];
}

export interface LevelCount {
  name: string;
  count: number;
}

/** How many levels there are, and the commonest of them. */
export interface Levels {
  distinct: number;
  commonest: LevelCount[];
}

export interface ColumnSummary {
  name: string;
  description?: string;
  kind: ColumnKind;
  missing: number;
  /** Why it starts unticked as a feature. */
  leftOut: string | null;
  /** It holds whole numbers only. */
  whole: boolean;
  /** Of a number or date column that is not empty. */
  numbers?: NumberSummary;
  /** Of a category, a text or a number column with few values. */
  labels?: Levels;
}

export interface TableSummary {
  name: string;
  hash: string;
  rows: number;
  /** Before the preparing steps. */
  rowsRead: number;
  removals: Removal[];
  lineage?: Lineage[];
  columns: ColumnSummary[];
  reading: Reading;
  warnings: Warning[];
}

const BINS = 20;
/** The hours of a day and the days of a month get a bar each. */
const MOST_SINGLE_STEPS = 31;
/** In a bin of so many steps, one more does not show. */
const FINE_STEPS = 50;
const LISTED_LEVELS = 50;

/** Where values go in steps of 1, 0.1 or 0.01, every bin spans as many steps: one that spanned more would be a false spike. */
function chooseBins(
  values: Float64Array,
  min: number,
  max: number,
): { start: number; width: number; bins: number } {
  const step = [1, 0.1, 0.01].find(
    (size) =>
      (max - min) / size < BINS * FINE_STEPS &&
      values.every((value) => !(Math.abs(value / size - Math.round(value / size)) > 1e-6)),
  );
  if (step === undefined) return { start: min, width: max / BINS - min / BINS || 1, bins: BINS };
  const steps = Math.round((max - min) / step) + 1;
  const each = steps <= MOST_SINGLE_STEPS ? 1 : Math.ceil(steps / BINS);
  return { start: min - step / 2, width: each * step, bins: Math.ceil(steps / each) };
}

function summariseNumbers({ values }: NumericColumn): Pick<ColumnSummary, 'missing' | 'numbers'> {
  let [count, sum, min, max] = [0, 0, Infinity, -Infinity];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    count++;
    sum += value;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  if (count === 0) return { missing: values.length };
  const { start, width, bins } = chooseBins(values, min, max);
  const histogram = new Array<number>(bins).fill(0);
  for (let row = 0; row < values.length; row++) {
    const bin = Math.min(bins - 1, Math.floor((values[row] - start) / width));
    if (bin >= 0) histogram[bin]++;
  }
  const mean = Number.isFinite(sum)
    ? sum / count
    : values.reduce((total, value) => total + (value / count || 0), 0);
  return { missing: values.length - count, numbers: { mean, min, max, histogram } };
}

export function levelCounts({ codes, levels }: LabelColumn): LevelCount[] {
  return countCodes(codes, levels.length).map((count, code) => ({ name: levels[code], count }));
}

function commonestOf(counts: LevelCount[]): Levels {
  const commonest = counts.toSorted((a, b) => b.count - a.count).slice(0, LISTED_LEVELS);
  return { distinct: counts.length, commonest };
}

function summariseLabels(column: LabelColumn): Pick<ColumnSummary, 'missing' | 'labels'> {
  const counts = levelCounts(column);
  const missing = counts.reduce((rest, { count }) => rest - count, column.codes.length);
  return { missing, labels: commonestOf(counts) };
}

function summariseCodes(column: NumericColumn): Levels | undefined {
  const classes = column.kind === 'number' && distinctValues(column, LISTED_LEVELS) && classesOf(column);
  if (!classes) return undefined;
  return {
    distinct: classes.names.length,
    commonest: classes.names.map((name, code) => ({ name, count: classes.counts[code] })),
  };
}

/** The levels whose names hold `search`, in either case. One that is just that comes first, however rare. */
export function findLevels(column: Column, search: string): Levels {
  const wanted = search.trim().toLowerCase();
  const all = isNumeric(column) ? (summariseCodes(column)?.commonest ?? []) : levelCounts(column);
  const found = all.filter(({ name }) => name.toLowerCase().includes(wanted));
  const exact = found.filter(({ name }) => name.length === wanted.length);
  const { distinct, commonest } = commonestOf(found);
  return { distinct, commonest: [...new Set([...exact, ...commonest])].slice(0, LISTED_LEVELS) };
}

/** "17,469 to 118,750, mean 49,391". */
export function describeRange(
  kind: ColumnKind,
  { min, max, mean }: Omit<NumberSummary, 'histogram'>,
): string {
  if (kind === 'date') return `${formatDate(min)} to ${formatDate(max)}`;
  const [low, high, middle] = formatAlike([min, max, mean], 4);
  return `${low} to ${high}, mean ${middle}`;
}

/** A column's name, with what the file says that it holds. */
export function describedName({ name, description }: Pick<ColumnSummary, 'name' | 'description'>): string {
  return description ? `${name}: ${description}` : name;
}

function summariseColumn(column: Column, rows: number): ColumnSummary {
  const contents = isNumeric(column)
    ? { ...summariseNumbers(column), labels: summariseCodes(column) }
    : summariseLabels(column);
  const { name, description, kind } = column;
  return {
    name,
    description,
    kind,
    leftOut: reasonToLeaveOut(column, rows),
    whole: holdsWholeNumbers(column),
    ...contents,
  };
}

export function summariseTable({
  name,
  hash,
  rows,
  removals = [],
  lineage,
  columns,
  reading,
  warnings,
}: Table): TableSummary {
  return {
    name,
    hash,
    rows,
    rowsRead: removals.reduce((all, removal) => all + removal.rows, rows),
    removals,
    lineage,
    reading,
    warnings,
    columns: columns.map((column) => summariseColumn(column, rows)),
  };
}
