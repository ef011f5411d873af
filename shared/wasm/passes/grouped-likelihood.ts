import { decay } from '../../numerics/scalars/decay';
import { cellIndex, PANEL_ROWS } from '../matrix/design-matrix';
import { createScorePass, type LabelledRows } from './linear-scores';

/** A product of rows' normalising sums is moved into the logarithm before it can overflow. */
const LARGEST_PRODUCT = 1e200;

export interface GroupedLikelihood {
  /** Groups by vectors: what a group adds to its rows' scores. The caller fills it. */
  offsets: Float64Array;
  /** The last evaluation's gradient with respect to the offsets. */
  offsetGradient: Float64Array;
  /** The last evaluation's y − p, vector after vector. */
  residuals: Float64Array;
  evaluate: (weights: Float64Array, gradient: Float64Array) => number;
}

/** X'r, for each vector's residuals r. */
function sumOverRows({ matrix, vectors }: LabelledRows, residuals: Float64Array, into: Float64Array): void {
  const { rows, columns, values } = matrix;
  into.fill(0);
  for (let first = 0; first < rows; first += PANEL_ROWS) {
    const count = Math.min(PANEL_ROWS, rows - first);
    for (let vector = 0; vector < vectors; vector++) {
      const from = vector * rows + first;
      const start = vector * (columns + 1);
      for (let i = 0; i < count; i++) into[start] += residuals[from + i];
      for (let column = 0; column < columns; column++) {
        const cell = cellIndex(columns, first, column);
        let sum = 0;
        for (let i = 0; i < count; i++) sum += residuals[from + i] * values[cell + i];
        into[start + 1 + column] += sum;
      }
    }
  }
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
    let sum = 0;
    let product = 1;
    for (let row = first, start = 0; row < first + length; row++, start += outcomes) {
      const own = groups[row] * vectors;
      for (let k = 0; k < vectors; k++) scores[start + k] += offsets[own + k];
      let highest = scores[start];
      for (let k = 1; k < outcomes; k++) if (scores[start + k] > highest) highest = scores[start + k];
      sum += scores[start + labels[row]] - highest;
      let odds = 0;
      for (let at = start; at < start + outcomes; at++) odds += scores[at] = decay(highest - scores[at]);
      for (let k = 0; k < vectors; k++) {
        const residual = Number(k === labels[row]) - scores[start + k] / odds;
        residuals[k * labels.length + row] = residual;
        offsetGradient[own + k] += residual;
      }
      product *= odds;
      if (product < LARGEST_PRODUCT) continue;
      sum -= Math.log(product);
      product = 1;
    }
    total += sum - Math.log(product);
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
