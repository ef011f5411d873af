import { createScorePass, type LabelledRows } from './linear-scores';
import { sumOverRows, writeResiduals } from './residuals';

export interface GroupedLikelihood {
  /** Groups by vectors: what a group adds to its rows' scores. The caller fills it. */
  offsets: Float64Array;
  /** The last evaluation's gradient with respect to the offsets. */
  offsetGradient: Float64Array;
  /** The last evaluation's y − p, vector after vector. */
  residuals: Float64Array;
  evaluate: (weights: Float64Array, gradient: Float64Array) => number;
}

/** As `createLikelihood`, where each of `count` groups moves the scores of its rows. */
export function createGroupedLikelihood(
  rows: LabelledRows,
  groups: Int32Array,
  count: number,
  poll: () => void,
): GroupedLikelihood {
  const { labels, outcomes, vectors } = rows;
  const offsets = new Float64Array(count * vectors);
  const offsetGradient = new Float64Array(offsets.length);
  const residuals = new Float64Array(labels.length * vectors);
  let total = 0;
  const pass = createScorePass(rows, poll, (scores, first, length) => {
    for (let row = 0; row < length; row++)
      for (let k = 0; k < vectors; k++)
        scores[row * outcomes + k] += offsets[groups[first + row] * vectors + k];
    total += writeResiduals(rows, scores, first, length, residuals);
    for (let row = first; row < first + length; row++)
      for (let k = 0; k < vectors; k++)
        offsetGradient[groups[row] * vectors + k] += residuals[k * labels.length + row];
  });
  const evaluate = (weights: Float64Array, gradient: Float64Array): number => {
    total = 0;
    offsetGradient.fill(0);
    pass(weights);
    sumOverRows(rows, residuals, gradient);
    return total;
  };
  return { offsets, offsetGradient, residuals, evaluate };
}
