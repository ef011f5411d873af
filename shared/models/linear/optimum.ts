import { sum } from 'd3-array';
import { lbfgs, type Preconditioner } from '../../numerics/optimize/lbfgs';
import { positionAt, type Position, type Search } from '../../numerics/optimize/line-search';
import { newton } from '../../numerics/optimize/newton';
import { weightCount } from '../../wasm/passes/linear-scores';
import { curvatureAt } from './curvature';
import { isBinary } from './linear-model';
import type { Penalized } from './penalized';
import { diagonalPreconditioner, factorPreconditioner } from './preconditioner';
import { warmStart } from './warm-start';
import { workFor, type Work } from './work';

/** A search ends when the predicted gain of its next iteration is less than this. */
const TOLERANCE = 1e-10;
/** Or, with a penalty, less than this share of it, which on a million rows is a thousandth of a standard error. */
const RELATIVE_TOLERANCE = 1e-12;
/** Up to this many multiplications for a Hessian, Newton's method is used from the start. */
const CHEAP_HESSIAN = 2e6;
/** A log-likelihood above this leaves every row well on its own side: the separation is complete. */
const SEPARATED = -0.1;
/** A search that is provably within this share of the optimum is not checked by another round. */
const CERTAIN = 1e-8;
/** A search that is not yet certain goes on to this share of its tolerance, which is cheaper than new curvature. */
const OVERTIME = 1e-3;
/** A preconditioner's factors are always worth so many passes over the rows. */
const FACTOR_PASSES = 25;
const WARM_ROUND = 30;
const FIRST_ROUND = 8;
const LONGEST_ROUND = 500;
const MOST_ITERATIONS = 20_000;

export function workOf({ rows }: Penalized): Work {
  return workFor(rows.matrix.rows, rows.matrix.columns, rows.vectors);
}

/** Multiplications that `findOptimum` takes on typical data. */
export function optimumWork({ pass, hessian, factors }: Work): number {
  return hessian <= CHEAP_HESSIAN ? 10 * hessian : Math.min(40 * pass + 4 * factors, 200 * pass);
}

/** Cholesky factors where they cost no more than so many passes over the rows, and else the diagonal. */
export function affordablePreconditioner(
  problem: Penalized,
  weights: Float64Array,
  passes: number = FACTOR_PASSES,
): Preconditioner {
  const { factors, pass } = workOf(problem);
  return (factors <= passes * pass ? factorPreconditioner : diagonalPreconditioner)(problem, weights);
}

/** No slopes, and the intercepts that give each class its share. */
export function classShareWeights({ rows, penalties }: Pick<Penalized, 'rows' | 'penalties'>): Float64Array {
  const logs = rows.counts.map(Math.log);
  const base = isBinary(rows) ? logs[1] : sum(logs) / logs.length;
  const weights = new Float64Array(weightCount(rows));
  for (let vector = 0; vector < rows.vectors; vector++)
    weights[vector * penalties.length] = logs[vector] - base;
  return weights;
}

/**
 * Under complete separation L-BFGS crawls, and only the weights' size is left to change. If the odds
 * against each row's own class sum to s < 1, multiplying the weights by t leaves a sum of at most sᵗ.
 */
function levelOff({ objective }: Penalized, { point, value }: Position): Search {
  const stretch = Math.max(1, Math.log(TOLERANCE) / Math.log(Math.expm1(-value)));
  const stretched = point.map((weight) => weight * stretch);
  return { position: positionAt(objective, stretched), converged: true };
}

/** The curvature is at least the penalty λ (taken as 1 for an intercept), so at most Σ gradient² / 2λ is left to gain. */
function isCertain({ penalties }: Penalized, { value, gradient }: Position): boolean {
  const floor = (i: number): number => (i % penalties.length === 0 ? 1 : penalties[i % penalties.length]);
  return (
    gradient.reduce((total, slope, i) => total + slope ** 2 / floor(i) / 2, 0) < CERTAIN * Math.abs(value)
  );
}

function penalizedTolerance({ value }: Position): number {
  return Math.max(TOLERANCE, -RELATIVE_TOLERANCE * value);
}

/** A round from where a sample's fit ends. Null where there is none, or it does worse than no slopes at all. */
function warmSearch(problem: Penalized): Search | null {
  const { objective, rows } = problem;
  const warm = warmStart(problem, classShareWeights(problem));
  if (!warm) return null;
  const start = positionAt(objective, warm.point);
  if (!(start.value > sum(rows.counts, (count) => count * Math.log(count / rows.matrix.rows)))) return null;
  const tolerance = (position: Position): number =>
    penalizedTolerance(position) * (isCertain(problem, position) ? 1 : OVERTIME);
  return lbfgs(objective, start, warm.precondition, tolerance, WARM_ROUND);
}

/** Newton's method, for a problem that is allowed a whole Hessian. */
export function newtonFrom(problem: Penalized, start: Position): Search {
  const step = ({ point, gradient }: Position): Float64Array => curvatureAt(problem, point).solve(gradient);
  return newton(problem.objective, start, step, TOLERANCE);
}

/**
 * The maximum of the objective; where classes are separable, the place where it levels off.
 *
 * Past small problems this is L-BFGS in ever longer rounds, each preconditioned by the curvature where it
 * starts. A costlier tool (factors, then Newton's method) is taken up once as much has been spent without it.
 * With a penalty and many rows, a fit to a sample gives the first round its start and its curvature.
 */
export function findOptimum(problem: Penalized, progress: (share: number) => void = () => {}): Search {
  const work = workOf(problem);
  let passes = 0;
  const objective: typeof problem.objective = (weights, gradient) => {
    progress(1 - Math.exp((-passes++ * work.pass) / optimumWork(work)));
    return problem.objective(weights, gradient);
  };
  const coldStart = (): Position => positionAt(objective, classShareWeights(problem));
  if (work.hessian <= CHEAP_HESSIAN) return newtonFrom(problem, coldStart());

  const unpenalized = problem.penalties.every((penalty) => penalty === 0);
  const warm = unpenalized ? null : warmSearch({ ...problem, objective });
  if (warm?.converged && isCertain(problem, warm.position)) return warm;
  let position = warm?.position ?? coldStart();
  let round = FIRST_ROUND;
  while (passes < MOST_ITERATIONS) {
    if (passes * work.pass > Math.max(5 * work.hessian, 60 * work.pass)) break;
    const precondition = affordablePreconditioner(problem, position.point, Math.max(passes, FACTOR_PASSES));
    const tolerance = unpenalized ? TOLERANCE : penalizedTolerance(position);
    const search = lbfgs(objective, position, precondition, tolerance, round);
    // An outdated preconditioner can understate the gain left, so convergence needs the bound, or a round with no move.
    if (search.converged && (search.position === position || isCertain(problem, search.position)))
      return search;
    if (search.position === position) break;
    position = search.position;
    // A row of little weight can be on the wrong side at little cost.
    if (unpenalized && !problem.rows.rowWeights && position.value > SEPARATED)
      return levelOff(problem, position);
    round = Math.min(2 * round, LONGEST_ROUND);
  }
  return work.dense ? newtonFrom({ ...problem, objective }, position) : { position, converged: false };
}
