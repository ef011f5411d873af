import { formatCount } from '../../core/format';
import { LIMITS } from '../../core/limits';
import { Problem } from '../../core/problem';
import { CRITERIA_DRAWS, CRITERIA_ROWS } from '../../mcmc/criteria';
import { checkDrawsFit, iterationsOf, runFor } from '../../mcmc/settings';
import type { ProblemSize } from '../../task/size';
import { COMPILING_SECONDS, SECONDS_A_MULTIPLICATION, UNVECTORISED } from '../cost';
import { workForSize } from '../linear/work';
import type { Cost } from '../model';
import { START_ROUNDS } from './grouped-start';
import { FOLD_RUN, type BayesLogisticSettings } from './settings';

const NEWTON_ITERATIONS = 10;
/** Diagnosing one draw of one parameter, and smoothing one draw of one row, in multiplications. */
const DIAGNOSING = 300;
const SMOOTHING = 80;
/** A leapfrog step's own bookkeeping. */
const LEAPFROG = 1000;
const LEAPFROG_A_WEIGHT = 30;
/** And that of each group's intercept. */
const INTERCEPT = 60;

/**
 * Leapfrog steps an iteration, fitted to the example tables. Many weights with few rows for each make the
 * classes separable, and the posterior far from normal.
 */
function typicalLeapfrogs(rows: number, parameters: number): number {
  const crowding = Math.min(1, (3 * parameters) / rows);
  return 3 * parameters ** 0.25 * (1 + crowding * Math.min(2.5, parameters / 10));
}

export function estimateCost(size: ProblemSize, settings: BayesLogisticSettings): Cost {
  const { parameters, dense, pass, hessian } = workForSize(size);
  if (!dense) {
    throw new Problem(
      'too-large',
      `Bayesian logistic regression takes at most ${formatCount(LIMITS.denseParameters)} weights, and this task has ${formatCount(parameters)}. Choose fewer features or classes, or use logistic regression with a penalty.`,
    );
  }
  checkDrawsFit(settings, parameters);
  const vectors = parameters / (size.terms + 1);
  const groups = settings.groupScale > 0 && size.groups && size.groups < size.rows ? size.groups : 0;
  const intercepts = groups * vectors;
  // With groups, half of a pass is outside the kernels, and each group's mean row is scored too.
  const density = groups
    ? UNVECTORISED * (pass / 2 + 2 * groups * parameters + INTERCEPT * intercepts)
    : pass;
  const leapfrogs = Math.max(
    typicalLeapfrogs(size.rows, parameters),
    groups ? 20 + 4 * intercepts ** 0.25 : 0,
  );
  const iteration =
    leapfrogs * (density + parameters ** 2 + UNVECTORISED * (LEAPFROG + LEAPFROG_A_WEIGHT * parameters));
  const starting = NEWTON_ITERATIONS * (hessian + (groups ? START_ROUNDS * parameters * density : 0));
  const sampling = (final: boolean): number =>
    starting + iterationsOf(runFor(settings, final, FOLD_RUN)) * iteration;
  const kept = settings.chains * settings.draws;
  const rowDraws = Math.min(size.rows, CRITERIA_ROWS) * Math.min(kept, CRITERIA_DRAWS);
  const describing = DIAGNOSING * kept * parameters + rowDraws * (SMOOTHING + parameters);
  return {
    seconds: COMPILING_SECONDS + SECONDS_A_MULTIPLICATION * (sampling(true) + UNVECTORISED * describing),
    foldSeconds: SECONDS_A_MULTIPLICATION * sampling(false),
  };
}
