import { minIndex } from 'd3-array';
import { lbfgs } from '../../numerics/optimize/lbfgs';
import { positionAt } from '../../numerics/optimize/line-search';
import { costOf } from '../cost';
import { linearModel } from '../linear/linear-model';
import { findOptimum, optimumWork, workOf } from '../linear/optimum';
import { penalize, type Penalized, type PenaltySettings } from '../linear/penalized';
import { diagonalPreconditioner, factorPreconditioner } from '../linear/preconditioner';
import { workForSize } from '../linear/work';
import { innerFolds, innerPlan } from './inner-folds';
import type { Tuner } from './tunable';

/** Strongest first: each fit starts where the last one ended, and the stronger wins a tie. */
const PENALTIES = [1e5, 3e4, 1e4, 3000, 1000, 300, 100, 30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001];
/** Of the summed objective. The curve needs far fewer digits than the coefficients do. */
const TOLERANCE = 1e-6;
const MOST_ITERATIONS = 200;

function optimumNear(problem: Penalized, start: Float64Array): Float64Array {
  const { factors, pass } = workOf(problem);
  const precondition = (factors <= 25 * pass ? factorPreconditioner : diagonalPreconditioner)(problem, start);
  const from = positionAt(problem.objective, start);
  return lbfgs(problem.objective, from, precondition, TOLERANCE, MOST_ITERATIONS).position.point;
}

export const PENALTY_TUNER: Tuner<PenaltySettings> = {
  keys: ['l2'],
  help: 'Chooses the penalty that predicts best in folds of the training rows.',
  costliest: { l2: Math.min(...PENALTIES) },

  estimate(whole) {
    const { folds, size, bytes } = innerPlan(whole);
    const work = workForSize(size);
    return costOf(folds * (optimumWork(work) + PENALTIES.length * 20 * work.pass), work.bytes + bytes);
  },

  choose(data, { standardize }, context) {
    const folds = innerFolds(data, context);
    const losses = PENALTIES.map(() => 0);
    folds.forEach(({ training, loss, release }, fold) => {
      let weights: Float64Array | null = null;
      PENALTIES.forEach((l2, at) => {
        context.progress((fold + at / PENALTIES.length) / folds.length);
        const problem = penalize(training, { l2, standardize }, context.poll);
        weights = weights ? optimumNear(problem, weights) : findOptimum(problem).position.point;
        losses[at] += loss(linearModel(training, problem.rows, weights));
      });
      release();
    });
    const best = minIndex(losses);
    return {
      chosen: { l2: PENALTIES[best] },
      loss: losses[best],
      folds: folds.length,
      setting: 'l2',
      curves: [{ stepSize: null, values: PENALTIES.toReversed(), losses: losses.toReversed() }],
    };
  },
};
