import type { Target } from '../../mcmc/laplace';
import { identityFrame } from '../../wasm/matrix/frame';
import { likelihoodCurvature } from '../../wasm/passes/hessian';
import { createLikelihood } from '../../wasm/passes/likelihood';
import { weightCount, type LabelledRows } from '../../wasm/passes/linear-scores';
import { workFor } from '../linear/work';
import { contrastCurvature, contrastsFor } from './contrasts';
import { addPrior, priorPrecisions } from './priors';
import type { Priors } from './settings';

/** What a curvature's set-up costs, in evaluations of the density; it matters on small tables. */
const CURVATURE_OVERHEAD = 4;

/**
 * The log posterior density of the contrasts θ, up to a constant:
 *
 *   Σᵢ log p(yᵢ | xᵢ, Qθ) − ½ Σⱼ (θⱼ / sⱼ)²
 *
 * where p is the softmax of `linear/penalized.ts`, Q maps contrasts to weights, and sⱼ is the prior's scale for
 * an intercept or a slope. Its negated Hessian is Q'HQ + diag(1 / s²), where H is the log-likelihood's.
 */
export function posteriorTarget(rows: LabelledRows, priors: Priors, poll: () => void): Target {
  const { matrix, vectors } = rows;
  const contrasts = contrastsFor(rows);
  const { size } = contrasts;
  const precisions = priorPrecisions(matrix, priors, poll);
  const likelihood = createLikelihood(rows, poll);
  const weights = new Float64Array(weightCount(rows));
  const weightGradient = new Float64Array(weights.length);
  const frame = identityFrame(matrix.columns);
  const work = workFor(matrix.rows, matrix.columns, vectors);
  return {
    size,
    curvatureCost: CURVATURE_OVERHEAD + work.hessian / (work.pass + size * size),
    density(point, gradient) {
      contrasts.toWeights(point, weights);
      const value = likelihood(weights, weightGradient);
      contrasts.fromWeights(weightGradient, gradient);
      return value + addPrior(precisions, point, gradient);
    },
    curvature(point) {
      contrasts.toWeights(point, weights);
      const overWeights = likelihoodCurvature(rows, frame, weights, poll);
      const curvature = contrastCurvature(contrasts, overWeights, weights.length, poll);
      for (let i = 0; i < size; i++) curvature[i * size + i] += precisions[i % precisions.length];
      return curvature;
    },
  };
}
