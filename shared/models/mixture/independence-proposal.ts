import { divideByLower, factorInPlace, rowTimes } from '../../numerics/algebra/triangular';
import { dot, normaliseRows } from '../../numerics/algebra/vectors';
import type { Random } from '../../numerics/random/random';
import type { Shape, State } from '../normal/state';

/** Heavy enough tails that the proposal covers the posterior's. */
const FREEDOM = 5;
const RIDGE = 1e-14;
/** A proposal in more dimensions, or learned from fewer draws, is seldom accepted. */
const MOST_COMPONENTS = 8;
const LEAST_WARMUP = 200;

/**
 * On one score components overlap, and Gibbs crawls as memberships and parameters hold each other in place.
 * This proposes all the parameters afresh, from a t distribution fitted to the warm-up. Its coordinates are the
 * means, log sigma, and the log of each weight over the last.
 */
export class IndependenceProposal {
  private readonly length: number;
  private readonly point: Float64Array;
  private readonly mean: Float64Array;
  private readonly scatter: Float64Array;
  private seen = 0;
  private fitted: { center: Float64Array; root: Float64Array } | null = null;

  constructor(
    { groups }: Shape,
    private readonly warmup: number,
    private readonly random: Random,
  ) {
    this.length = 2 * groups;
    this.point = new Float64Array(this.length);
    this.mean = new Float64Array(this.length);
    this.scatter = new Float64Array(this.length ** 2);
  }

  static suits({ groups, size }: Shape, warmup: number): boolean {
    return size === 1 && groups > 1 && groups <= MOST_COMPONENTS && warmup >= LEAST_WARMUP;
  }

  private locate({ groups, means, root, weights }: State): Float64Array {
    const { point } = this;
    for (let k = 0; k < groups; k++) point[k] = means[k];
    point[groups] = Math.log(root[0]);
    for (let k = 0; k + 1 < groups; k++) point[groups + 1 + k] = Math.log(weights[k] / weights[groups - 1]);
    return point;
  }

  /** Fits the proposal half-way through the warm-up and at its end, after which it stays as it is. */
  learn(state: State, iteration: number): void {
    const { length, mean, scatter, warmup } = this;
    if (iteration < warmup / 10 || iteration >= warmup) return;
    const point = this.locate(state);
    const seen = ++this.seen;
    for (let i = 0; i < length; i++) {
      point[i] -= mean[i];
      mean[i] += point[i] / seen;
      for (let j = 0; j <= i; j++) scatter[i * length + j] += (point[i] * point[j] * (seen - 1)) / seen;
    }
    if (iteration !== warmup >> 1 && iteration !== warmup - 1) return;
    this.fitted = { center: mean.slice(), root: scatter.map((sum) => sum / seen) };
    factorInPlace(this.fitted.root, length, RIDGE);
  }

  /** A `Jump`. */
  propose(current: State, proposal: State): number {
    if (!this.fitted) return -Infinity;
    const { length, point, random } = this;
    const { center, root } = this.fitted;
    const { groups, means, weights } = proposal;
    const stretch = Math.sqrt(FREEDOM / (2 * random.gamma(FREEDOM / 2)));
    for (let i = 0; i < length; i++) point[i] = stretch * random.normal();
    for (let i = length - 1; i >= 0; i--) point[i] = center[i] + rowTimes(root, length, i, point, 0);
    for (let k = 0; k < groups; k++) {
      if (k > 0 && point[k] < point[k - 1]) return -Infinity;
      means[k] = point[k];
      weights[k] = k + 1 < groups ? Math.exp(point[groups + 1 + k]) : 1;
    }
    normaliseRows(weights, groups);
    proposal.root[0] = Math.exp(point[groups]);
    return this.logDensity(current, center, root) - this.logDensity(proposal, center, root);
  }

  private logDensity(state: State, center: Float64Array, root: Float64Array): number {
    const { length } = this;
    const point = this.locate(state);
    // The prior is a density of sigma squared, not of its logarithm.
    const logJacobian = -2 * point[state.groups];
    for (let i = 0; i < length; i++) point[i] -= center[i];
    divideByLower(root, point);
    return logJacobian - ((FREEDOM + length) / 2) * Math.log1p(dot(point, point) / FREEDOM);
  }
}
