/** Ridge logistic regression on features that a model has made from the design matrix. */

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
import { linearModel, outcomeRows, UNNAMED_TERM, type LinearModel } from '../linear/linear-model';
import { classShareWeights } from '../linear/optimum';
import { objectiveOf } from '../linear/penalized';
import { workForSize } from '../linear/work';
import type { Cost, FitContext, TrainingData } from '../model';
import type { Tuning } from '../parts';
import { innerPlan } from './inner-folds';
import { followPath, type Path } from './path';

/** The training data with other columns, which are penalised alike whatever their spread. */
export function withColumns(data: TrainingData, matrix: DesignMatrix): TrainingData {
  return { ...data, matrix, terms: new Array<Term>(matrix.columns).fill(UNNAMED_TERM) };
}

/** One held-out part is enough to choose a penalty by, once it has some hundreds of rows. */
function foldsToTry(rows: number): number {
  if (rows < 150) return 5;
  if (rows < 400) return 3;
  return rows < 1_500 ? 2 : 1;
}

export const RIDGE_PATH = [1000, 100, 30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01];
/** As shares of the objective. Probabilities need far fewer digits than coefficients do. */
const PATH_TOLERANCE = 1e-4;
const FINAL_TOLERANCE = 1e-5;
const MOST_ITERATIONS = 100;
/** Over the classes, Σ p (1 − p) is about this share of a row's log-loss. */
const CURVATURE_A_LOSS = 0.55;

/** Past this width for each vector, a factor costs more than it saves, until the penalty has moved by its reach. */
const COSTLY_FACTOR_WIDTH = 200;
const FACTOR_REACH = 15;

/** Ridge fits on one matrix, and on parts of it. */
export class Ridge {
  private readonly gram: Float64Array;
  /** Where the best fit of the path ended, from which the final one starts. */
  private start: Float64Array | undefined;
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
    const fit: Path['fit'] = (training, l2, start) => this.optimum(training, l2, start, PATH_TOLERANCE);
    const folds = foldsToTry(this.data.labels.length);
    const { tuning, weights } = followPath(this.data, { penalties: path, patience: 1, fit }, context, folds);
    this.start = weights;
    return tuning;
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
    start: Float64Array | undefined,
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
    const moved = this.factored ? Math.abs(Math.log(l2 / this.factored.l2)) : Infinity;
    const costly = width > COSTLY_FACTOR_WIDTH * rows.vectors;
    if (!this.factored || (costly ? moved > Math.log(FACTOR_REACH) : moved > 0 || data === this.data)) {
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

/** The iterations of one fit, and the fits and factors of a typical path. */
const TYPICAL_ITERATIONS = 12;
const TYPICAL_PATH = 6;
const TYPICAL_FACTORS = 3;

/** `expanding` is the multiplications that it takes to make the features. */
export function ridgeCost(size: ProblemSize, tunes: boolean, expanding: number): Cost {
  const { rows, terms, classes } = size;
  if (terms > LIMITS.denseParameters) {
    const message = `This model would have ${formatCount(terms)} terms, and can take ${formatCount(LIMITS.denseParameters)}. Choose fewer features.`;
    throw new Problem('too-large', message);
  }
  const { pass, parameters } = workForSize(size);
  const iterations = TYPICAL_ITERATIONS * Math.min(2, Math.sqrt(classes / 2));
  const fit = iterations * (pass + UNVECTORISED * 2 * parameters * terms);
  const factors = ((tunes ? TYPICAL_FACTORS : 1) * UNVECTORISED * terms ** 3) / 6;
  const fits = 2 + (tunes ? foldsToTry(rows) * TYPICAL_PATH : 0);
  return costOf(
    expanding + (rows * terms ** 2) / 2 + factors + fits * fit,
    8 * rows * terms + (tunes ? innerPlan(size).bytes : 0),
  );
}
