import type { Random } from '../../numerics/random/random';
import {
  divideByLower,
  divideByTransposed,
  factorInPlace,
  invertLower,
  multiplyLower,
} from '../../numerics/algebra/triangular';
import type { Prior } from './prior';
import type { State } from './state';
import { scatterAbout, type Tally } from './tally';

/** The conjugate draws that both samplers make. They allocate nothing. */
export class Conditionals {
  /** The inverse of the covariance that was last drawn; whole, not a triangle. */
  readonly precision: Float64Array;
  private readonly factor: Float64Array;
  private readonly bartlett: Float64Array;
  private readonly inverse: Float64Array;
  private readonly mean: Float64Array;

  constructor(
    private readonly size: number,
    private readonly random: Random,
  ) {
    this.precision = new Float64Array(size * size);
    this.factor = new Float64Array(size * size);
    this.bartlett = new Float64Array(size * size);
    this.inverse = new Float64Array(size * size);
    this.mean = new Float64Array(size);
  }

  /** Given the means. With the scatter C C' and a Wishart draw B'B (Bartlett), the new root is C B⁻¹. */
  drawCovariance(tally: Tally, prior: Prior, state: State): void {
    const { size, random, factor, bartlett, inverse } = this;
    let freedom = prior.freedom;
    for (let k = 0; k < state.groups; k++) freedom += tally.counts[k];
    scatterAbout(tally, state.means, prior.scatter, factor);
    factorInPlace(factor, size, prior.scatter);
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < i; j++) bartlett[i * size + j] = random.normal();
      bartlett[i * size + i] = Math.sqrt(2 * random.gamma((freedom - size + 1 + i) / 2));
    }
    invertLower(bartlett, size, inverse);
    multiplyLower(factor, inverse, size, state.root);
    this.takeCovariance(state);
  }

  private takeCovariance({ root }: State): void {
    const { size, inverse, precision } = this;
    invertLower(root, size, inverse);
    for (let at = 0; at < precision.length; at++) precision[at] = 0;
    for (let k = 0; k < size; k++) {
      for (let i = 0; i <= k; i++) {
        const value = inverse[k * size + i];
        for (let j = 0; j <= k; j++) precision[i * size + j] += value * inverse[k * size + j];
      }
    }
  }

  /**
   * Replaces the mean at `at` in `means`, given the covariance and `count` rows whose sum is at the same place
   * in `sums`. Its prior is Normal(`center`, `width`² I).
   */
  drawMean(
    count: number,
    sums: Float64Array,
    center: Float64Array,
    width: number,
    means: Float64Array,
    at: number,
  ): void {
    const { size, random, precision, factor, mean } = this;
    const priorPrecision = 1 / (width * width);
    for (let i = 0; i < size; i++) {
      let pull = priorPrecision * center[i];
      for (let j = 0; j < size; j++) pull += precision[i * size + j] * sums[at + j];
      mean[i] = pull;
      for (let j = 0; j <= i; j++) factor[i * size + j] = count * precision[i * size + j];
      factor[i * size + i] += priorPrecision;
    }
    factorInPlace(factor, size, priorPrecision);
    divideByLower(factor, mean);
    for (let i = 0; i < size; i++) mean[i] += random.normal();
    divideByTransposed(factor, mean);
    for (let i = 0; i < size; i++) means[at + i] = mean[i];
  }
}
