import { lbfgs } from '../../numerics/optimize/lbfgs';
import { positionAt, type Position } from '../../numerics/optimize/line-search';
import { typicalFrame } from '../../wasm/matrix/frame';
import { costOf } from '../cost';
import { linearModel } from '../linear/linear-model';
import { affordablePreconditioner, classShareWeights, optimumWork } from '../linear/optimum';
import { penalize } from '../linear/penalized';
import { workForSize } from '../linear/work';
import type { FitContext, TrainingData } from '../model';
import type { Tuning } from '../parts';
import { innerPlan } from './inner-folds';
import { followPath, type Path } from './path';
import type { Tuner } from './tunable';

const PENALTIES = [1e5, 3e4, 1e4, 3000, 1000, 300, 100, 30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001];
/** The curve needs far fewer digits than the coefficients do, and fewer still as a share of an automatic fit's objective. */
const TOLERANCE = { asked: 1e-6, automaticShare: 2e-5 };
const MOST_ITERATIONS = 200;
const PATIENCE = 2;

export function choosePenalty(
  data: TrainingData,
  standardize: boolean,
  context: FitContext,
  automatic: boolean,
): Tuning {
  // The folds differ too little for each to need a frame of its own.
  const frame = typicalFrame(data.matrix, context.poll);
  const tolerance = ({ value }: Position): number =>
    Math.max(TOLERANCE.asked, automatic ? -TOLERANCE.automaticShare * value : 0);
  const fit: Path['fit'] = (training, l2, last) => {
    const problem = penalize(training, { l2, standardize }, context.poll, frame);
    const start = last ?? classShareWeights(problem);
    const precondition = affordablePreconditioner(problem, start);
    const { position } = lbfgs(
      problem.objective,
      positionAt(problem.objective, start),
      precondition,
      tolerance,
      MOST_ITERATIONS,
    );
    return linearModel(training, problem.rows, position.point);
  };
  return followPath(data, { penalties: PENALTIES, fit, ...(automatic && { patience: PATIENCE }) }, context)
    .tuning;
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
