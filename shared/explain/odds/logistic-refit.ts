import { range, sum } from 'd3-array';
import { curvatureAt, type Curvature } from '../../models/linear/curvature';
import { isBinary, linearModel } from '../../models/linear/linear-model';
import { findOptimum, optimumWork } from '../../models/linear/optimum';
import { penalize, withPenalty, type Penalized } from '../../models/linear/penalized';
import { findSeparation } from '../../models/linear/separation';
import { workFor } from '../../models/linear/work';
import { clusterRobust } from '../../models/logistic/cluster-robust';
import { describeLogistic } from '../../models/logistic/describe';
import { forEachRowAlong } from '../../models/logistic/directional-scores';
import { findFirthOptimum, firthObjective, firthWork } from '../../models/logistic/firth';
import { surveyRobust } from '../../models/logistic/survey-robust';
import type { TrainingData } from '../../models/model';
import { addScaled, dot } from '../../numerics/algebra/vectors';
import { allPositions } from '../../numerics/arrays/positions';
import type { Position } from '../../numerics/optimize/line-search';
import type { Objective } from '../../numerics/optimize/objective';
import { likelihoodCurvature } from '../../wasm/passes/hessian';
import { withColumns } from './columns';
import type { Estimator, Refit, Regression } from './refit';
import { chiSquareTest, fTest, hotellingTest, waldStatistic, type TestResult } from './wald';

const UNPENALISED = { l2: 0, standardize: true };
/** The evaluations of Firth's objective in a typical search. */
const FIRTH_STEPS = 15;

interface Optimum {
  data: TrainingData;
  problem: Penalized;
  top: Position;
  firth: boolean;
}

function lightlyPenalised(problem: Penalized): Float64Array {
  return findOptimum(withPenalty(problem, 1)).position.point;
}

function optimumOf(data: TrainingData, estimator: Estimator, poll: () => void): Optimum {
  const problem = penalize(data, UNPENALISED, poll);
  if (estimator !== 'firth') {
    const top = findOptimum(problem).position;
    if (estimator !== 'automatic' || !findSeparation(problem, top))
      return { data, problem, top, firth: false };
  }
  return {
    data,
    problem,
    top: findFirthOptimum(problem, lightlyPenalised(problem), true).position,
    firth: true,
  };
}

/** The top of the objective where only the `free` columns have slopes. Firth's penalty stays that of all of them. */
function restrictedTop({ data, problem, firth }: Optimum, free: number[]): number {
  const { rows, penalties, poll } = problem;
  return withColumns(data, { columns: free }, poll, (part) => {
    const smaller = penalize(part, UNPENALISED, poll);
    if (!firth) return findOptimum(smaller).position.value;
    const places = range(rows.vectors).flatMap((vector) =>
      [-1, ...free].map((column) => vector * penalties.length + 1 + column),
    );
    const whole = firthObjective(problem);
    const [all, slopes] = [0, 1].map(() => new Float64Array(rows.vectors * penalties.length));
    const objective: Objective = (weights, gradient) => {
      places.forEach((place, at) => (all[place] = weights[at]));
      const value = whole(all, slopes);
      places.forEach((place, at) => (gradient[at] = slopes[place]));
      return value;
    };
    return findFirthOptimum(smaller, lightlyPenalised(smaller), true, objective).position.value;
  });
}

/** Sums of the weights that are all 0 where the columns have no slopes, with a covariance of I under the model. */
function whiteContrasts(
  { rows, penalties }: Penalized,
  curvature: Curvature,
  columns: number[],
): Float64Array[] {
  const width = penalties.length;
  const done: { contrast: Float64Array; direction: Float64Array }[] = [];
  for (const vector of isBinary(rows) ? [0] : range(1, rows.vectors)) {
    for (const column of columns) {
      const raw = new Float64Array(rows.vectors * width);
      raw[1 + column] = -1;
      raw[vector * width + 1 + column] = 1;
      for (const { contrast, direction } of done) addScaled(raw, -dot(raw, direction), contrast);
      const solved = curvature.solve(raw);
      const length = Math.sqrt(dot(raw, solved));
      done.push({ contrast: raw.map((x) => x / length), direction: solved.map((x) => x / length) });
    }
  }
  return done.map(({ contrast }) => contrast);
}

