/**
 * Cluster-robust (sandwich) variances, corrected for few groups in the manner of Bell and McCaffrey (2002).
 *
 * For an estimate c'w with V = H⁻¹, let d = Vc. Group g has the gradient sᵧ and the curvature Hᵧ, and so
 *
 *   the influence e = d'sᵧ,   the information b = d'Hᵧd,   the leverage h = (Hᵧd)'V(Hᵧd) / b
 *
 * A group pulls the fit towards itself, so that e² is b (1 − h) on average where rows are independent. The variance
 * is Σ e² / (1 − h), and its degrees of freedom (Σ b)² / Σ b² × (1 − the mean leverage). For a comparison of two equal
 * sets of G groups those are G − 2, as in a t test on the groups' means.
 */

import { dot } from '../../numerics/algebra/vectors';
import { allPositions } from '../../numerics/arrays/positions';
import type { Uncertainty } from '../linear/coefficients';
import { Curvature } from '../linear/curvature';
import type { Penalized } from '../linear/penalized';
import { forEachRowAlong } from './directional-scores';

/** Multiplications for the leverages. Past it a group's share of the information stands for its leverage. */
const MOST_LEVERAGE_WORK = 2e9;
/** A group with more leverage decides the estimate alone, and its residual says nothing. */
const SOLE_LEVERAGE = 1 - 1e-6;

class Sums {
  variance = 0;
  information = 0;
  squaredInformation = 0;
  leverage = 0;

  add(influence: number, information: number, leverage: number): void {
    if (!(information > 0)) return;
    this.variance += leverage < SOLE_LEVERAGE ? influence ** 2 / (1 - leverage) : information;
    this.information += information;
    this.squaredInformation += information ** 2;
    this.leverage += information * leverage;
  }
}

export function clusterRobust(
  problem: Penalized,
  weights: Float64Array,
  curvature: Curvature,
  groups: Int32Array,
  combinations: Float64Array[],
): Uncertainty[] {
  const { outcomes, labels } = problem.rows;
  const directions = combinations.map((combination) => curvature.solve(combination));
  const plain = combinations.map((combination, at) => dot(combination, directions[at]));
  const count = directions.length;
  const roots =
    labels.length * outcomes * count * weights.length <= MOST_LEVERAGE_WORK ? curvature.inverseRoots() : [];

  const sums = directions.map(() => new Sums());
  const [influences, informations] = [new Float64Array(count), new Float64Array(count)];
  /** For each estimate, r'Hᵧd along each root r of V. */
  const pulls = directions.map(() => new Float64Array(roots.length));
  const endGroup = (): void =>
    sums.forEach((own, at) => {
      const leverage =
        roots.length > 0 ? dot(pulls[at], pulls[at]) / informations[at] : informations[at] / plain[at];
      own.add(influences[at], informations[at], leverage);
      influences[at] = informations[at] = 0;
      pulls[at].fill(0);
    });

  const order = allPositions(groups.length).sort((a, b) => groups[a] - groups[b] || a - b);
  let current = groups[order[0]];
  forEachRowAlong(problem, weights, [...directions, ...roots], order, ({ row, probabilities, slopes }) => {
    if (groups[row] !== current) endGroup();
    current = groups[row];
    for (let at = 0; at < count; at++) {
      const pull = pulls[at];
      influences[at] += slopes[at * outcomes + labels[row]];
      for (let k = 0; k < outcomes; k++) {
        const weighted = probabilities[k] * slopes[at * outcomes + k];
        informations[at] += weighted * slopes[at * outcomes + k];
        for (let root = 0; root < pull.length; root++)
          pull[root] += weighted * slopes[(count + root) * outcomes + k];
      }
    }
  });
  endGroup();

  return sums.map(({ variance, information, squaredInformation, leverage }, at) => ({
    // What the rows' information leaves of c'Vc is the penalty's part, which the groups do not change.
    se: Math.sqrt(variance + Math.max(0, plain[at] - information)),
    freedom: (information ** 2 / squaredInformation) * (1 - leverage / information),
  }));
}
