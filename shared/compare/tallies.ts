/** The scores that are no mean over rows, each as a function of four sums for each class. */

import { bisectLeft, bisectRight, range } from 'd3-array';
import { agreement, balancedAccuracy, type ClassTotals } from '../metrics/class-totals';
import { decide } from '../metrics/decision';
import { classesToJudge, type Scored } from '../metrics/scored';
import { sortSide, type SortedSide } from '../metrics/sorted-side';
import { positionsWhere, valuesAt } from '../numerics/arrays/positions';
import type { ScoredModel } from './types';

export type TalliedScore = 'balancedAccuracy' | 'auc' | 'mcc';

const SUMS = 4;
const [OWN, OWN_SCORE, OTHER, OTHER_SCORE] = [0, 1, 2, 3];
const POLL_ROWS = 65_536;

export interface Tally {
  /** Pool after pool, with `tallyWidth` sums each. */
  sums: Float64Array;
  /** Of any weighted total of the pools. An undefined score is 0. */
  score: (total: Float64Array) => number;
}

export interface Pools {
  count: number;
  poolOf: Int32Array;
}

/** One more than the classes, for the undecided. */
export function tallyWidth(classes: number): number {
  return SUMS * (classes + 1);
}

function classTotals(total: Float64Array): ClassTotals {
  const starts = range(0, total.length, SUMS);
  return {
    actual: starts.map((at) => total[at + OWN]),
    predicted: starts.map((at) => total[at + OWN_SCORE] + total[at + OTHER]),
    found: starts.map((at) => total[at + OWN_SCORE]),
  };
}

/** For each class: its rows, those of them that were found, and the other rows taken for it. */
function confusionSums({ scored, rule }: ScoredModel, { count, poolOf }: Pools): Float64Array {
  const width = tallyWidth(scored.classes.length);
  const sums = new Float64Array(count * width);
  decide(scored, rule).forEach((predicted, row) => {
    const [start, truth] = [poolOf[row] * width, scored.truth[row]];
    const weight = scored.weights?.[row] ?? 1;
    sums[start + SUMS * truth + OWN] += weight;
    sums[start + SUMS * predicted + (predicted === truth ? OWN_SCORE : OTHER)] += weight;
  });
  return sums;
}

/** A tie counts half. */
export function shareBelow(side: SortedSide, value: number): number {
  const below = bisectLeft(side.values, value);
  const upTo = side.values[below] === value ? bisectRight(side.values, value, below) : below;
  return (side.weightOf(below) + side.weightOf(upTo)) / 2 / side.total;
}

/** Sorting a million values would keep a cancel waiting, and this many place a row well enough. */
const MOST_REFERENCE_ROWS = 50_000;

/** The probabilities of class `k` on its own rows or on the others, thinned evenly and sorted. */
function referenceSide(
  { classes, truth, probabilities, weights }: Scored,
  k: number,
  own: boolean,
): SortedSide {
  const side = positionsWhere(truth.length, (row) => (truth[row] === k) === own);
  const count = Math.min(side.length, MOST_REFERENCE_ROWS);
  const kept = new Int32Array(count).map((_, at) => side[Math.floor((at * side.length) / count)]);
  return sortSide(
    Float64Array.from(kept, (row) => probabilities[row * classes.length + k]),
    weights && valuesAt(weights, kept),
  );
}

/**
 * DeLong's placements: the share of the other side that a row is ranked rightly against. To first order, a
 * resample's AUC moves by as much as the mean placements of the two sides do, so it needs no new sort.
 */
function placementTally({ scored, ranking }: ScoredModel, { count, poolOf }: Pools, poll: () => void): Tally {
  const { classes, truth, probabilities } = scored;
  const width = tallyWidth(classes.length);
  const sums = new Float64Array(count * width);
  const defined = classesToJudge(scored).filter((k) => {
    poll();
    if (ranking.curves[k].auc === null) return false;
    const [own, others] = [referenceSide(scored, k, true), referenceSide(scored, k, false)];

    for (let row = 0; row < truth.length; row++) {
      if (row % POLL_ROWS === 0) poll();
      const [at, probability] = [poolOf[row] * width + SUMS * k, probabilities[row * classes.length + k]];
      const isOwn = truth[row] === k;
      const weight = scored.weights?.[row] ?? 1;
      sums[at + (isOwn ? OWN : OTHER)] += weight;
      if (isOwn) sums[at + OWN_SCORE] += weight * shareBelow(others, probability);
      else sums[at + OTHER_SCORE] += weight * (1 - shareBelow(own, probability));
    }
    return true;
  });
  const placed = (total: Float64Array, at: number): number =>
    total[at + OWN_SCORE] / total[at + OWN] + total[at + OTHER_SCORE] / total[at + OTHER];
  return {
    sums,
    score: (total) =>
      defined.reduce((sum, k) => sum + placed(total, SUMS * k), 0) / Math.max(1, defined.length),
  };
}

/** The tally's score equals the model's up to a constant. */
export function tallyOf(model: ScoredModel, by: TalliedScore, pools: Pools, poll: () => void): Tally {
  if (by === 'auc') return placementTally(model, pools, poll);
  const score = (totals: ClassTotals): number | null =>
    by === 'mcc' ? agreement(totals).mcc : balancedAccuracy(totals, model.ranking.unjudged);
  return { sums: confusionSums(model, pools), score: (total) => score(classTotals(total)) ?? 0 };
}
