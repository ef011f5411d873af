import { addScaled, dot } from '../../../numerics/algebra/vectors';
import { lbfgs } from '../../../numerics/optimize/lbfgs';
import { positionAt } from '../../../numerics/optimize/line-search';
import type { Objective } from '../../../numerics/optimize/objective';
import type { Coded } from '../../../preprocess/design/coded';
import type { CoefficientOptions } from '../../linear/coefficients';
import type { Penalized } from '../../linear/penalized';
import { levelCurvatures } from './scores';
import { LevelProblem } from './shrink';

/** In standard errors: so short a move that the objective is quadratic over it. */
const MOVE = 0.02;
const TOLERANCE = 1e-4 * MOVE ** 2;
const MOST_ITERATIONS = 500;

/**
 * Standard errors of the intercepts and slopes that allow for the levels, without a Hessian over all of them.
 * Adding t c'w to the objective moves its optimum by t H⁻¹c, which gives the variance c'H⁻¹c.
 */
export function slopeErrors(
  problem: Penalized,
  coded: Coded,
  weights: Float64Array,
  ridges: number[],
): CoefficientOptions['uncertainties'] {
  const levels = new LevelProblem(problem, coded);
  const curvatures = levelCurvatures(problem.rows, coded, weights, problem.poll);
  const { objective, precondition } = levels.at(ridges, curvatures);
  const top = positionAt(objective, weights);
  return (combinations) =>
    combinations.map((dense) => {
      const combination = new Float64Array(weights.length);
      dense.forEach((share, i) => (combination[levels.placeOf(i)] = share));
      const t = MOVE / Math.sqrt(dot(combination, precondition(combination)));
      // Taking off what is left of the gradient makes the start an exact optimum.
      const tilt = combination.map((share, i) => t * share - top.gradient[i]);
      const tilted: Objective = (point, gradient) => {
        const value = objective(point, gradient) + dot(tilt, point);
        addScaled(gradient, 1, tilt);
        return value;
      };
      const start = positionAt(tilted, weights);
      const { position } = lbfgs(tilted, start, precondition, TOLERANCE, MOST_ITERATIONS);
      // The gain is t² c'H⁻¹c / 2, and is more exact than the move.
      return { se: Math.sqrt(2 * (position.value - start.value)) / t };
    });
}
