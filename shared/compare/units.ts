import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { effectiveUnits, jackknifeVariance } from '../metrics/jackknife';
import { weightedMean } from '../numerics/statistics/weighted';
import { countGroups, renumberGroups } from '../task/groups';
import type { Interval, Strictness } from './types';

/** What varies independently: the groups where there are groups, else the rows. */
export interface Units {
  count: number;
  /** Each row's unit, from 0. */
  unitOf: Int32Array;
  /** Each row's survey weight. */
  weights?: Float64Array;
  /** Of a mean over the units. */
  freedom: number;
}

export const PLAIN_95: Strictness = { alpha: 0.05, inflation: 1 };

export function unitsOf(rows: number, groups: Int32Array | null, weights?: Float64Array): Units {
  const unitOf = groups ? renumberGroups(groups) : new Int32Array(rows).map((_, row) => row);
  const count = groups ? countGroups(unitOf) : rows;
  return { count, unitOf, weights, freedom: effectiveUnits(unitOf, count, weights) - 1 };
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
  { count, unitOf, weights, freedom }: Units,
  strictness: Strictness,
): Interval {
  return tInterval(
    weightedMean(values, weights),
    jackknifeVariance(values, unitOf, count, weights),
    freedom,
    strictness,
  );
}
