import { minIndex, sum } from 'd3-array';
import type { LinearModel } from '../linear/linear-model';
import type { FitContext, TrainingData } from '../model';
import type { Tuning } from '../parts';
import { innerFolds } from './inner-folds';

/** The loss is clearly rising once it is this share above its lowest. */
const CLEAR_RISE = 0.003;

export interface Path {
  /** Strongest first: each fit starts where the last one ended, and the stronger wins a tie. */
  penalties: number[];
  /** Of an automatic choice, which leans away from weak penalties, and ends so many past the best. */
  patience?: number;
  fit: (training: TrainingData, l2: number, start: Float64Array | undefined) => LinearModel;
}

/**
 * On a few separable rows the weakest penalty often wins by luck, and then fails on new rows. So an automatic choice
 * gives a penalty below 1 the half-normal prior −½ (ln l2 / 2)², which many rows outweigh.
 */
function priorLoss(l2: number, rows: number): number {
  return (Math.min(0, Math.log(l2)) / 2) ** 2 / 2 / rows;
}

/** Chooses a penalty by the log-loss in at most `mostFolds` inner folds. `weights` are the first fold's under it. */
export function followPath(
  data: TrainingData,
  { penalties, patience, fit }: Path,
  context: FitContext,
  mostFolds?: number,
): { tuning: Tuning; weights: Float64Array } {
  const folds = innerFolds(data, context, mostFolds);
  const steps: { weights: Float64Array; loss: number; judged: number }[] = [];
  let models: LinearModel[] = [];
  let best = 0;
  for (const l2 of penalties) {
    models = folds.map(({ training }, fold) => {
      context.progress((steps.length + fold / folds.length) / penalties.length);
      return fit(training, l2, models.at(fold)?.weights);
    });
    const loss = sum(folds, (fold, at) => fold.loss(models[at]));
    const judged = loss + (patience === undefined ? 0 : priorLoss(l2, data.labels.length));
    steps.push({ weights: models[0].weights, loss, judged });
    best = minIndex(steps, (step) => step.judged);
    // The weaker penalties are the slow ones.
    if (steps.length > best + (patience ?? Infinity) && judged > steps[best].judged * (1 + CLEAR_RISE)) break;
  }
  for (const { release } of folds) release();
  const curve = {
    stepSize: null,
    values: penalties.slice(0, steps.length).reverse(),
    losses: steps.map(({ loss }) => loss).reverse(),
  };
  const { loss, weights } = steps[best];
  return {
    tuning: { chosen: { l2: penalties[best] }, loss, folds: folds.length, setting: 'l2', curves: [curve] },
    weights,
  };
}
