/**
 * How many draws a prediction averages. It follows from the fitted model alone, so that a row's probability is the
 * same whatever other rows are predicted with it.
 */

import { max, range, sum } from 'd3-array';
import { variance } from '../numerics/statistics/moments';

/** The Monte Carlo error that is aimed at, in the probability of a borderline row. */
const ERROR = 0.002;
const FEWEST_DRAWS = 12;
/** Multiplications in a kernel for one row, past which it takes fewer draws: half a minute for a million rows. */
const ROW_WORK = 300_000;
/** However costly they are. The error is then a tenth of the posterior's spread. */
const AFFORDED_DRAWS = 100;
/** So many draws tell a posterior's width well enough. */
export const PILOT_DRAWS = 50;

/**
 * The posterior variance of a typical row's score, for the least certain outcome. Each draw has a vector of
 * `width` weights for each outcome, on columns of variance 1. An outcome whose score is -Infinity does not count.
 */
export function scoreVariance(draws: Float64Array[], width: number): number {
  const variances = range(draws[0].length).map((at) => variance(draws.map((weights) => weights[at])));
  const possible = range(0, variances.length, width).filter((start) => draws[0][start] > -Infinity);
  return max(possible, (start) => sum(variances.slice(start, start + width))) ?? 0;
}

/** A guess at `scoreVariance` before the fit. */
export function likelyScoreVariance(rows: number, outcomes: number, width: number): number {
  return (5 * outcomes * width) / rows;
}

/**
 * `work` is that of one row under one draw. Two scores differ with at most four times their variance, and a
 * probability moves by at most a quarter of that difference.
 */
export function drawsToPredict(varianceOfScores: number, work: number): number {
  const needed = Math.max(FEWEST_DRAWS, Math.round(varianceOfScores / 4 / ERROR ** 2));
  return Math.min(needed, Math.max(AFFORDED_DRAWS, Math.floor(ROW_WORK / work)));
}
