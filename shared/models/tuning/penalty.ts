import { minIndex, sum } from 'd3-array';
import { lbfgs } from '../../numerics/optimize/lbfgs';
import { positionAt } from '../../numerics/optimize/line-search';
import { costOf } from '../cost';
import { linearModel } from '../linear/linear-model';
import { findOptimum, optimumWork, workOf } from '../linear/optimum';
import { penalize, type Penalized } from '../linear/penalized';
import { diagonalPreconditioner, factorPreconditioner } from '../linear/preconditioner';
import { workForSize } from '../linear/work';
import type { FitContext, TrainingData } from '../model';
import type { Tuning } from '../parts';
import { innerFolds, innerPlan } from './inner-folds';
import type { Tuner } from './tunable';

/** Strongest first: each fit starts where the last one ended, and the stronger wins a tie. */
const PENALTIES = [1e5, 3e4, 1e4, 3000, 1000, 300, 100, 30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001];
/** Of the summed objective. The curve needs far fewer digits than the coefficients do. */
const TOLERANCE = 1e-6;
const MOST_ITERATIONS = 200;
/** The loss is clearly rising so many penalties past its lowest, and this share above it. */
const PATIENCE = 2;
const CLEAR_RISE = 0.002;

function optimumNear(problem: Penalized, start: Float64Array): Float64Array {
  const { factors, pass } = workOf(problem);
  const precondition = (factors <= 25 * pass ? factorPreconditioner : diagonalPreconditioner)(problem, start);
  const from = positionAt(problem.objective, start);
  return lbfgs(problem.objective, from, precondition, TOLERANCE, MOST_ITERATIONS).position.point;
}

/**
 * On a few separable rows the weakest penalty often wins by luck, and then fails on new rows. So an automatic choice
 * gives a penalty below 1 the half-normal prior −½ (ln l2 / 2)², which many rows outweigh.
 */
export function priorLoss(l2: number, rows: number): number {
  return (Math.min(0, Math.log(l2)) / 2) ** 2 / 2 / rows;
}

/** `losses` are those of the first penalties of `path`, which runs from the strongest down. */
export function penaltyTuning(path: number[], losses: number[], best: number, folds: number): Tuning {
  const curve = {
    stepSize: null,
    values: path.slice(0, losses.length).reverse(),
    losses: losses.toReversed(),
  };
  return { chosen: { l2: path[best] }, loss: losses[best], folds, setting: 'l2', curves: [curve] };
}

/** An `automatic` choice also passes over the weaker penalties, which are slow, once the loss is clearly rising. */
export function choosePenalty(
  data: TrainingData,
  standardize: boolean,
  context: FitContext,
  automatic: boolean,
): Tuning {
  const folds = innerFolds(data, context);
  const weights = folds.map((): Float64Array | null => null);
  const losses: number[] = [];
  for (const l2 of PENALTIES) {
    const loss = sum(folds, ({ training, loss }, fold) => {
      context.progress((losses.length + fold / folds.length) / PENALTIES.length);
      const problem = penalize(training, { l2, standardize }, context.poll);
      const start = weights[fold];
      const found = (weights[fold] = start
        ? optimumNear(problem, start)
        : findOptimum(problem).position.point);
      return loss(linearModel(training, problem.rows, found));
    });
    losses.push(loss);
    const best = minIndex(losses);
    if (automatic && losses.length > best + PATIENCE && loss > losses[best] * (1 + CLEAR_RISE)) break;
  }
  for (const { release } of folds) release();
  const best = minIndex(
    losses,
    (loss, at) => loss + (automatic ? priorLoss(PENALTIES[at], data.labels.length) : 0),
  );
  return penaltyTuning(PENALTIES, losses, best, folds.length);
}

export const PENALTY_TUNER: Tuner<{ l2: number | null; standardize: boolean }> = {
  keys: ['l2'],
  help: 'Chooses the penalty that predicts best in folds of the training rows.',
  costliest: { l2: Math.min(...PENALTIES) },

  estimate(whole) {
    const { folds, size, bytes } = innerPlan(whole);
    const work = workForSize(size);
    return costOf(folds * (optimumWork(work) + PENALTIES.length * 20 * work.pass), work.bytes + bytes);
  },

  choose: (data, { standardize }, context) => choosePenalty(data, standardize, context, false),
};
