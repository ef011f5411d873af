import { range } from 'd3-array';
import { addScaled } from '../../numerics/algebra/vectors';
import { lbfgs } from '../../numerics/optimize/lbfgs';
import { positionAt, type Search } from '../../numerics/optimize/line-search';
import type { Objective } from '../../numerics/optimize/objective';
import { createScorePass, weightCount } from '../../wasm/passes/linear-scores';
import { sumOverRows } from '../../wasm/passes/residuals';
import { softmaxProbabilities } from '../../wasm/passes/softmax';
import { Curvature, curvatureAt } from '../linear/curvature';
import type { Penalized } from '../linear/penalized';
import type { Work } from '../linear/work';
/**
 * Firth's method (1993; for more than two classes, Kosmidis and Firth, 2011) maximises
 *
 *   log-likelihood + ½ log det H
 *
 * where H is the log-likelihood's negated Hessian. The maximum is finite even where the classes are separable.
 * The second term adds to the gradient of class k's weights
 *
 *   ½ Σᵢ pᵢₖ (qᵢₖ − Σₗ pᵢₗ qᵢₗ) xᵢ,   qᵢₖ = Σₗ pᵢₗ dᵢₖₗ
 *
 * where dᵢₖₗ is the variance, under H⁻¹, of row i's score for k less its score for l.
 */

/** A fold needs only probabilities, for which a hundredth of a standard error is near enough. */
const TOLERANCES = { final: 1e-10, fold: 1e-4 };
const ROUND = 8;
const MOST_ROUNDS = 25;

/** Multiplications in one evaluation of the objective: a Hessian, and twice that for the variances. */
export function firthWork({ hessian }: Work): number {
  return 3 * hessian;
}

/** Writes ½ pₖ (qₖ − Σ p q) for each vector k, laid out as `sumOverRows` takes residuals. */
function writePulls(
  { rows, poll }: Penalized,
  weights: Float64Array,
  curvature: Curvature,
  pulls: Float64Array,
): void {
  const { matrix, outcomes, vectors } = rows;
  const width = matrix.columns + 1;
  const probabilities = softmaxProbabilities(rows, weights, range(outcomes), outcomes, poll);
  const spreads = new Float64Array(probabilities.length);
  const roots = curvature.contrastRoots();
  for (let a = 1, pair = 0; a < outcomes; a++) {
    for (let b = 0; b < a; b++) {
      createScorePass({ matrix, outcomes: width, vectors: width }, poll, (scores, first, count) => {
        for (let at = 0, row = first * outcomes; at < count * width; row += outcomes) {
          let variance = 0;
          for (const end = at + width; at < end; at++) variance += scores[at] * scores[at];
          spreads[row + a] += probabilities[row + b] * variance;
          spreads[row + b] += probabilities[row + a] * variance;
        }
      })(roots[pair++]);
    }
  }
  for (let row = 0, start = 0; row < matrix.rows; row++, start += outcomes) {
    let mean = 0;
    for (let at = start; at < start + outcomes; at++) mean += probabilities[at] * spreads[at];
    for (let k = 0; k < vectors; k++)
      pulls[k * matrix.rows + row] =
        ((rows.rowWeights?.[row] ?? 1) * probabilities[start + k] * (spreads[start + k] - mean)) / 2;
  }
}

export function firthObjective(problem: Penalized): Objective {
  const { rows } = problem;
  const pulls = new Float64Array(rows.vectors * rows.matrix.rows);
  const added = new Float64Array(weightCount(rows));
  return (weights, gradient) => {
    const logLikelihood = problem.objective(weights, gradient);
    const curvature = curvatureAt(problem, weights);
    writePulls(problem, weights, curvature, pulls);
    sumOverRows(rows, pulls, added);
    addScaled(gradient, 1, added);
    return logLikelihood + curvature.logDeterminant() / 2;
  };
}

/** `problem` has no penalty. L-BFGS runs in short rounds, each preconditioned by H where it starts. */
export function findFirthOptimum(
  problem: Penalized,
  start: Float64Array,
  final: boolean,
  objective: Objective = firthObjective(problem),
): Search {
  const tolerance = final ? TOLERANCES.final : TOLERANCES.fold;
  let search = { position: positionAt(objective, start), converged: false };
  for (let round = 0; round < MOST_ROUNDS && !search.converged; round++) {
    const curvature = curvatureAt(problem, search.position.point);
    search = lbfgs(objective, search.position, (gradient) => curvature.solve(gradient), tolerance, ROUND);
  }
  return search;
}
