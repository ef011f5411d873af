import { dampedCholesky, solved, type Cholesky } from '../numerics/algebra/cholesky';
import { positionAt, type Position } from '../numerics/optimize/line-search';
import { newton } from '../numerics/optimize/newton';
import type { Objective } from '../numerics/optimize/objective';

/** A posterior that is log-concave, or nearly so. */
export interface Target {
  size: number;
  /** The log density, up to a constant. */
  density: Objective;
  /**
   * Its negated Hessian; only the lower triangle is read. It may cover the leading coordinates alone, where the
   * others are about standard normal.
   */
  curvature: (point: Float64Array) => Float64Array;
  /** How many evaluations of the density one of the curvature costs. */
  curvatureCost: number;
}

/** The normal approximation at the mode. */
export interface Laplace {
  mode: Float64Array;
  factor: Cholesky;
}

/** The mode is only a start, so it need not be exact. */
const TOLERANCE = 0.01;
/** Just above the rounding in a Hessian's sums, as a share of its diagonal. */
const ROUNDING_RIDGE = 1e-12;

export function factorCurvature(curvature: Float64Array, size: number, poll: () => void): Cholesky {
  const ridge = Float64Array.from({ length: size }, (_, i) => ROUNDING_RIDGE * curvature[i * size + i]);
  return dampedCholesky(curvature, ridge, poll);
}

export function laplaceApproximation({ size, density, curvature }: Target, poll: () => void): Laplace {
  const step = ({ point, gradient }: Position): Float64Array =>
    solved(factorCurvature(curvature(point), size, poll), gradient);
  const mode = newton(density, positionAt(density, new Float64Array(size)), step, TOLERANCE).position.point;
  return { mode, factor: factorCurvature(curvature(mode), size, poll) };
}