/** The correlations of the groups', or else the rows', influences along these directions. */
function influenceCorrelations(
  { data: { groups, labels }, problem, top }: Optimum,
  directions: Float64Array[],
): (a: number, b: number) => number {
  const { rows } = problem;
  const unitOf = (row: number): number => (groups ? groups[row] : row);
  const order = allPositions(labels.length).sort((a, b) => unitOf(a) - unitOf(b));
  const influences = new Float64Array(directions.length);
  const products = directions.map(() => new Float64Array(directions.length));
  let visited = 0;
  forEachRowAlong(problem, top.point, directions, order, ({ row, slopes }) => {
    for (let at = 0; at < influences.length; at++)
      influences[at] += (rows.rowWeights?.[row] ?? 1) * slopes[at * rows.outcomes + rows.labels[row]];
    if (++visited < order.length && unitOf(order[visited]) === unitOf(row)) return;
    products.forEach((own, at) => addScaled(own, influences[at], influences));
    influences.fill(0);
  });
  return (a, b) => products[a][b] / Math.sqrt(products[a][a] * products[b][b]);
}

/** Each contrast has the error that a coefficient would, so that the test of one slope gives that slope's p-value. */
function waldTest(optimum: Optimum, columns: number[]): TestResult | null {
  const { data, problem, top, firth } = optimum;
  const { groups, weights } = data;
  const curvature = curvatureAt(problem, top.point);
  const contrasts = whiteContrasts(problem, curvature, columns);
  const estimates = Float64Array.from(contrasts, (contrast) => dot(contrast, top.point));
  const df = contrasts.length;
  const robust = weights
    ? surveyRobust(problem, top.point, curvature, { groups, firth }, contrasts)
    : groups && clusterRobust(problem, top.point, curvature, groups, contrasts);
  if (!robust) return chiSquareTest(dot(estimates, estimates), df);

  const errors = robust.map((one) => (one === 'unbounded' ? { se: NaN } : one));
  const directions = contrasts.map((contrast) => curvature.solve(contrast));
  const statistic = waldStatistic(
    estimates.map((estimate, at) => estimate / errors[at].se),
    influenceCorrelations(optimum, directions),
    problem.poll,
  );
  if (statistic === null) return null;
  const freedom = df / sum(errors, (error) => 1 / Math.max(0, error.freedom ?? Infinity));
  return weights ? fTest(statistic / df, df, freedom) : hotellingTest(statistic, df, freedom);
}

function refit(data: TrainingData, estimator: Estimator, poll: () => void): Refit {
  const optimum = optimumOf(data, estimator, poll);
  const { problem, top, firth } = optimum;
  const { rows, frame } = problem;
  return {
    coefficients() {
      const model = { ...linearModel(data, rows, top.point), ...(firth && { estimator: 'firth' as const }) };
      return describeLogistic(model, data, UNPENALISED, { poll }).parts.coefficients;
    },
    information: () =>
      isBinary(rows) ? { matrix: likelihoodCurvature(rows, frame, top.point, poll), intercepts: 1 } : null,
    likelihoodRatio(columns) {
      const free = range(data.terms.length).filter((column) => !columns.includes(column));
      return chiSquareTest(
        2 * (top.value - restrictedTop(optimum, free)),
        columns.length * (rows.outcomes - 1),
      );
    },
    wald: (columns) => waldTest(optimum, columns),
  };
}

export const logisticRegression: Regression = {
  fit: refit,
  work({ labels, classes }, columns, estimator) {
    const work = workFor(labels.length, columns, classes.length === 2 ? 1 : classes.length);
    return optimumWork(work) + 3 * work.hessian + (estimator === 'firth' ? FIRTH_STEPS * firthWork(work) : 0);
  },
};
