import { cumsum, sum } from 'd3-array';
import { dampedCholesky, inverseColumns, solved, type Cholesky } from '../../numerics/algebra/cholesky';
import { dot } from '../../numerics/algebra/vectors';
import { positionAt } from '../../numerics/optimize/line-search';
import { newton } from '../../numerics/optimize/newton';
import type { Objective } from '../../numerics/optimize/objective';
import { information, logLikelihood, type OrderedRows } from './likelihood';

const TOLERANCE = 1e-10;
const DAMPING = 1e-12;
/** Where the likelihood has levelled off, a slope that only separated rows bear on has a variance of 1e10 / rows or more. */
const UNBOUNDED_VARIANCE = 1e8;

/** The objective's negated Hessian, whose inverse is the covariance of the estimates. */
export function curvatureAt(rows: OrderedRows, point: Float64Array, l2: number): Cholesky {
  const ridge = point.map((_, at) => DAMPING + (at < rows.cuts ? 0 : l2));
  return dampedCholesky(information(rows, point), ridge, rows.poll);
}

/** No slopes, and the cut-points that give each outcome its share. */
function startOf({ matrix, outcomes, cuts, weights }: OrderedRows): Float64Array {
  const totals = new Float64Array(cuts + 1);
  outcomes.forEach((outcome, row) => (totals[outcome] += weights ? weights[row] : 1));
  const [whole, start] = [sum(totals), new Float64Array(cuts + matrix.columns)];
  start.set(cumsum(totals.subarray(0, cuts)).map((below) => Math.log(below / (whole - below))));
  return start;
}

/** Maximises the log-likelihood less `l2` times half the squared slopes. `finite` is false where it has no top. */
export function maximise(rows: OrderedRows, l2: number): { point: Float64Array; finite: boolean } {
  const objective: Objective = (point, gradient) => {
    let value = logLikelihood(rows, point, gradient);
    for (let at = rows.cuts; at < point.length; at++) {
      value -= (l2 * point[at] ** 2) / 2;
      gradient[at] -= l2 * point[at];
    }
    return value;
  };
  const { position, converged } = newton(
    objective,
    positionAt(objective, startOf(rows)),
    ({ point, gradient }) => solved(curvatureAt(rows, point, l2), gradient),
    TOLERANCE,
  );
  const { point } = position;
  const columns = inverseColumns(curvatureAt(rows, point, l2), rows.poll);
  const isBounded = (column: Float64Array): boolean =>
    dot(column, column) * rows.outcomes.length < UNBOUNDED_VARIANCE;
  return { point, finite: converged && columns.every(isBounded) };
}
