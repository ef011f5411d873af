import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { dot } from '../../numerics/algebra/vectors';
import { createRandom, shuffle } from '../../numerics/random/random';

/**
 * Each draw of the weights, with the intercepts of a group that has not been seen added to its own. They are a Latin
 * hypercube of normal quantiles, which averages far better than chance, and is the same at every call.
 */
export function inNewGroups(draws: Float64Array[], spreads: number[], vectors: number): Float64Array[] {
  const quantiles = Float64Array.from(draws, (_, at) => normalQuantile((at + 0.5) / draws.length, 0, 1));
  const unit = Math.sqrt(dot(quantiles, quantiles) / draws.length);
  const random = createRandom([1]);
  const moved = draws.map((weights) => weights.slice());
  for (let vector = 0; vector < vectors; vector++) {
    shuffle(quantiles, random);
    moved.forEach((weights, at) => {
      weights[(vector * weights.length) / vectors] += (spreads[at] * quantiles[at]) / unit;
    });
  }
  return moved;
}
