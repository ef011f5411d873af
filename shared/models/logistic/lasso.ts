/**
 * The elastic net (Zou and Hastie, 2005) maximises
 *
 *   log-likelihood − l2 Σ (l1 |w| + (1 − l1) w² / 2)
 *
 * over the slopes w, which is the lasso at l1 = 1. In glmnet's terms, alpha is l1 and lambda is l2 over the rows.
 */

import { max, mean, range } from 'd3-array';
import type { Warning } from '../../core/problem';
import type { NumberSetting } from '../../core/work/settings';
import { positionAt } from '../../numerics/optimize/line-search';
import { maximiseSparse } from '../../numerics/optimize/orthant-wise';
import type { ProblemSize } from '../../task/size';
import { weightsFromFrame } from '../../wasm/matrix/frame';
import { createLikelihood } from '../../wasm/passes/likelihood';
import { costOf, UNVECTORISED } from '../cost';
import { isBinary, linearModel, outcomeRows, standardizingFrame, weightNames } from '../linear/linear-model';
import { classShareWeights } from '../linear/optimum';
import { L2_SETTING, LARGEST_PENALTY, objectiveOf } from '../linear/penalized';
import { workForSize } from '../linear/work';
import type { Cost, Description, Fit, FitContext, TrainingData } from '../model';
import type { Tuning } from '../parts';
import { canHoldOut, innerPlan } from '../tuning/inner-folds';
import { followPath, type Path } from '../tuning/path';
import { CHOOSING, stage } from '../tuning/tunable';
import { AUTOMATIC, type LogisticModel, type LogisticSettings } from './estimator';

type LassoSettings = LogisticSettings & { l1: number; tune: boolean };

export const L1_SETTING: NumberSetting = {
  type: 'number',
  label: 'Fewer features',
  help: 'The share of the penalty that drops weak features: 1 is a lasso, less is an elastic net, and 0 keeps them all.',
  default: 0,
  min: 0,
  max: 1,
  slider: { min: 0, max: 1, linearStep: 0.05 },
  rare: true,
};

export const LASSO_METHOD = `Logistic regression (a softmax for more than two classes) with an elastic-net penalty, which sets weak slopes to zero. Unless it is given, the penalty is chosen by the log-loss in folds of each fit's training rows.`;

/** The largest slope that is left, for each row. The path needs far fewer digits than the coefficients do. */
const TOLERANCE = { fit: 1e-7, path: 1e-4 };
/** The path falls by this factor a step, from the penalty that drops everything. */
const [PATH_FACTOR, PATH_STEPS, PATIENCE] = [0.7, 24, 3];
/** Near a ridge no finite penalty drops everything, so the path starts as it would for this share. */
const LEAST_PATH_SHARE = 0.05;

const STALLED: Warning = {
  code: 'not-converged',
  message: 'The fit stopped short of its optimum, which so weak a penalty barely determines.',
  remedy: AUTOMATIC,
};

/** What a standardised slope is multiplied by before it is penalised; 0 for the intercept. */
function penaltyScales({ terms }: TrainingData, standardize: boolean): Float64Array {
  return Float64Array.from([0, ...terms.map(({ scale }) => (standardize ? 1 : 1 / scale))]);
}

function solve(
  data: TrainingData,
  { l1, l2, standardize }: LassoSettings & { l2: number },
  { start, tolerance }: { start?: Float64Array; tolerance: number },
  poll: () => void,
): ReturnType<typeof maximiseSparse> & { model: LogisticModel } {
  const rows = outcomeRows(data);
  const scales = penaltyScales(data, standardize);
  const penalties = scales.map((scale) => Math.min(l2 * (1 - l1) * scale * scale, LARGEST_PENALTY));
  const from = start ?? classShareWeights({ rows, penalties });
  const problem = {
    objective: objectiveOf(rows, penalties, poll),
    costs: from.map((_, i) => Math.min(l2 * l1 * scales[i % scales.length], LARGEST_PENALTY)),
    curvatures: from.map((_, i) => data.labels.length / 4 + penalties[i % scales.length]),
  };
  const found = maximiseSparse(problem, from, tolerance * data.labels.length);
  return { ...found, model: { ...linearModel(data, rows, found.point), estimator: 'lasso' } };
}

