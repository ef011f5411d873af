import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { range, sum } from 'd3-array';
import { centralRange } from '../mcmc/check';
import { createRandom, type Random } from '../numerics/random/random';
import { variance, Z_95 } from '../numerics/statistics/moments';
import { effectiveCount } from '../numerics/statistics/weighted';
import { countCodes } from '../table/classes';
import { tallyOf, tallyWidth, type Pools, type TalliedScore, type Tally } from './tallies';
import type { ScoredModel, Uncertainty } from './types';
import { tInterval, type Units } from './units';

const RESAMPLES = 500;
const MOST_POOLS = 1_000;
/** Pools times sums, which is one resample's work. */
const MOST_SUMS = 80_000;
const LEAST_FREEDOM = 2;

/** Many units are dealt at random into pools, which are as independent as they were and quicker to resample. */
function poolsOf({ count: units, unitOf }: Units, width: number, random: Random, poll: () => void): Pools {
  const count = Math.min(units, MOST_POOLS, Math.floor(MOST_SUMS / width));
  if (count === units) return { count, poolOf: unitOf };
  const dealt = new Int32Array(units);
  for (let unit = 0; unit < units; unit++) {
    if (unit % count === 0) poll();
    dealt[unit] = Math.floor(count * random.uniform());
  }
  return { count, poolOf: unitOf.map((unit) => dealt[unit]) };
}

/** Pool after pool, with a weight for each resample. */
function drawWeights(pools: number, random: Random, poll: () => void): Float64Array {
  const weights = new Float64Array(pools * RESAMPLES);
  for (let at = 0; at < weights.length; at++) {
    if (at % RESAMPLES === 0) poll();
    weights[at] = -Math.log(1 - random.uniform());
  }
  return weights;
}

/** How far each resample's score lies from that of the rows as they are. Most sums of a small pool are 0. */
function scoreShifts({ sums, score }: Tally, weights: Float64Array, poll: () => void): number[] {
  const width = (sums.length * RESAMPLES) / weights.length;
  const [whole, totals] = [new Float64Array(width), new Float64Array(RESAMPLES * width)];
  for (let at = 0; at < sums.length; at++) {
    const [value, cell, start] = [sums[at], at % width, Math.floor(at / width) * RESAMPLES];
    if (cell === 0) poll();
    if (value === 0) continue;
    whole[cell] += value;
    for (let draw = 0; draw < RESAMPLES; draw++) totals[draw * width + cell] += weights[start + draw] * value;
  }
  const unweighted = score(whole);
  return range(RESAMPLES).map(
    (draw) => score(totals.subarray(draw * width, (draw + 1) * width)) - unweighted,
  );
}

/** These scores weigh a small class like a large one, so its few rows set the degrees of freedom (Satterthwaite). */
function classFreedom({ scored: { truth, classes, weights }, ranking }: ScoredModel): number {
  const sizes = weights
    ? classes.map((_, k) => effectiveCount(weights.filter((_, row) => truth[row] === k)))
    : countCodes(truth, classes.length);
  const counts = sizes.filter((count, k) => count > 0 && !ranking.unjudged.includes(k));
  if (counts.length === 0) return LEAST_FREEDOM;
  const freedom =
    sum(counts, (count) => 1 / count) ** 2 / sum(counts, (count) => 1 / count ** 2 / Math.max(1, count - 1));
  return Math.max(LEAST_FREEDOM, freedom);
}

/**
 * A paired bootstrap: every model is scored under the same weights. They are Rubin's exponential
 * weights, which never lose a rare class as drawing with replacement does.
 */
export function bootstrapUncertainty(
  models: ScoredModel[],
  scores: number[],
  { by, seed, units }: { by: TalliedScore; seed: number; units: Units },
  poll: () => void,
): Uncertainty {
  const { scored } = models[0];
  const random = createRandom([seed]);
  const pools = poolsOf(units, tallyWidth(scored.classes.length), random, poll);
  const weights = drawWeights(pools.count, random, poll);
  const shifts = models.map((model) => scoreShifts(tallyOf(model, by, pools, poll), weights, poll));
  const freedom = Math.min(pools.count - 1, units.freedom, classFreedom(models[0]));
  // Exponential weights over n values give (n - 1) / (n + 1) of the unbiased variance.
  const unbiased = (freedom + 2) / freedom;
  // Percentiles of a few groups are too narrow, as a normal interval is beside a t interval.
  const widening =
    scored.groups || scored.weights ? (Math.sqrt(unbiased) * tQuantile(0.975, freedom)) / Z_95 : 1;
  return {
    interval: (index) => centralRange(shifts[index].map((shift) => scores[index] + widening * shift)),
    difference(first, second, strictness) {
      const spread = variance(shifts[first].map((shift, at) => shift - shifts[second][at]));
      return tInterval(scores[first] - scores[second], unbiased * spread, freedom, strictness);
    },
  };
}
