import erfc from '@stdlib/math-base-special-erfc';
import { invertLower, logDeterminant } from '../../numerics/algebra/triangular';
import { dot } from '../../numerics/algebra/vectors';
import type { Prior } from '../normal/prior';
import type { State } from '../normal/state';

/** Beyond this the normal tail nears underflow, and its expansion is good to eight digits. */
const FAR_TAIL = 35;

function logUpperTail(z: number): number {
  if (z < FAR_TAIL) return Math.log(erfc(z / Math.SQRT2) / 2);
  return -(z * z) / 2 - Math.log(z * Math.sqrt(2 * Math.PI)) + Math.log1p(3 / z ** 4 - 1 / z ** 2);
}

/**
 * The terms of the log prior that hold a value of mean `k`. A fixed prior truncates the next mean below at
 * this one, and the renormalising of that density is one of them.
 */
export function logMeanPrior({ centers, width, fixed }: Prior, k: number, mean: number): number {
  const z = (mean - centers[k]) / width;
  const isBound = fixed && k + 1 < centers.length;
  return -(z * z) / 2 - (isBound ? logUpperTail((mean - centers[k + 1]) / width) : 0);
}

/** Up to a constant, as a density of the means, the covariance and the logarithms of the weights' ratios. */
export function createLogPrior(prior: Prior, size: number): (state: State) => number {
  const inverse = new Float64Array(size * size);
  return ({ groups, means, root, weights }) => {
    invertLower(root, size, inverse);
    let log =
      -(prior.freedom + size + 1) * logDeterminant(root, size) - (prior.scatter * dot(inverse, inverse)) / 2;
    for (let k = 0; k < groups; k++) {
      log += Math.log(weights[k]);
      for (let j = 0; j < size; j++) log += logMeanPrior(prior, k, means[k * size + j]);
    }
    return log;
  };
}
