import { positionAt } from '../../numerics/optimize/line-search';
import { createLikelihood } from '../../wasm/passes/likelihood';
import { fileCoefficients, type CoefficientOptions } from '../linear/coefficients';
import { curvatureAt } from '../linear/curvature';
import type { LinearModel } from '../linear/linear-model';
import { workOf } from '../linear/optimum';
import { penalize, type Penalized, type PenaltySettings } from '../linear/penalized';
import { findSeparation } from '../linear/separation';
import { separationWarning } from '../linear/separation-warning';
import type { Description, FitContext, TrainingData } from '../model';
import type { IntervalSource } from '../parts';

type Uncertainty = CoefficientOptions & { intervals: IntervalSource };

/** The covariance of the estimates is the inverse of the objective's negated Hessian at the optimum. */
function uncertainty(problem: Penalized, weights: Float64Array, l2: number): Uncertainty {
  if (!workOf(problem).dense) return { intervals: 'none-too-many-weights' };
  const curvature = curvatureAt(problem, weights);
  if (curvature.flatDirection()) return { intervals: 'none-not-identified' };
  return {
    variance: curvature.variances(),
    pValues: l2 === 0,
    intervals: l2 === 0 ? 'wald' : 'penalized-wald',
  };
}

export function describeLogistic(
  model: LinearModel,
  data: TrainingData,
  settings: PenaltySettings,
  { poll }: FitContext,
): Description {
  const problem = penalize(data, settings, poll);
  const unpenalized = settings.l2 === 0;
  const top = positionAt(createLikelihood(problem.rows, poll), model.weights);
  const separation = unpenalized ? findSeparation(problem, top) : null;
  const { intervals, ...options }: Uncertainty = separation
    ? { intervals: 'none-separation' }
    : uncertainty(problem, model.weights, settings.l2);
  const coefficients = fileCoefficients(model, data, { ...options, againstFirst: unpenalized });
  return {
    parts: {
      logLikelihood: top.value,
      ...(unpenalized && { aic: 2 * coefficients.rows.length - 2 * top.value }),
      coefficients: { ...coefficients, finite: !separation, intervals },
    },
    warnings: separation ? [separationWarning(separation, data)] : [],
  };
}
