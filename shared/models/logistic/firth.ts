/**
 * Firth's method (1993; for more than two classes, Kosmidis and Firth, 2011) maximises
 *
 *   log-likelihood + ½ log det H
 *
 * where H is the log-likelihood's negated Hessian. The maximum is finite even where the classes are separable.
 * The second term adds to the gradient of class k's weights
 *
 *   ½ Σᵢ pᵢₖ (qᵢₖ − Σₗ pᵢₗ qᵢₗ) xᵢ,   qᵢₖ = g'H⁻¹g,   g = the gradient of log pᵢₖ
 */

import { dot } from '../../numerics/algebra/vectors';
import { lbfgs } from '../../numerics/optimize/lbfgs';
import { positionAt, type Search } from '../../numerics/optimize/line-search';
import type { Objective } from '../../numerics/optimize/objective';
import { readRow } from '../../wasm/matrix/design-matrix';
import { curvatureAt } from '../linear/curvature';
import { forEachRowAlong } from '../linear/directional-scores';
import type { Penalized } from '../linear/penalized';
import type { Work } from '../linear/work';

/** A fold needs only probabilities, for which a hundredth of a standard error is near enough. */
const TOLERANCES = { final: 1e-10, fold: 1e-4 };
const ROUND = 8;
const MOST_ROUNDS = 25;

/** Multiplications in one evaluation of the objective. */
export function firthWork({ pass, hessian, parameters }: Work): number {
  return hessian + (pass * parameters) / 2;
}

function firthObjective(problem: Penalized): Objective {
  const { matrix, outcomes, vectors } = problem.rows;
  const cells = new Float64Array(matrix.columns + 1).fill(1);
  const terms = cells.subarray(1);
  const spreads = new Float64Array(outcomes);
  return (weights, gradient) => {
    const logLikelihood = problem.objective(weights, gradient);
    const curvature = curvatureAt(problem, weights);
    forEachRowAlong(problem, weights, curvature.inverseRoots(), null, ({ row, probabilities, slopes }) => {
      spreads.fill(0);
      for (let start = 0; start < slopes.length; start += outcomes)
        for (let k = 0; k < outcomes; k++) spreads[k] += slopes[start + k] * slopes[start + k];
      const expected = dot(probabilities, spreads);
      readRow(matrix, row, terms);
      for (let k = 0; k < vectors; k++) {
        const pull = (probabilities[k] * (spreads[k] - expected)) / 2;
        for (let j = 0; j < cells.length; j++) gradient[k * cells.length + j] += pull * cells[j];
      }
    });
    return logLikelihood + curvature.logDeterminant() / 2;
  };
}

/** `problem` has no penalty. L-BFGS runs in short rounds, each preconditioned by H where it starts. */
export function findFirthOptimum(problem: Penalized, start: Float64Array, final: boolean): Search {
  const tolerance = final ? TOLERANCES.final : TOLERANCES.fold;
  const objective = firthObjective(problem);
  let search = { position: positionAt(objective, start), converged: false };
  for (let round = 0; round < MOST_ROUNDS && !search.converged; round++) {
    const curvature = curvatureAt(problem, search.position.point);
    search = lbfgs(objective, search.position, (gradient) => curvature.solve(gradient), tolerance, ROUND);
  }
  return search;
}
