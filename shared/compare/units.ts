import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { jackknifeVariance } from '../metrics/jackknife';
import { mean } from '../numerics/statistics/moments';
import { countGroups, renumberGroups } from '../task/groups';
import type { Interval, Strictness } from './types';

/** What varies independently: the groups where there are groups, else the rows. */
export interface Units {
  count: number;
  /** Each row's unit, from 0. */
  unitOf: Int32Array;
}

export const PLAIN_95: Strictness = { alpha: 0.05, inflation: 1 };

export function unitsOf(rows: number, groups: Int32Array | null): Units {
  if (!groups) return { count: rows, unitOf: new Int32Array(rows).map((_, row) => row) };
  const unitOf = renumberGroups(groups);
  return { count: countGroups(unitOf), unitOf };
}

export function tInterval(
  center: number,
  variance: number,
  freedom: number,
  { alpha, inflation }: Strictness,
): Interval {
  const half = tQuantile(1 - alpha / 2, freedom) * Math.sqrt(inflation * variance);
  return [center - half, center + half];
}

/** Of the mean of row values. Needs two units. */
export function meanInterval(
  values: Float64Array,
  { count, unitOf }: Units,
  strictness: Strictness,
): Interval {
  return tInterval(mean(values), jackknifeVariance(values, unitOf, count), count - 1, strictness);
}
