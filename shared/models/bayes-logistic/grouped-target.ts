/**
 * The posterior with a random intercept σv for each group and contrast, where v is standard normal:
 *
 *   Σᵢ log p(yᵢ | xᵢ, θ, σv) − ½ Σ v² + log prior(θ) − |σ| / groupScale
 *
 * σ takes either sign, which leaves |σ| its exponential prior and the sampler no edge at zero. Two changes of
 * variable, both with their Jacobians, make this nearly a standard normal in z for groups of any size:
 *
 *   v = σ (pull − information x̄'θ) / q + z / √q,   q = 1 + information σ²
 *   θ = γ (1 + 0.35 σ²)^(a / 2),                    a = groups / rows
 *
 * The first is v's conditional mean and sd under `GroupSummaries`, and is plain v = z for a group that tells
 * nothing. The second follows the ridge along which groups of single rows trade the spread against the weights.
 * A point is γ, then σ, then z group after group.
 */

import type { Target } from '../../mcmc/laplace';
import { createGroupedLikelihood } from '../../wasm/passes/grouped-likelihood';
import { weightCount, type LabelledRows } from '../../wasm/passes/linear-scores';
import { contrastsFor } from './contrasts';
import type { Grouping } from './grouping';
import { addPrior, priorPrecisions } from './priors';
import type { BayesLogisticSettings } from './settings';

/** Averaging a logistic curve over a normal spread σ flattens it by √(1 + this σ²) (Zeger and others, 1988). */
const ATTENUATION = 0.346;
const DIFFERENCE = 1e-5;
const SMALLEST_PRODUCT = 1e-100;

/**
 * A group's log-likelihood as roughly pull η − information η² / 2, in the score η of its mean row x̄. A poor
 * summary slows the sampler, and does not bias it.
 */
export interface GroupSummaries {
  /** Groups by weights of a vector, each starting with the intercept's 1. */
  means: Float64Array;
  /** Groups by contrasts. */
  information: Float64Array;
  pull: Float64Array;
}

export interface GroupedTarget extends Target {
  /** Of the point whose density was taken last. */
  last: { contrasts: Float64Array; weights: Float64Array; intercepts: Float64Array };
}

export function groupedTarget(
  rows: LabelledRows,
  { groups, count }: Grouping,
  { means, information, pull }: GroupSummaries,
  settings: BayesLogisticSettings,
  poll: () => void,
): GroupedTarget {
  const width = rows.matrix.columns + 1;
  const { size: fixed, toWeights, fromWeights } = contrastsFor(rows);
  const ofGroups = contrastsFor(rows, 1, count);
  const each = fixed / width;
  const precisions = priorPrecisions(rows.matrix, settings, poll);
  const likelihood = createGroupedLikelihood(rows, groups, count, poll);
  const [theta, thetaGradient] = [0, 1].map(() => new Float64Array(fixed));
  const [weights, weightGradient] = [0, 1].map(() => new Float64Array(weightCount(rows)));
  const [pulls, sds, effects, intercepts, slopes] = [0, 1, 2, 3, 4].map(() => new Float64Array(count * each));
  const power = count / groups.length;

  function density(point: Float64Array, gradient: Float64Array): number {
    const sigma = point[fixed];
    const flattening = 1 + ATTENUATION * sigma * sigma;
    const stretch = flattening ** (power / 2);
    for (let i = 0; i < fixed; i++) theta[i] = stretch * point[i];
    let value = fixed * Math.log(stretch) - Math.abs(sigma) / settings.groupScale;
    let jacobian = 1;
    for (let group = 0, at = 0; group < count; group++) {
      for (let c = 0; c < each; c++, at++) {
        let score = 0;
        for (let j = 0; j < width; j++) score += means[group * width + j] * theta[c * width + j];
        const sd = (sds[at] = 1 / Math.sqrt(1 + information[at] * sigma * sigma));
        pulls[at] = pull[at] - information[at] * score;
        const v = (effects[at] = sd * (sigma * sd * pulls[at] + point[fixed + 1 + at]));
        intercepts[at] = sigma * v;
        value -= (v * v) / 2;
        // Many groups share one logarithm.
        jacobian *= sd;
        if (jacobian > SMALLEST_PRODUCT) continue;
        value += Math.log(jacobian);
        jacobian = 1;
      }
    }
    value += Math.log(jacobian);
    toWeights(theta, weights);
    ofGroups.toWeights(intercepts, likelihood.offsets);
    value += likelihood.evaluate(weights, weightGradient);
    fromWeights(weightGradient, thetaGradient);
    ofGroups.fromWeights(likelihood.offsetGradient, slopes);
    value += addPrior(precisions, theta, thetaGradient);

    let bySigma = -Math.sign(sigma) / settings.groupScale;
    for (let group = 0, at = 0; group < count; group++) {
      for (let c = 0; c < each; c++, at++) {
        const variance = sds[at] * sds[at];
        const shrinking = information[at] * sigma * variance;
        const byEffect = sigma * slopes[at] - effects[at];
        const effectBySigma =
          pulls[at] * variance * (2 * variance - 1) - point[fixed + 1 + at] * sds[at] * shrinking;
        gradient[fixed + 1 + at] = byEffect * sds[at];
        bySigma += slopes[at] * effects[at] + byEffect * effectBySigma - shrinking;
        const byScore = byEffect * shrinking;
        for (let j = 0; j < width; j++) thetaGradient[c * width + j] -= byScore * means[group * width + j];
      }
    }
    let byLogStretch = fixed;
    for (let i = 0; i < fixed; i++) {
      gradient[i] = stretch * thetaGradient[i];
      byLogStretch += thetaGradient[i] * theta[i];
    }
    gradient[fixed] = bySigma + (byLogStretch * power * ATTENUATION * sigma) / flattening;
    return value;
  }

  /** By differences of the gradient. The density is concave in γ but not in σ, which is therefore kept apart. */
  function curvature(point: Float64Array): Float64Array {
    const dense = fixed + 1;
    const result = new Float64Array(dense * dense);
    const [here, there] = [0, 1].map(() => new Float64Array(point.length));
    const moved = point.slice();
    density(point, here);
    for (let i = 0; i < dense; i++) {
      const step = point[i] < 0 ? -DIFFERENCE : DIFFERENCE;
      moved[i] += step;
      density(moved, there);
      moved[i] = point[i];
      for (let j = i < fixed ? 0 : i; j <= i; j++) result[i * dense + j] = (here[j] - there[j]) / step;
    }
    result[dense * dense - 1] = Math.max(result[dense * dense - 1], settings.groupScale ** -2);
    return result;
  }

  return {
    size: fixed + 1 + count * each,
    density,
    curvature,
    curvatureCost: fixed + 2,
    last: { contrasts: theta, weights, intercepts: likelihood.offsets },
  };
}