function choosePenalty(data: TrainingData, settings: LassoSettings, context: FitContext): Tuning {
  const { poll } = context;
  const empty = solve(data, { ...settings, l1: 1, l2: LARGEST_PENALTY }, { tolerance: TOLERANCE.path }, poll);
  const scales = penaltyScales(data, settings.standardize);
  const steepest = max(empty.gradient, (slope, i) =>
    i % scales.length ? Math.abs(slope) / scales[i % scales.length] : 0,
  );
  // A little more, so that rounding lets no term in.
  const strongest = Math.min(
    (1.1 * (steepest || 1)) / Math.max(settings.l1, LEAST_PATH_SHARE),
    L2_SETTING.max,
  );
  const penalties = range(PATH_STEPS).map((step) => Number((strongest * PATH_FACTOR ** step).toPrecision(2)));
  // As in glmnet, a fold has the same penalty for each row as the whole.
  const fit: Path['fit'] = (training, l2, start) => {
    const scaled = { ...settings, l2: (l2 * training.labels.length) / data.labels.length };
    return solve(training, scaled, { start, tolerance: TOLERANCE.path }, poll).model;
  };
  return followPath(data, { penalties, patience: PATIENCE, fit }, context).tuning;
}

export function fitLasso(
  data: TrainingData,
  settings: LassoSettings,
  context: FitContext,
): Fit<LogisticModel> {
  const chooses = settings.tune || (settings.l2 === null && canHoldOut(data));
  const tuning = chooses ? choosePenalty(data, settings, stage(context, 0, CHOOSING)) : undefined;
  const l2 = tuning?.chosen.l2 ?? settings.l2 ?? 1;
  const { model, converged } = solve(data, { ...settings, l2 }, { tolerance: TOLERANCE.fit }, context.poll);
  const stalled = chooses ? { code: STALLED.code, message: STALLED.message } : STALLED;
  return { parameters: model, warnings: converged ? [] : [stalled], ...(tuning && { tuning }) };
}

/** For each term, whether any class has a slope on it. */
export function keptTerms({
  estimator,
  weights,
  outcomeClasses,
  classCount,
}: LogisticModel): boolean[] | null {
  if (estimator !== 'lasso') return null;
  const vectors = classCount === 2 ? 1 : outcomeClasses.length;
  const width = weights.length / vectors;
  return range(1, width).map((j) => range(vectors).some((vector) => weights[vector * width + j] !== 0));
}

/** A softmax's slopes are left as they are, since centring them over the classes would lose their zeros. */
export function describeLasso(model: LogisticModel, data: TrainingData, poll: () => void): Description {
  const training = outcomeRows(data);
  const names = weightNames(data.terms);
  const estimates = weightsFromFrame(standardizingFrame(data.terms), model.weights);
  const binary = isBinary(training);
  const shift = binary
    ? 0
    : (mean(range(training.vectors), (vector) => estimates[vector * names.length]) ?? 0);
  const rows = Array.from(estimates, (estimate, i) => ({
    class: data.classes[model.outcomeClasses[Math.floor(i / names.length)]],
    term: names[i % names.length],
    estimate: i % names.length === 0 ? estimate - shift : estimate,
    se: null,
    interval: null,
    p: null,
  }));
  const against = binary ? data.classes[model.outcomeClasses[1]] : null;
  return {
    parts: {
      logLikelihood: positionAt(createLikelihood(training, poll), model.weights).value,
      coefficients: { rows, against, finite: true, intervals: 'none-lasso' },
    },
    warnings: [],
  };
}

/** The evaluations of the objective in a typical fit, and in one fold's whole path, for two classes. */
const TYPICAL_PASSES = { fit: 70, path: 350 };
/** Multiplications that an iteration takes beside its pass: for each weight, and whatever their number. */
const ITERATION_WORK = { weight: 100 * UNVECTORISED, fixed: 5e4 };

export function lassoCost(size: ProblemSize, { l2, tune }: LassoSettings): Cost {
  const passWork = (part: ProblemSize): number => {
    const { pass, parameters } = workForSize(part);
    return (size.classes > 2 ? 3 : 1) * (pass + ITERATION_WORK.weight * parameters + ITERATION_WORK.fixed);
  };
  const inner = innerPlan(size);
  const folds = tune || l2 === null ? inner.folds : 0;
  return costOf(
    TYPICAL_PASSES.fit * passWork(size) + folds * TYPICAL_PASSES.path * passWork(inner.size),
    256 * workForSize(size).parameters + (folds > 0 ? inner.bytes : 0),
  );
}
