import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { sum } from 'd3-array';
import { shareBelow } from '../compare/tallies';
import type { Interval } from '../compare/types';
import { unitsOf, type Units } from '../compare/units';
import { effectiveRows, shareInterval } from '../metrics/accuracy-interval';
import { decide, type Decision } from '../metrics/decision';
import { chancesOf, scoredAt, type Scored } from '../metrics/scored';
import { sortSide } from '../metrics/sorted-side';
import { positionsWhere, valuesAt } from '../numerics/arrays/positions';
import { effectiveCount, weighCodes, weightedMean } from '../numerics/statistics/weighted';

export interface Estimate {
  value: number;
  /** At 95%. */
  interval: Interval | null;
}

export interface ShareEstimate extends Estimate {
  /** How many independent rows it is worth. */
  size: number;
}

export interface AucEstimate extends Estimate {
  variance: number;
  /** How many equal rows those of the class, and the rest, are worth. */
  sizes: number[];
}

export function unitsIn({ truth, groups, weights }: Scored): Units {
  return unitsOf(truth.length, groups, weights);
}

/** Of a sum of rows' terms that each have a mean of 0, where the rows of a unit may go together. */
export function varianceOfSum(terms: Float64Array, { count, unitOf }: Units): number {
  const squares = sum(weighCodes(unitOf, count, terms), (total) => total ** 2);
  return count === terms.length ? squares : (squares * count) / Math.max(1, count - 1);
}

/** Of class `k` against the rest, with DeLong's variance (Obuchowski's, with groups) and an interval on the logit scale. */
export function estimateAuc(scored: Scored, k: number): AucEstimate | null {
  const { truth, weights } = scored;
  const chances = chancesOf(scored, k);
  const members = [true, false].map((own) =>
    positionsWhere(truth.length, (row) => (truth[row] === k) === own),
  );
  if (members.some(({ length }) => length === 0)) return null;
  const sides = members.map((rows) => sortSide(valuesAt(chances, rows), weights && valuesAt(weights, rows)));
  const sideOf = (row: number): number => Number(truth[row] !== k);
  const shareOf = (row: number): number => (weights?.[row] ?? 1) / sides[sideOf(row)].total;
  // The share of the other side that a row is rightly ranked against.
  const placements = chances.map((chance, row) => {
    const share = shareBelow(sides[1 - sideOf(row)], chance);
    return truth[row] === k ? share : 1 - share;
  });
  const value = sum(members[0], (row) => shareOf(row) * placements[row]);
  const sizes = members.map((rows) => (weights ? effectiveCount(valuesAt(weights, rows)) : rows.length));
  const unbiasing = sizes.map((size) => Math.sqrt(size / Math.max(1, size - 1)));
  const units = unitsIn(scored);
  const variance = varianceOfSum(
    placements.map((placement, row) => unbiasing[sideOf(row)] * shareOf(row) * (placement - value)),
    units,
  );
  if (variance < 1e-20 || units.count < 2 || Math.min(...sizes) < 2)
    return { value, variance, sizes, interval: null };
  const half = (tQuantile(0.975, units.freedom) * Math.sqrt(variance)) / (value * (1 - value));
  const moved = (by: number): number => value / (value + (1 - value) * Math.exp(-by));
  return { value, variance, sizes, interval: [moved(-half), moved(half)] };
}

/** The share of the rows whose entry in `classOf` is `k`. */
function estimateShare(scored: Scored, classOf: Int32Array, k: number): ShareEstimate {
  const hits = Float64Array.from(classOf, (own) => Number(own === k));
  const [value, size] = [weightedMean(hits, scored.weights), effectiveRows(hits, scored)];
  return { value, size, interval: shareInterval(value, size) };
}

/** The share of the rows of class `among` that are predicted to be of class `k`. */
function estimatePredicted(scored: Scored, rule: Decision, among: number, k: number): ShareEstimate | null {
  const rows = positionsWhere(scored.truth.length, (row) => scored.truth[row] === among);
  if (rows.length === 0) return null;
  const own = scoredAt(scored, rows);
  return estimateShare(own, decide(own, rule), k);
}

export function estimateRecall(scored: Scored, rule: Decision, k: number): ShareEstimate | null {
  return estimatePredicted(scored, rule, k, k);
}

/** Of two classes. An undecided row is no alarm. */
export function estimateFalseAlarms(scored: Scored, rule: Decision): ShareEstimate | null {
  return estimatePredicted(scored, rule, 1 - scored.positive, scored.positive);
}

export function estimateRate(scored: Scored, k: number): ShareEstimate {
  return estimateShare(scored, scored.truth, k);
}
