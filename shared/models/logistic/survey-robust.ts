/**
 * Variances under survey weights, by linearisation (Binder, 1983), as R's `svyglm` has them.
 *
 * For an estimate c'w let d = H⁻¹c. Unit g, which is a group or else a row, has the weighted gradient sᵧ and the
 * influence eᵧ = d'sᵧ. Over G units the variance is G / (G − 1) Σ (eᵧ − ē)², with G − p degrees of freedom for p weights.
 */

import { dot } from '../../numerics/algebra/vectors';
import { allPositions } from '../../numerics/arrays/positions';
import type { Uncertainty } from '../linear/coefficients';
import type { Curvature } from '../linear/curvature';
import type { Penalized } from '../linear/penalized';
import { forEachRowAlong } from './directional-scores';

/** Below this share of c'H⁻¹c, an estimate rests on one unit, whose residual says nothing. */
const LEAST_SHARE = 1e-8;

/** The rows that a term separates leave next to no residuals, so a `firth` fit's variance is at least c'H⁻¹c. */
export function surveyRobust(
  problem: Penalized,
  weights: Float64Array,
  curvature: Curvature,
  { groups, firth }: { groups: Int32Array | null; firth: boolean },
  combinations: Float64Array[],
): Uncertainty[] {
  const { outcomes, labels, rowWeights } = problem.rows;
  const directions = combinations.map((combination) => curvature.solve(combination));
  const [influences, sums, squares] = [0, 1, 2].map(() => new Float64Array(directions.length));
  const unitOf = (row: number): number => (groups ? groups[row] : row);
  const order = allPositions(labels.length).sort((a, b) => unitOf(a) - unitOf(b));
  let [units, visited] = [0, 0];
  forEachRowAlong(problem, weights, directions, order, ({ row, slopes }) => {
    for (let at = 0; at < influences.length; at++)
      influences[at] += (rowWeights?.[row] ?? 1) * slopes[at * outcomes + labels[row]];
    if (++visited < order.length && unitOf(order[visited]) === unitOf(row)) return;
    influences.forEach((influence, at) => {
      sums[at] += influence;
      squares[at] += influence ** 2;
    });
    influences.fill(0);
    units++;
  });

  const { penalties } = problem;
  const freedom = Math.max(1, units - penalties.length * (outcomes - 1));
  return directions.map((direction, at) => {
    const plain = dot(combinations[at], direction);
    const sampling = ((squares[at] - sums[at] ** 2 / units) * units) / (units - 1);
    // The penalty's part of c'H⁻¹c, which the design does not change.
    const shrinking = direction.reduce(
      (sum, step, i) => sum + penalties[i % penalties.length] * step ** 2,
      0,
    );
    const variance = Math.max(sampling + shrinking, firth ? plain : 0);
    return { se: variance > LEAST_SHARE * plain ? Math.sqrt(variance) : NaN, freedom };
  });
}
