import { mean, quantileSorted, variance } from '../numerics/statistics/moments';
import { sortedPresent } from '../numerics/statistics/sorted';
import { classesOf, countCodes, distinctValues } from '../table/classes';
import { isMissing, isNumeric, type Column, type NumericColumn } from '../table/table';
import type { Dataset } from '../task/dataset';

const MOST_LEVELS = 12;
/** Past this skewness, a mean and a deviation describe few of the rows. */
const SKEWED = 1;

export interface NumberSummary {
  mean: number;
  /** Null of one value. */
  sd: number | null;
  quartiles: number[];
}

/** Each list has an entry for all the rows, and then one for each class. */
export type FeatureByClass = { name: string; missing: number[] } & (
  | { kind: 'number' | 'date'; skewed: boolean; summaries: (NumberSummary | null)[] }
  | { kind: 'levels'; levels: { name: string; counts: number[] }[]; otherLevels: number }
);

export interface ByClass {
  /** The task has survey weights, which these figures do not use. */
  unweighted?: true;
  classes: string[];
  /** Of all classes, and then of each. */
  rows: number[];
  features: FeatureByClass[];
  /** How many more features the task has. */
  omitted: number;
}

function summarise(sorted: Float64Array): NumberSummary | null {
  if (sorted.length === 0) return null;
  return {
    mean: mean(sorted),
    sd: sorted.length > 1 ? Math.sqrt(variance(sorted)) : null,
    quartiles: [0.25, 0.5, 0.75].map((share) => quantileSorted(sorted, share)),
  };
}

function isSkewed(values: Float64Array, summary: NumberSummary | null): boolean {
  if (!summary?.sd) return false;
  const { mean: center, sd } = summary;
  return Math.abs(mean(values.map((value) => ((value - center) / sd) ** 3))) > SKEWED;
}

/** Such a number says yes or no, and is counted. */
function isIndicator(column: NumericColumn): boolean {
  return distinctValues(column, 2)?.every((value) => value === 0 || value === 1) ?? false;
}

function describeFeature(column: Column, sets: Int32Array[]): FeatureByClass {
  const { name } = column;
  const missing = sets.map((rows) => rows.reduce((gaps, row) => gaps + Number(isMissing(column, row)), 0));
  if (isNumeric(column) && !isIndicator(column)) {
    const sorted = sets.map((rows) => sortedPresent(new Float64Array(rows).map((row) => column.values[row])));
    const summaries = sorted.map(summarise);
    return { name, missing, kind: column.kind, summaries, skewed: isSkewed(sorted[0], summaries[0]) };
  }
  const { names, codes } = isNumeric(column)
    ? (classesOf(column) ?? { names: [], codes: new Int32Array(0) })
    : { names: column.levels, codes: column.codes };
  const counts = sets.map((rows) =>
    countCodes(
      rows.map((row) => codes[row]),
      names.length,
    ),
  );
  const seen = [...names.keys()].filter((code) => counts[0][code] > 0);
  const listed =
    seen.length > MOST_LEVELS
      ? seen.toSorted((a, b) => counts[0][b] - counts[0][a]).slice(0, MOST_LEVELS - 1)
      : seen;
  const levels = listed.map((code) => ({ name: names[code], counts: counts.map((own) => own[code]) }));
  return { name, missing, kind: 'levels', levels, otherLevels: seen.length - listed.length };
}

/** The task's first `most` features over all its rows, before any gap is filled. */
export function featuresByClass(
  { features, rows, labels, classes, weights }: Dataset,
  most: number,
  poll: () => void,
): ByClass {
  const sets = [rows, ...classes.map((_, label) => rows.filter((_, at) => labels[at] === label))];
  return {
    ...(weights && { unweighted: true }),
    classes,
    rows: sets.map(({ length }) => length),
    features: features.slice(0, most).map((column) => {
      poll();
      return describeFeature(column, sets);
    }),
    omitted: Math.max(0, features.length - most),
  };
}
