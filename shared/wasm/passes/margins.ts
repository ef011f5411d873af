/** A margin is a row's score for its own outcome less its score for a rival outcome. */

import { cellIndex } from '../matrix/design-matrix';
import { createScorePass, type LabelledRows } from './linear-scores';

/** How many margins pass `test`: outcomes by outcomes, a row's own and then its rival. */
export function countMargins(
  rows: LabelledRows,
  weights: Float64Array,
  test: (margin: number) => boolean,
  poll: () => void,
): Int32Array {
  const { outcomes, labels } = rows;
  const counts = new Int32Array(outcomes * outcomes);
  createScorePass(rows, poll, (scores, first, count) => {
    for (let row = 0; row < count; row++) {
      const own = labels[first + row];
      for (let rival = 0; rival < outcomes; rival++) {
        const margin = scores[row * outcomes + own] - scores[row * outcomes + rival];
        if (rival !== own && test(margin)) counts[own * outcomes + rival]++;
      }
    }
  })(weights);
  return counts;
}

/** The least and the greatest value of each column among each outcome's rows, columns by outcomes. */
export function outcomeRanges(
  { matrix, outcomes, labels }: LabelledRows,
  poll: () => void,
): { least: Float64Array; greatest: Float64Array } {
  const { rows, columns, values } = matrix;
  const least = new Float64Array(columns * outcomes).fill(Infinity);
  const greatest = new Float64Array(columns * outcomes).fill(-Infinity);
  for (let row = 0; row < rows; row++) {
    if (row % 64 === 0) poll();
    for (let column = 0; column < columns; column++) {
      const value = values[cellIndex(columns, row, column)];
      const at = column * outcomes + labels[row];
      if (value < least[at]) least[at] = value;
      if (value > greatest[at]) greatest[at] = value;
    }
  }
  return { least, greatest };
}
