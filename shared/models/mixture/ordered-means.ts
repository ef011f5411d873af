import type { Random } from '../../numerics/random/random';
import { sliceStep } from '../../mcmc/slice';
import type { Prior } from '../normal/prior';
import type { State } from '../normal/state';
import type { Tally } from '../normal/tally';
import { logMeanPrior } from './log-prior';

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
