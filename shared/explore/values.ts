import type { Curve } from '../core/curve';
import { quote } from '../core/format';
import { Problem } from '../core/problem';
import { bandwidth, kernelDensity } from '../numerics/statistics/density';
import { LARGEST_DRAWN, sortedPresent } from '../numerics/statistics/sorted';
import { isNumeric, type Column, type NumericColumn } from '../table/table';
import type { Dataset } from '../task/dataset';
import { stratifiedSample, type ClassedRows, type Sample } from '../task/sample';

export interface Span {
  min: number;
  max: number;
}

/** Whole numbers over a shorter span are codes, whose peaks should stay apart. */
export const FEWEST_COUNTS = 5;
const CODE_BANDWIDTH = 0.12;
const DENSITY_ROWS = 20_000;
const FEWEST_DENSITY_ROWS = 1_000;

export function findFeature({ features }: Dataset, name: string): Column {
  const column = features.find((feature) => feature.name === name);
  if (column) return column;
  throw new Problem('no-such-feature', `${quote(name)} is not among the features.`);
}

export function findNumberFeature(dataset: Dataset, name: string): NumericColumn {
  const column = findFeature(dataset, name);
  if (isNumeric(column)) return column;
  throw new Problem('not-numbers', `${quote(name)} holds labels, and a pair plot needs numbers.`);
}

/** The least and greatest value that lies `within`, moved apart if they are equal, so that an axis can be drawn. */
export function spanOf(
  values: Float64Array,
  rows: Int32Array,
  within: Span = { min: -LARGEST_DRAWN, max: LARGEST_DRAWN },
): Span {
  let [min, max] = [Infinity, -Infinity];
  for (let at = 0; at < rows.length; at++) {
    const value = values[rows[at]];
    if (value < min && value >= within.min) min = value;
    if (value > max && value <= within.max) max = value;
  }
  if (min > max) return { min: 0, max: 1 };
  if (max - min > 1 / LARGEST_DRAWN) return { min, max };
  const margin = Math.max(0.5, 1e-6 * Math.abs(min));
  return { min: min - margin, max: max + margin };
}

/** Enough rows of each class for a smooth curve. */
export function densitySample(rows: ClassedRows): Sample {
  return stratifiedSample(rows, DENSITY_ROWS, FEWEST_DENSITY_ROWS);
}

/** Zero throughout where there is no value. */
export function densityOf(sorted: Float64Array, { min, max }: Span): Curve {
  // A narrower kernel would draw a comb over counts and other whole numbers.
  const isWhole = sorted.every(Number.isInteger);
  const narrowest = !isWhole ? 0 : max - min > FEWEST_COUNTS ? 0.6 : CODE_BANDWIDTH;
  if (sorted.length > 0) return kernelDensity(sorted, Math.max(narrowest, bandwidth(sorted)), min, max);
  return { x: [min, max], y: [0, 0] };
}

export function classDensities(values: Float64Array, sample: ClassedRows, span: Span): Curve[] {
  const byClass = sample.classes.map((): number[] => []);
  sample.rows.forEach((row, at) => byClass[sample.labels[at]].push(values[row]));
  return byClass.map((ofClass) => densityOf(sortedPresent(Float64Array.from(ofClass)), span));
}
