/** The scores that are no mean over rows, each as a function of four sums for each class. */

import { decide } from '../evaluation/decision';
import type { Scored } from '../evaluation/scored';
import type { Contender } from './types';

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

function balancedAccuracy(total: Float64Array): number {
  let recalls = 0;
  for (let at = 0; at < total.length; at += SUMS)
    if (total[at + OWN] > 0) recalls += total[at + OWN_SCORE] / total[at + OWN];
  return recalls / (total.length / SUMS - 1);
}

function mcc(total: Float64Array): number {
  let [rows, correct, byChance, actualSquares, predictedSquares] = [0, 0, 0, 0, 0];
  for (let at = 0; at < total.length; at += SUMS) {
    const [actual, predicted] = [total[at + OWN], total[at + OWN_SCORE] + total[at + OTHER]];
    rows += actual;
    correct += total[at + OWN_SCORE];
    byChance += actual * predicted;
    actualSquares += actual ** 2;
    predictedSquares += predicted ** 2;
  }
  const spread = (1 - actualSquares / rows ** 2) * (1 - predictedSquares / rows ** 2);
  // Weighted sums leave rounding errors where one class is always predicted.
  return spread < 1e-14 ? 0 : (correct / rows - byChance / rows ** 2) / Math.sqrt(spread);
}

/** For each class: its rows, those of them that were found, and the other rows taken for it. */
function confusionSums({ scored, rule }: Contender, { count, poolOf }: Pools): Float64Array {
  const width = tallyWidth(scored.classes.length);
  const sums = new Float64Array(count * width);
  decide(scored, rule).forEach((predicted, row) => {
    const [start, truth] = [poolOf[row] * width, scored.truth[row]];
    sums[start + SUMS * truth + OWN]++;
    sums[start + SUMS * predicted + (predicted === truth ? OWN_SCORE : OTHER)]++;
  });
  return sums;
}

function countBelow(sorted: Float64Array, value: number, orEqual: boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value || (orEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A tie counts half. */
function shareBelow(sorted: Float64Array, value: number): number {
  const below = countBelow(sorted, value, false);
  return (sorted[below] === value ? (below + countBelow(sorted, value, true)) / 2 : below) / sorted.length;
}

/** Sorting a million values would keep a cancel waiting, and this many place a row well enough. */
const MOST_REFERENCE_ROWS = 50_000;

/** The probabilities of class `k` on its own rows or on the others, thinned evenly and sorted. */
function referenceSide({ classes, truth, probabilities }: Scored, k: number, own: boolean): Float64Array {
  const side = new Float64Array(truth.length);
  let count = 0;
  for (let row = 0; row < truth.length; row++)
    if ((truth[row] === k) === own) side[count++] = probabilities[row * classes.length + k];
  const kept = Math.min(count, MOST_REFERENCE_ROWS);
  return new Float64Array(kept).map((_, at) => side[Math.floor((at * count) / kept)]).sort();
}

/**
 * DeLong's placements: the share of the other side that a row is ranked rightly against. To first order, a
 * resample's AUC moves by as much as the mean placements of the two sides do, so it needs no new sort.
 */
function placementTally(scored: Scored, { count, poolOf }: Pools, poll: () => void): Tally {
  const { classes, positive, truth, probabilities } = scored;
  const width = tallyWidth(classes.length);
  const sums = new Float64Array(count * width);
  const judged = classes.length === 2 ? [positive] : [...classes.keys()];
  const defined = judged.filter((k) => {
    poll();
    const [own, others] = [referenceSide(scored, k, true), referenceSide(scored, k, false)];
    if (own.length === 0 || others.length === 0) return false;
    for (let row = 0; row < truth.length; row++) {
      if (row % POLL_ROWS === 0) poll();
      const [at, probability] = [poolOf[row] * width + SUMS * k, probabilities[row * classes.length + k]];
      const isOwn = truth[row] === k;
      sums[at + (isOwn ? OWN : OTHER)]++;
      if (isOwn) sums[at + OWN_SCORE] += shareBelow(others, probability);
      else sums[at + OTHER_SCORE] += 1 - shareBelow(own, probability);
    }
    return true;
  });
  const placed = (total: Float64Array, at: number): number =>
    total[at + OWN_SCORE] / total[at + OWN] + total[at + OTHER_SCORE] / total[at + OTHER];
  return {
    sums,
    score: (total) => defined.reduce((sum, k) => sum + placed(total, SUMS * k), 0) / judged.length,
  };
}

/** The tally's score equals the contender's up to a constant. */
export function tallyOf(contender: Contender, by: TalliedScore, pools: Pools, poll: () => void): Tally {
  if (by === 'auc') return placementTally(contender.scored, pools, poll);
  return { sums: confusionSums(contender, pools), score: by === 'mcc' ? mcc : balancedAccuracy };
}
