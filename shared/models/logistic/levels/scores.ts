/**
 * Linear scores over a design matrix and coded levels. Each vector of weights holds its intercept, a slope for each
 * term, and then an effect for each level. A row costs its cells, however many levels there are.
 */

import type { Objective } from '../../../numerics/optimize/objective';
import type { Coded } from '../../../preprocess/design/coded';
import type { DesignMatrix } from '../../../wasm/matrix/design-matrix';
import { createScorePass, type BlockVisitor, type ScoreShape } from '../../../wasm/passes/linear-scores';
import { sumOverRows, writeResiduals } from '../../../wasm/passes/residuals';
import { softmaxRows } from '../../../wasm/passes/softmax';
import type { LinearModel, OutcomeRows } from '../../linear/linear-model';

/** Adds to every `stride`th score the effects of its row's levels. `codes` has `count` for each row. */
function addEffects(
  codes: Coded['codes'],
  count: number,
  effects: Float64Array,
  scores: Float64Array,
  stride: number,
): void {
  for (let at = 0, to = 0; at < codes.length; to += stride) {
    let total = 0;
    for (const end = at + count; at < end; at++) if (codes[at] >= 0) total += effects[codes[at]];
    scores[to] += total;
  }
}

/** Adds each training row's value to the sums of its levels. */
function addToLevels({ codes, codings: { length } }: Coded, values: Float64Array, sums: Float64Array): void {
  for (let at = 0, row = 0; at < codes.length; row++) {
    const value = values[row];
    for (const end = at + length; at < end; at++) sums[codes[at]] += value;
  }
}

/** A function that hands `visit` the rows' scores under any weights, block by block. */
function createCodedPass(
  shape: ScoreShape,
  coded: Coded,
  poll: () => void,
  visit: BlockVisitor,
): (weights: Float64Array) => void {
  const { matrix, outcomes, vectors } = shape;
  const { codes, codings, levels, parts } = coded;
  const dense = 1 + matrix.columns;
  const slopes = new Float64Array(vectors * dense);
  const effects: Float64Array[] = [];
  const pass = createScorePass(shape, poll, (scores, first, count) => {
    const own = codes.subarray(first * codings.length, (first + count) * codings.length);
    for (let k = 0; k < vectors; k++) {
      addEffects(own, codings.length, effects[k], scores.subarray(k), outcomes);
      for (const { level, shares } of parts)
        for (let row = 0; row < count; row++)
          scores[row * outcomes + k] += effects[k][level] * shares[first + row];
    }
    visit(scores, first, count);
  });
  return (weights) => {
    for (let k = 0, start = 0; k < vectors; k++, start += dense + levels) {
      slopes.set(weights.subarray(start, start + dense), k * dense);
      effects[k] = weights.subarray(start + dense, start + dense + levels);
    }
    pass(slopes);
  };
}

/** The training rows' summed log-likelihood, with its gradient. */
export function createCodedLikelihood(rows: OutcomeRows, coded: Coded, poll: () => void): Objective {
  const { matrix, labels, vectors } = rows;
  const dense = 1 + matrix.columns;
  const residuals = new Float64Array(vectors * matrix.rows);
  const slopes = new Float64Array(vectors * dense);
  let total = 0;
  const pass = createCodedPass(rows, coded, poll, (scores, first, count) => {
    total += writeResiduals(rows, scores, first, count, residuals);
  });
  return (weights, gradient) => {
    total = 0;
    pass(weights);
    sumOverRows(rows, residuals, slopes);
    gradient.fill(0);
    for (let k = 0, start = 0; k < vectors; k++, start += dense + coded.levels) {
      gradient.set(slopes.subarray(k * dense, (k + 1) * dense), start);
      addToLevels(coded, residuals.subarray(k * labels.length), gradient.subarray(start + dense));
    }
    return total;
  };
}

/** For each level, Σ p (1 − p) over its training rows: the curvature along its effect, averaged over the vectors. */
export function levelCurvatures(
  rows: OutcomeRows,
  coded: Coded,
  weights: Float64Array,
  poll: () => void,
): Float64Array {
  const { labels, vectors } = rows;
  const residuals = new Float64Array(vectors * labels.length);
  createCodedPass(rows, coded, poll, (scores, first, count) =>
    writeResiduals({ ...rows, rowWeights: undefined }, scores, first, count, residuals),
  )(weights);
  const spreads = new Float64Array(labels.length);
  // A softmax's effects sum to zero, so one of its directions is not free.
  const free = Math.max(1, vectors - 1);
  for (let k = 0; k < vectors; k++) {
    for (let row = 0; row < labels.length; row++) {
      // A residual's size is p or 1 − p.
      const size = Math.abs(residuals[k * labels.length + row]);
      spreads[row] += ((rows.rowWeights?.[row] ?? 1) * size * (1 - size)) / free;
    }
  }
  const curvatures = new Float64Array(coded.levels);
  addToLevels(coded, spreads, curvatures);
  return curvatures;
}

export function predictCoded(
  { classCount, outcomeClasses, weights }: LinearModel,
  matrix: DesignMatrix,
  coded: Coded,
  poll: () => void,
): Float64Array {
  const outcomes = outcomeClasses.length;
  const shape = { matrix, outcomes, vectors: weights.length / (1 + matrix.columns + coded.levels) };
  const probabilities = new Float64Array(matrix.rows * classCount);
  createCodedPass(shape, coded, poll, (scores, first, count) => {
    softmaxRows(scores, count, outcomes);
    for (let row = 0; row < count; row++)
      for (let k = 0; k < outcomes; k++)
        probabilities[(first + row) * classCount + outcomeClasses[k]] = scores[row * outcomes + k];
  })(weights);
  return probabilities;
}
