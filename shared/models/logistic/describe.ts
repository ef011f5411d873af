import { formatCount } from '../../core/format';
import { LIMITS } from '../../core/limits';
import { createLikelihood } from '../../wasm/passes/likelihood';
import { positionAt } from '../../numerics/optimize/line-search';
import { fileCoefficients, type CoefficientOptions } from '../linear/coefficients';
import { curvatureAt } from '../linear/curvature';
import type { LinearModel } from '../linear/linear-model';
import { workOf } from '../linear/optimum';
import { penalize, type Penalized, type PenaltySettings } from '../linear/penalized';
import { findSeparation } from '../linear/separation';
import { SEPARATION_CAPTION, separationWarning } from '../linear/separation-warning';
import type { Description, FitContext, TrainingData } from '../model';

type Uncertainty = CoefficientOptions & { caption: string };

function uncertainty(problem: Penalized, weights: Float64Array, l2: number): Uncertainty {
  if (!workOf(problem).dense) {
    return {
      caption: `Intervals are not computed for more than ${formatCount(LIMITS.denseParameters)} weights.`,
    };
  }
  const curvature = curvatureAt(problem, weights);
  if (curvature.flatDirection()) {
    return {
      caption: 'There are no intervals, because the data leave some combination of the weights open.',
    };
  }
  const variance = curvature.variances();
  if (l2 === 0) return { variance, pValues: true, caption: '95% Wald intervals, and two-sided p-values.' };
  return {
    variance,
    caption:
      'Approximate 95% intervals, from the curvature at the optimum. The penalty pulls the estimates towards zero, so there are no p-values.',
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
  const { caption, ...options } = separation
    ? { caption: SEPARATION_CAPTION }
    : uncertainty(problem, model.weights, settings.l2);
  const coefficients = fileCoefficients(model, data, { ...options, againstFirst: unpenalized });
  return {
    parts: {
      logLikelihood: top.value,
      ...(unpenalized && { aic: 2 * coefficients.rows.length - 2 * top.value }),
      coefficients: { ...coefficients, finite: !separation, caption },
    },
    warnings: separation ? [separationWarning(separation, data)] : [],
  };
}
