/**
 * Each category's level effects u have a ridge penalty λ of their own: a normal prior of variance 1 / λ.
 * Fits alternate with Schall's (1991) update for that variance,
 *
 *   λ = Σ h / (h + λ)  /  Σ u²
 *
 * over the category's levels, where h is the curvature along one effect. The numerator counts the effects that the
 * rows determine. So a category that tells nothing is shrunk away, and a rare level more than a common one.
 */

import { lbfgs, LBFGS_MEMORY, type Preconditioner } from '../../../numerics/optimize/lbfgs';
import { positionAt, type Search } from '../../../numerics/optimize/line-search';
import type { Objective } from '../../../numerics/optimize/objective';
import { clamp } from '../../../numerics/scalars/clamp';
import type { Coded } from '../../../preprocess/design/coded';
import { withoutCoded, type ProblemSize } from '../../../task/size';
import { costOf, EXPONENTIAL, UNVECTORISED } from '../../cost';
import { affordablePreconditioner, classShareWeights } from '../../linear/optimum';
import { applyPenalties, type Penalized } from '../../linear/penalized';
import { center } from '../../linear/preconditioner';
import type { Cost } from '../../model';
import { createCodedLikelihood, levelCurvatures } from './scores';

const PENALTY = { first: 4, least: 0.01, most: 1e6 };
const MOST_ROUNDS = 10;
/** The rounds end once no category's count of determined effects moves by this share of its levels. */
const SETTLED = 0.01;
/** Gains for each row. A round needs only the effects' spread. */
const TOLERANCE = { round: 1e-5, last: 1e-9 };
const MOST_ITERATIONS = 1000;
const TYPICAL_PASSES = 35;

/** The dense problem, with coded levels beside it. */
export class LevelProblem {
  /** The intercept and the slopes, which come first in each vector. */
  private readonly dense: number;
  private readonly width: number;
  private readonly shares: Float64Array;
  private readonly divideDense: Preconditioner;
  private readonly likelihood: Objective;

  constructor(
    private readonly problem: Penalized,
    private readonly coded: Coded,
  ) {
    this.dense = problem.penalties.length;
    this.width = this.dense + coded.levels;
    this.shares = Float64Array.from(coded.codings.flatMap(({ shares }) => [...shares]));
    this.likelihood = createCodedLikelihood(problem.rows, coded, problem.poll);
    this.divideDense = affordablePreconditioner(problem, classShareWeights(problem), 100);
  }

  start(): Float64Array {
    const weights = new Float64Array(this.problem.rows.vectors * this.width);
    classShareWeights(this.problem).forEach((weight, i) => (weights[this.placeOf(i)] = weight));
    return weights;
  }

  /** `ridges` has a penalty for each category. */
  at(ridges: number[], curvatures: Float64Array): { objective: Objective; precondition: Preconditioner } {
    const penalties = new Float64Array(this.width);
    penalties.set(this.problem.penalties);
    let first = this.dense;
    this.coded.codings.forEach(({ groups }, at) =>
      penalties.fill(ridges[at], first, (first += groups.length)),
    );
    const objective: Objective = (weights, gradient) =>
      this.likelihood(weights, gradient) - applyPenalties(penalties, weights, gradient);
    const diagonal = curvatures.map((curvature, level) => curvature + penalties[this.dense + level]);
    return { objective, precondition: (gradient) => this.divide(gradient, diagonal) };
  }

  search(start: Float64Array, ridges: number[], curvatures: Float64Array, tolerance: number): Search {
    const { objective, precondition } = this.at(ridges, curvatures);
    const enough = tolerance * this.problem.rows.matrix.rows;
    return lbfgs(objective, positionAt(objective, start), precondition, enough, MOST_ITERATIONS);
  }

  /** Schall's update, and how far it moves the share of determined effects. */
  update(
    weights: Float64Array,
    ridges: number[],
    curvatures: Float64Array,
  ): { updated: number[]; moved: number } {
    const free = Math.max(1, this.problem.rows.vectors - 1);
    let [first, moved] = [0, 0];
    const updated = this.coded.codings.map(({ groups: { length } }, at) => {
      const own = curvatures.subarray(first, first + length);
      const determined = (ridge: number): number => own.reduce((total, h) => total + h / (h + ridge), 0);
      let squares = 0;
      for (let start = this.dense + first; start < weights.length; start += this.width)
        for (let i = start; i < start + length; i++) squares += weights[i] * weights[i];
      first += length;
      const before = determined(ridges[at]);
      const wanted = squares > 0 ? (free * before) / squares : PENALTY.most;
      const ridge = clamp(wanted, PENALTY.least, PENALTY.most);
      moved = Math.max(moved, Math.abs(determined(ridge) - before) / length);
      return ridge;
    });
    return { updated, moved };
  }

  /** Where a weight of the dense problem lies among all the weights. */
  placeOf(denseIndex: number): number {
    return Math.floor(denseIndex / this.dense) * this.width + (denseIndex % this.dense);
  }

  /** Treats each level's indicator as centred on its share, which keeps the effects clear of the intercept. */
  private divide(gradient: Float64Array, diagonal: Float64Array): Float64Array {
    const { dense, width, shares } = this;
    const { vectors } = this.problem.rows;
    const step = new Float64Array(gradient.length);
    const slopes = new Float64Array(vectors * dense).map((_, i) => gradient[this.placeOf(i)]);
    this.divideDense(slopes).forEach((value, i) => (step[this.placeOf(i)] = value));
    for (let start = 0; start < step.length; start += width) {
      for (let level = 0; level < shares.length; level++) {
        const at = start + dense + level;
        step[at] = (gradient[at] - shares[level] * gradient[start]) / diagonal[level];
        step[start] -= shares[level] * step[at];
      }
    }
    if (vectors > 1) center(step, width);
    return step;
  }
}

/** The optimum, and the penalty that each category came to. */
export function shrinkLevels(
  problem: Penalized,
  coded: Coded,
  progress: (share: number) => void,
): Search & { ridges: number[] } {
  const { rows, poll } = problem;
  const levels = new LevelProblem(problem, coded);
  let weights = levels.start();
  let ridges = coded.codings.map(() => PENALTY.first);
  let curvatures = levelCurvatures(rows, coded, weights, poll);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    progress(round / (MOST_ROUNDS + 2));
    weights = levels.search(weights, ridges, curvatures, TOLERANCE.round).position.point;
    curvatures = levelCurvatures(rows, coded, weights, poll);
    const { updated, moved } = levels.update(weights, ridges, curvatures);
    ridges = updated;
    if (moved < SETTLED) break;
  }
  return { ...levels.search(weights, ridges, curvatures, TOLERANCE.last), ridges };
}

export function shrinkingCost(size: ProblemSize): Cost {
  const { rows, terms, classes } = withoutCoded(size);
  const { features = 0, levels = 0 } = size.coded ?? {};
  const vectors = classes === 2 ? 1 : classes;
  const parameters = vectors * (1 + terms + levels);
  const pass = rows * vectors * (4 * (terms + features) + 2 * EXPONENTIAL) + 4 * LBFGS_MEMORY * parameters;
  return costOf(TYPICAL_PASSES * UNVECTORISED * pass, 8 * (3 * LBFGS_MEMORY + 10) * parameters);
}
