/** The parts of a likelihood whose scores are changed outside the kernels. Residuals y − p come vector after vector. */

import { decay } from '../../numerics/scalars/decay';
import { cellIndex, PANEL_ROWS } from '../matrix/design-matrix';
import type { LabelledRows, ScoreShape } from './linear-scores';

/** A product of rows' normalising sums is moved into the logarithm before it can overflow. */
const LARGEST_PRODUCT = 1e200;

/** Two outcomes, of which the second scores 0. It has no branch on a row's side, which could not be guessed. */
function writeBinaryResiduals(
  labels: Int32Array,
  scores: Float64Array,
  first: number,
  count: number,
  residuals: Float64Array,
): number {
  let total = 0;
  let product = 1;
  for (let row = 0; row < count; row++) {
    const sign = 1 - 2 * labels[first + row];
    const margin = sign * scores[2 * row];
    const odds = decay(Math.abs(margin));
    const wrong = +(margin < 0);
    total += wrong * margin;
    residuals[first + row] = (sign * (odds + wrong * (1 - odds))) / (1 + odds);
    product *= 1 + odds;
    if (product < LARGEST_PRODUCT) continue;
    total -= Math.log(product);
    product = 1;
  }
  return total - Math.log(product);
}

function writeWeightedResiduals(
  { labels, outcomes, vectors }: LabelledRows,
  rowWeights: Float64Array,
  scores: Float64Array,
  first: number,
  count: number,
  residuals: Float64Array,
): number {
  let total = 0;
  for (let row = first, start = 0; row < first + count; row++, start += outcomes) {
    let highest = scores[start];
    for (let k = 1; k < outcomes; k++) highest = Math.max(highest, scores[start + k]);
    const own = scores[start + labels[row]] - highest;
    let odds = 0;
    for (let at = start; at < start + outcomes; at++) odds += scores[at] = Math.exp(scores[at] - highest);
    for (let k = 0; k < vectors; k++)
      residuals[k * labels.length + row] =
        rowWeights[row] * (+(k === labels[row]) - scores[start + k] / odds);
    total += rowWeights[row] * (own - Math.log(odds));
  }
  return total;
}

/** Writes the residuals of a block of scores, which it spoils, and returns the block's log-likelihood. */
export function writeResiduals(
  rows: LabelledRows,
  scores: Float64Array,
  first: number,
  count: number,
  residuals: Float64Array,
): number {
  const { labels, outcomes, vectors, rowWeights } = rows;
  if (rowWeights) return writeWeightedResiduals(rows, rowWeights, scores, first, count, residuals);
  if (vectors < outcomes) return writeBinaryResiduals(labels, scores, first, count, residuals);
  let total = 0;
  let product = 1;
  for (let row = first, start = 0; row < first + count; row++, start += outcomes) {
    let highest = scores[start];
    for (let k = 1; k < outcomes; k++) if (scores[start + k] > highest) highest = scores[start + k];
    total += scores[start + labels[row]] - highest;
    let odds = 0;
    for (let at = start; at < start + outcomes; at++) odds += scores[at] = decay(highest - scores[at]);
    for (let k = 0; k < vectors; k++)
      residuals[k * labels.length + row] = +(k === labels[row]) - scores[start + k] / odds;
    product *= odds;
    if (product < LARGEST_PRODUCT) continue;
    total -= Math.log(product);
    product = 1;
  }
  return total - Math.log(product);
}

/** X'r, laid out like the weights. */
export function sumOverRows(
  { matrix, vectors }: ScoreShape,
  residuals: Float64Array,
  into: Float64Array,
): void {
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
