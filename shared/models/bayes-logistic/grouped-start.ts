/** A rough fit of the model with groups, which gives its sampler a start and coordinates. */

import { range } from 'd3-array';
import { conditionalTarget } from '../../mcmc/conditional';
import { factorCurvature, laplaceApproximation, type Laplace } from '../../mcmc/laplace';
import { dot } from '../../numerics/algebra/vectors';
import { clamp } from '../../numerics/scalars/clamp';
import { readRow } from '../../wasm/matrix/design-matrix';
import { createGroupedLikelihood } from '../../wasm/passes/grouped-likelihood';
import { weightCount, type LabelledRows } from '../../wasm/passes/linear-scores';
import { contrastsFor } from './contrasts';
import { groupedTarget, type GroupSummaries } from './grouped-target';
import type { Grouping } from './grouping';
import type { BayesLogisticSettings } from './settings';

/** The intercepts and the weights are fitted in turn, so many times. */
export const START_ROUNDS = 3;
const INTERCEPT_STEPS = 8;
/** In log-odds; Newton's steps overshoot where a group is nearly all of one class. */
const LONGEST_STEP = 1;
/** As multiples of the prior's scale. */
const SPREADS = { least: 0.2, most: 5 };
/** Keeps the mean row of a group that is fitted with certainty defined. */
const LEAST_WEIGHT = 1e-9;

/** Gives the summaries about some contrasts and intercepts, with the log-likelihood's slope in each intercept. */
function createSummarizer(
  rows: LabelledRows,
  { groups, count }: Grouping,
  poll: () => void,
): (theta: Float64Array, intercepts: Float64Array) => GroupSummaries & { slopes: Float64Array } {
  const { matrix, labels, vectors } = rows;
  const width = matrix.columns + 1;
  const ofGroups = contrastsFor(rows, 1, count);
  const each = ofGroups.size / count;
  const likelihood = createGroupedLikelihood(rows, groups, count, poll);
  const weights = new Float64Array(weightCount(rows));
  const cells = new Float64Array(matrix.columns);
  const ofClasses = contrastsFor(rows, 1);
  const loadings = Array.from({ length: each }, (_, c) => {
    const loading = new Float64Array(vectors);
    ofClasses.toWeights(
      new Float64Array(each).map((_, at) => Number(at === c)),
      loading,
    );
    return loading;
  });
  return (theta, intercepts) => {
    contrastsFor(rows).toWeights(theta, weights);
    ofGroups.toWeights(intercepts, likelihood.offsets);
    likelihood.evaluate(weights, new Float64Array(weights.length));
    const means = new Float64Array(count * width);
    const [information, slopes] = [0, 1].map(() => new Float64Array(ofGroups.size));
    ofGroups.fromWeights(likelihood.offsetGradient, slopes);
    groups.forEach((group, row) => {
      let weight = LEAST_WEIGHT;
      for (let c = 0; c < each; c++) {
        let [mean, square] = [0, 0];
        for (let k = 0; k < vectors; k++) {
          const probability = Number(k === labels[row]) - likelihood.residuals[k * labels.length + row];
          mean += probability * loadings[c][k];
          square += probability * loadings[c][k] ** 2;
        }
        const variance = Math.max(0, square - mean * mean);
        information[group * each + c] += variance;
        weight += variance;
      }
      readRow(matrix, row, cells);
      means[group * width] += weight;
      for (let j = 1; j < width; j++) means[group * width + j] += weight * cells[j - 1];
    });
    for (let at = means.length - 1; at >= 0; at--) means[at] /= means[at - (at % width)];
    const pull = slopes.map((slope, at) => {
      const [from, own] = [Math.floor(at / each) * width, (at % each) * width];
      const score = dot(means.subarray(from, from + width), theta.subarray(own, own + width));
      return slope + information[at] * (score + intercepts[at]);
    });
    return { means, information, pull, slopes };
  };
}

/** `pooled` is the mode of the contrasts without groups. */
export function groupedStart(
  rows: LabelledRows,
  grouping: Grouping,
  pooled: Float64Array,
  settings: BayesLogisticSettings,
  poll: () => void,
): { summaries: GroupSummaries; laplace: Laplace } {
  const summarize = createSummarizer(rows, grouping, poll);
  const intercepts = new Float64Array(contrastsFor(rows, 1, grouping.count).size);
  const fixed = pooled.length;
  let theta = pooled;
  let spread = settings.groupScale;
  for (let round = 1; ; round++) {
    for (let step = 0; step < INTERCEPT_STEPS; step++) {
      const { information, slopes } = summarize(theta, intercepts);
      let freedom = 0;
      information.forEach((own, at) => {
        const precision = own + spread ** -2;
        const move = (slopes[at] - intercepts[at] / spread ** 2) / precision;
        intercepts[at] += clamp(move, -LONGEST_STEP, LONGEST_STEP);
        freedom += own / precision;
      });
      // MacKay's (1992) update, with one more group at the prior's scale.
      const share = Math.sqrt((dot(intercepts, intercepts) / settings.groupScale ** 2 + 1) / (freedom + 1));
      spread = settings.groupScale * clamp(share, SPREADS.least, SPREADS.most);
    }
    const summaries = summarize(theta, intercepts);
    const target = groupedTarget(rows, grouping, summaries, settings, poll);
    const point = new Float64Array(target.size);
    point[fixed] = spread;
    point.set(laplaceApproximation(conditionalTarget(target, point, range(fixed)), poll).mode);
    if (round === START_ROUNDS) {
      const factor = factorCurvature(target.curvature(point), fixed + 1, poll);
      return { summaries, laplace: { mode: point, factor } };
    }
    target.density(point, new Float64Array(target.size));
    theta = target.last.contrasts;
    contrastsFor(rows, 1, grouping.count).fromWeights(target.last.intercepts, intercepts);
  }
}
