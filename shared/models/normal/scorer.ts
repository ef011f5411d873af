import { invertLower, logDeterminant, rowTimes } from '../../numerics/algebra/triangular';
import type { Shape, State } from './state';

/**
 * With one covariance, log(weight × density) of a group is a score that is linear in the row, plus a quadratic
 * that all groups share. Telling groups apart takes only the scores.
 */
export class Scorer {
  readonly groups: number;
  readonly size: number;
  /** Of the covariance's root. */
  readonly inverse: Float64Array;
  /** Of the scores: for each group an intercept, and then its slopes. */
  readonly weights: Float64Array;
  /** What `common` is at the origin. */
  logHeight = 0;

  constructor({ groups, size }: Shape) {
    this.groups = groups;
    this.size = size;
    this.inverse = new Float64Array(size * size);
    this.weights = new Float64Array(groups * (size + 1));
  }

  static of(this: void, state: State): Scorer {
    return new Scorer(state).load(state);
  }

  load({ means, root, weights: shares }: State): this {
    const { groups, size, inverse, weights } = this;
    invertLower(root, size, inverse);
    this.logHeight = -logDeterminant(root, size) - (size / 2) * Math.log(2 * Math.PI);
    for (let k = 0; k < groups; k++) {
      const start = k * (size + 1);
      weights[start] = Math.log(shares[k]);
      for (let i = 0; i < size; i++) {
        const whitened = rowTimes(inverse, size, i, means, k * size);
        weights[start] -= (whitened * whitened) / 2;
        weights[start + 1 + i] = 0;
        for (let j = 0; j <= i; j++) weights[start + 1 + j] += whitened * inverse[i * size + j];
      }
    }
    return this;
  }

  /** One group's score for the row that starts at `from`. */
  score(group: number, values: Float64Array, from: number): number {
    const { size, weights } = this;
    const start = group * (size + 1);
    let score = weights[start];
    for (let j = 0; j < size; j++) score += weights[start + 1 + j] * values[from + j];
    return score;
  }

  likeliest(values: Float64Array, from: number): number {
    let best = 0;
    let highest = -Infinity;
    for (let k = 0; k < this.groups; k++) {
      const score = this.score(k, values, from);
      if (score <= highest) continue;
      best = k;
      highest = score;
    }
    return best;
  }

  /** The groups' vectors, and then those of the scores that `common` reads, for a kernel's pass. */
  densityWeights(): Float64Array {
    const { groups, size, weights, inverse } = this;
    const all = new Float64Array((groups + size) * (size + 1));
    all.set(weights);
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) all[(groups + i) * (size + 1) + 1 + j] = inverse[i * size + j];
    }
    return all;
  }

  /** The part of a row's log density that all groups share, from its scores under `densityWeights`, which start at `from`. */
  common(scores: Float64Array, from: number): number {
    const { groups, size } = this;
    let squares = 0;
    for (let at = from + groups; at < from + groups + size; at++) squares += scores[at] * scores[at];
    return this.logHeight - squares / 2;
  }

  /** The sum of `common` over rows whose sum of y y' has the lower triangle `squares`. */
  commonOver(rows: number, squares: Float64Array): number {
    const { size, inverse } = this;
    let trace = 0;
    for (let k = 0; k < size; k++) {
      for (let i = 0; i <= k; i++) {
        const value = inverse[k * size + i];
        trace += value * (2 * rowTimes(squares, size, i, inverse, k * size) - value * squares[i * size + i]);
      }
    }
    return rows * this.logHeight - trace / 2;
  }
}
