import { dot } from '../../numerics/algebra/vectors';
import { positionAt } from '../../numerics/optimize/line-search';
import type { CodedDesign } from '../../preprocess/design/coded';
import { countGroups, renumberGroups } from '../../task/groups';
import { createLikelihood } from '../../wasm/passes/likelihood';
import { fileCoefficients, type CoefficientOptions } from '../linear/coefficients';
import { curvatureAt } from '../linear/curvature';
import { workOf } from '../linear/optimum';
import { penalize, type Penalized } from '../linear/penalized';
import { findSeparation } from '../linear/separation';
import { separationWarning } from '../linear/separation-warning';
import type { Description, FitContext, TrainingData } from '../model';
import { INTERCEPT, type Coefficients, type IntervalSource } from '../parts';
import { clusterRobust } from './cluster-robust';
import { AUTOMATIC, type LogisticModel, type LogisticSettings } from './estimator';
import { describeLevels } from './levels/describe';
import { surveyRobust } from './survey-robust';

/**
 * Where the likelihood has levelled off, the separated rows carry a weight of about 1e-10. An estimate that only they
 * bear on then has a variance of 1e10 / rows or more, on the standardised scale; a finite one has a few times 1 / rows.
 */
const UNBOUNDED_VARIANCE = 1e8;

/** The covariance of the estimates is the inverse of the objective's negated Hessian at the optimum. */
function uncertaintiesAt(
  problem: Penalized,
  { weights, estimator }: LogisticModel,
  groups: Int32Array | null,
  separable: boolean,
): CoefficientOptions['uncertainties'] {
  const curvature = curvatureAt(problem, weights);
  if (!separable && curvature.flatDirection()) return undefined;
  const variance = curvature.variances();
  return (combinations) => {
    const robust = problem.rows.rowWeights
      ? surveyRobust(problem, weights, curvature, { groups, firth: estimator === 'firth' }, combinations)
      : groups && clusterRobust(problem, weights, curvature, groups, combinations);
    return combinations.map((combination, at) => {
      const plain = variance(combination);
      const standardised = (plain * problem.rows.matrix.rows) / dot(combination, combination);
      return separable && standardised > UNBOUNDED_VARIANCE
        ? 'unbounded'
        : (robust?.[at] ?? { se: Math.sqrt(plain) });
    });
  };
}

export function describeLogistic(
  model: LogisticModel,
  data: TrainingData<CodedDesign>,
  settings: LogisticSettings,
  { poll }: Pick<FitContext, 'poll'>,
): Description & { parts: { coefficients: Coefficients } } {
  const { weights, estimator } = model;
  const l2 = settings.l2 ?? (estimator ? 0 : 1);
  const problem = penalize(data, { ...settings, l2 }, poll);
  if (data.coded) return describeLevels(model, data, data.coded, problem);
  const top = positionAt(createLikelihood(problem.rows, poll), weights);
  const separation = l2 === 0 && !estimator ? findSeparation(problem, top) : null;
  const { dense } = workOf(problem);
  // Under a tuned penalty the interval of a strong effect misses it about half the time, so there is none.
  const isTuned = estimator === 'tuned';
  const uncertainties =
    dense && !isTuned ? uncertaintiesAt(problem, model, data.groups, separation !== null) : undefined;
  const { rows, against } = fileCoefficients(model, data, {
    uncertainties,
    pValues: l2 === 0,
    againstFirst: l2 === 0 || estimator !== undefined,
  });
  const finite = !separation || rows.some(({ term, se }) => term !== INTERCEPT && se !== null);
  const source = (): IntervalSource => {
    if (!finite) return 'none-separation';
    if (!dense) return 'none-too-many-weights';
    if (!uncertainties) return isTuned ? 'none-tuned' : 'none-not-identified';
    if (l2 > 0) return 'penalized-wald';
    return estimator === 'firth' ? 'firth-wald' : 'wald';
  };
  const groups = finite && uncertainties && data.groups && countGroups(renumberGroups(data.groups));
  return {
    parts: {
      logLikelihood: top.value,
      ...(l2 === 0 && !data.weights && { aic: 2 * rows.length - 2 * top.value }),
      coefficients: {
        rows: finite ? rows : fileCoefficients(model, data, { againstFirst: true }).rows,
        against,
        finite,
        intervals: source(),
        ...(groups && { groups }),
        ...(data.weights && finite && uncertainties && { survey: true }),
      },
    },
    warnings: separation ? [{ ...separationWarning(separation, data), remedy: AUTOMATIC }] : [],
  };
}
