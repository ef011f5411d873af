/** Ridge logistic regression on features that a model has made from the design matrix. */

import { minIndex, sum } from 'd3-array';
import { formatCount } from '../../core/format';
import { LIMITS } from '../../core/limits';
import { Problem } from '../../core/problem';
import { dampedCholesky, solveInPlace, type Cholesky } from '../../numerics/algebra/cholesky';
import { addScaled } from '../../numerics/algebra/vectors';
import { lbfgs } from '../../numerics/optimize/lbfgs';
import { positionAt } from '../../numerics/optimize/line-search';
import type { Term } from '../../preprocess/design/term';
import type { ProblemSize } from '../../task/size';
import type { DesignMatrix } from '../../wasm/matrix/design-matrix';
import { crossProducts } from '../../wasm/passes/hessian';
import { weightCount } from '../../wasm/passes/linear-scores';
import { costOf, UNVECTORISED } from '../cost';
import { linearModel, outcomeRows, type LinearModel } from '../linear/linear-model';
import { classShareWeights } from '../linear/optimum';
import { objectiveOf } from '../linear/penalized';
import { workForSize } from '../linear/work';
import type { Cost, FitContext, TrainingData } from '../model';
import type { Tuning } from '../parts';
import { innerFolds, innerPlan } from './inner-folds';
import { penaltyTuning, priorLoss } from './penalty';

/** The training data with other columns, which are penalised alike whatever their spread. */
export function withColumns(data: TrainingData, matrix: DesignMatrix): TrainingData {
  const term: Term = { name: '', feature: '', kind: 'number', center: 0, scale: 1 };
  return { ...data, matrix, terms: new Array<Term>(matrix.columns).fill(term) };
}

/** One held-out part is enough to choose a penalty by, once it has some hundreds of rows. */
export function foldsToTry(rows: number): number {
  return rows < 150 ? 5 : rows < 400 ? 3 : rows < 1_500 ? 2 : 1;
}

/** Strongest first, since each fit starts where the last one ended. */
export const RIDGE_PATH = [1000, 100, 30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01];
/** As shares of the objective. Probabilities need far fewer digits than coefficients do. */
const PATH_TOLERANCE = 1e-4;
const FINAL_TOLERANCE = 1e-5;
const MOST_ITERATIONS = 100;
/** The path ends once the loss is this share above its lowest. */
const CLEAR_RISE = 0.003;
/** Over the classes, Σ p (1 − p) is about this share of a row's log-loss. */
const CURVATURE_A_LOSS = 0.55;

/** Ridge fits on one matrix, and on parts of it. */
export class Ridge {
  private readonly gram: Float64Array;
  /** Where the best fit of the path ended, from which the final one starts. */
  private start: Float64Array | null = null;
  /** The folds share it, since they differ too little to matter. */
  private factored: { l2: number; curvature: number; factor: Cholesky } | null = null;

  constructor(
    readonly data: TrainingData,
    private readonly poll: () => void,
  ) {
    this.gram = crossProducts(data.matrix, poll);
  }

  /** Chooses the penalty from `path` by the log-loss of held-out training rows. */
  tune(context: FitContext, path: number[] = RIDGE_PATH): Tuning {
    const rows = this.data.labels.length;
    const folds = innerFolds(this.data, context, foldsToTry(rows));
    let models = folds.map((): LinearModel | null => null);
    const [losses, judged]: number[][] = [[], []];
    for (const l2 of path) {
      context.progress(losses.length / path.length);
      const fits = folds.map(({ training }, fold) =>
        this.optimum(training, l2, models[fold]?.weights ?? null, PATH_TOLERANCE),
      );
      const loss = sum(folds, (fold, at) => fold.loss(fits[at]));
      models = fits;
      losses.push(loss);
      judged.push(loss + priorLoss(l2, rows));
      const best = minIndex(judged);
      if (best === judged.length - 1) this.start = fits[0].weights;
      else if (judged[judged.length - 1] > judged[best] * (1 + CLEAR_RISE)) break;
    }
    for (const { release } of folds) release();
    return penaltyTuning(path, losses, minIndex(judged), folds.length);
  }

  fit(l2: number): LinearModel {
    return this.optimum(this.data, l2, this.start, FINAL_TOLERANCE);
  }

  /**
   * L-BFGS, preconditioned as if every row and class had the same curvature c, which makes the Hessian c X'X + λI.
   * One factor then serves all the classes.
   */
  private optimum(
    data: TrainingData,
    l2: number,
    start: Float64Array | null,
    tolerance: number,
  ): LinearModel {
    const { poll, gram } = this;
    const rows = outcomeRows(data);
    const penalties = new Float64Array(rows.matrix.columns + 1).fill(l2, 1);
    const objective = objectiveOf(rows, penalties, poll);
    // A fold that lacks a class has fewer weights.
    const from = positionAt(
      objective,
      start?.length === weightCount(rows) ? start : classShareWeights({ rows, penalties }),
    );
    const width = penalties.length;
    if (this.factored?.l2 !== l2 || data === this.data) {
      const curvature = (-CURVATURE_A_LOSS * from.value) / rows.outcomes + Number.EPSILON;
      const scaled = new Float64Array(gram.length);
      addScaled(scaled, curvature / this.data.labels.length, gram);
      this.factored = {
        l2,
        curvature,
        factor: dampedCholesky(scaled, new Float64Array(width - 1).fill(l2), poll),
      };
    }
    const { curvature, factor } = this.factored;
    const precondition = (gradient: Float64Array): Float64Array => {
      const step = gradient.slice();
      for (let first = 0; first < step.length; first += width) {
        step[first] /= curvature;
        solveInPlace(factor, step.subarray(first + 1, first + width));
      }
      return step;
    };
    const { position } = lbfgs(
      objective,
      from,
      precondition,
      ({ value }) => -tolerance * value + Number.EPSILON,
      MOST_ITERATIONS,
    );
    return linearModel(data, rows, position.point);
  }
}

/** The iterations of one fit, and the fits of a typical path. */
const TYPICAL_ITERATIONS = 12;
const TYPICAL_PATH = 6;

/** `expanding` is the multiplications that it takes to make the features. */
export function ridgeCost(size: ProblemSize, tunes: boolean, expanding: number): Cost {
  const { rows, terms, classes } = size;
  if (terms > LIMITS.denseParameters) {
    const message = `This model would have ${formatCount(terms)} terms, and can take ${formatCount(LIMITS.denseParameters)}. Choose fewer features.`;
    throw new Problem('too-large', message);
  }
  const { pass, parameters } = workForSize(size);
  const iterations = TYPICAL_ITERATIONS * (classes > 2 ? 2 : 1);
  const fit = iterations * (pass + UNVECTORISED * 2 * parameters * terms);
  const factors = ((tunes ? TYPICAL_PATH + 1 : 1) * UNVECTORISED * terms ** 3) / 6;
  const fits = 2 + (tunes ? foldsToTry(rows) * TYPICAL_PATH : 0);
  return costOf(
    expanding + (rows * terms ** 2) / 2 + factors + fits * fit,
    8 * rows * terms + (tunes ? innerPlan(size).bytes : 0),
  );
}
