import { sum } from 'd3-array';
import { createRandom, type Random, shuffle } from '../numerics/random';
import { centralRange } from '../sampling/check';
import { variance } from '../sampling/moments';
import type { Scored } from '../evaluation/scored';
import { countCodes } from '../task/classes';
import { type Pools, type TalliedScore, type Tally, tallyOf, tallyWidth } from './tallies';
import type { Contender, Uncertainty } from './types';
import { tInterval, type Units } from './units';

const RESAMPLES = 500;
const MOST_POOLS = 1_000;
/** Pools times sums, which is one resample's work. */
const MOST_SUMS = 80_000;
const LEAST_FREEDOM = 2;

/** Many units are dealt at random into pools, which are as independent as they were and quicker to resample. */
function poolsOf({ count: units, unitOf }: Units, width: number, random: Random): Pools {
  const count = Math.min(units, MOST_POOLS, Math.floor(MOST_SUMS / width));
  const dealt = new Int32Array(units).map((_, unit) => unit % count);
  if (count < units) shuffle(dealt, random);
  return { count, poolOf: unitOf.map((unit) => dealt[unit]) };
}

function weightedScore({ sums, score }: Tally, weights: Float64Array): number {
  const total = new Float64Array(sums.length / weights.length);
  for (let pool = 0, at = 0; pool < weights.length; pool++)
    for (let cell = 0; cell < total.length; cell++) total[cell] += weights[pool] * sums[at++];
  return score(total);
}

/** These scores weigh a small class like a large one, so its few rows set the degrees of freedom (Satterthwaite). */
function classFreedom({ truth, classes }: Scored): number {
  const counts = countCodes(truth, classes.length).filter((count) => count > 0);
  const freedom =
    sum(counts, (count) => 1 / count) ** 2 / sum(counts, (count) => 1 / count ** 2 / Math.max(1, count - 1));
  return Math.max(LEAST_FREEDOM, freedom);
}

/**
 * A paired bootstrap: every contender is scored under the same weights. They are Rubin's exponential
 * weights, which never lose a rare class as drawing with replacement does.
 */
export function bootstrapUncertainty(
  contenders: Contender[],
  scores: number[],
  { by, seed, units }: { by: TalliedScore; seed: number; units: Units },
  poll: () => void,
): Uncertainty {
  const { scored } = contenders[0];
  const random = createRandom([seed]);
  const pools = poolsOf(units, tallyWidth(scored.classes.length), random);
  const even = new Float64Array(pools.count).fill(1);
  poll();
  const resamples = Array.from({ length: RESAMPLES }, () => even.map(() => -Math.log1p(-random.uniform())));
  const shifts = contenders.map((contender) => {
    poll();
    const tally = tallyOf(contender, by, pools, poll);
    const whole = weightedScore(tally, even);
    return resamples.map((weights) => {
      poll();
      return weightedScore(tally, weights) - whole;
    });
  });
  const freedom = Math.min(pools.count - 1, classFreedom(scored));
  // Exponential weights over n values give (n - 1) / (n + 1) of the unbiased variance.
  const unbiased = (freedom + 2) / freedom;
  return {
    interval: (index) => centralRange(shifts[index].map((shift) => scores[index] + shift)),
    difference(first, second, strictness) {
      const spread = variance(shifts[first].map((shift, at) => shift - shifts[second][at]));
      return tInterval(scores[first] - scores[second], unbiased * spread, freedom, strictness);
    },
  };
}
