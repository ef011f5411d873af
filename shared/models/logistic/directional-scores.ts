import { forEachBlock, rowsOf } from '../../wasm/matrix/row-source';
import { createScorePass } from '../../wasm/passes/linear-scores';
import { softmaxRows } from '../../wasm/passes/softmax';
import type { Penalized } from '../linear/penalized';

/** One row, as seen along several directions of the weights. Each visit writes over the last. */
export interface RowAlong {
  row: number;
  /** Of each outcome. */
  probabilities: Float64Array;
  /**
   * Direction after direction, the derivative of each outcome's log-probability: s − Σ p s, where s is the row's
   * scores with that direction for weights.
   */
  slopes: Float64Array;
}

/** Visits every row under `weights`, in the given order. A visit must not run a pass. */
export function forEachRowAlong(
  { rows: { matrix, outcomes, vectors }, poll }: Penalized,
  weights: Float64Array,
  directions: Float64Array[],
  order: Int32Array,
  visit: (along: RowAlong) => void,
): void {
  const stacked = new Float64Array((1 + directions.length) * weights.length);
  [weights, ...directions].forEach((one, at) => stacked.set(one, at * weights.length));
  const width = (1 + directions.length) * vectors;
  const probabilities = new Float64Array(outcomes);
  const slopes = new Float64Array(directions.length * outcomes);
  const along = { row: 0, probabilities, slopes };

  // An outcome past the last vector scores 0.
  function load(scores: Float64Array, start: number): void {
    for (let k = 0; k < outcomes; k++) probabilities[k] = k < vectors ? scores[start + k] : 0;
    softmaxRows(probabilities, 1, outcomes);
    for (let to = 0, from = start + vectors; to < slopes.length; to += outcomes, from += vectors) {
      let expected = 0;
      for (let k = 0; k < vectors; k++) expected += probabilities[k] * scores[from + k];
      for (let k = 0; k < outcomes; k++) slopes[to + k] = (k < vectors ? scores[from + k] : 0) - expected;
    }
  }

  const source = rowsOf(matrix);
  forEachBlock({ ...source, read: (at) => source.read(order[at]) }, poll, (block, start) => {
    createScorePass({ matrix: block, outcomes: width, vectors: width }, poll, (scores, first, count) => {
      for (let at = 0; at < count; at++) {
        along.row = order[start + first + at];
        load(scores, at * width);
        visit(along);
      }
    })(stacked);
  });
}
