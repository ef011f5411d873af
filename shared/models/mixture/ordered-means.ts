import erfc from '@stdlib/math-base-special-erfc';
import type { Random } from '../../numerics/random';
import { sliceStep } from '../../numerics/slice';
import type { Prior } from '../normal/prior';
import type { State } from '../normal/state';
import type { Tally } from '../normal/tally';

/** Beyond this the normal tail nears underflow, and its expansion is good to eight digits. */
const FAR_TAIL = 35;

function logUpperTail(z: number): number {
  if (z < FAR_TAIL) return Math.log(erfc(z / Math.SQRT2) / 2);
  return -(z * z) / 2 - Math.log(z * Math.sqrt(2 * Math.PI)) + Math.log1p(3 / z ** 4 - 1 / z ** 2);
}

/**
 * The terms of the log prior that hold mean `k` of one score. A fixed prior truncates the next mean below at
 * this one, and the renormalising of that density is one of them.
 */
export function logMeanPrior({ centers, width, fixed }: Prior, k: number, mean: number): number {
  const own = -(((mean - centers[k]) / width) ** 2) / 2;
  return fixed && k + 1 < centers.length ? own - logUpperTail((mean - centers[k + 1]) / width) : own;
}

/** Updates each mean under the fixed prior, between its neighbours. Those conditionals are not normal. */
export function createOrderedMeans(prior: Prior, state: State, random: Random): (tally: Tally) => void {
  const { means, root, groups } = state;
  let [k, precision, pull] = [0, 0, 0];
  const logDensity = (mean: number): number => {
    if ((k > 0 && mean < means[k - 1]) || (k + 1 < groups && mean > means[k + 1])) return -Infinity;
    return mean * (pull - (precision * mean) / 2) + logMeanPrior(prior, k, mean);
  };
  return ({ counts, sums }) => {
    for (k = 0; k < groups; k++) {
      precision = counts[k] / root[0] ** 2;
      pull = sums[k] / root[0] ** 2;
      means[k] = sliceStep(means[k], logDensity, 4 / Math.sqrt(precision + prior.width ** -2), random);
    }
  };
}
