/**
 * Linear scores over a design matrix and coded levels. Each vector of weights holds its intercept, a slope for each
 * term, and then an effect for each level. A row costs its cells, however many levels there are.
 */

import type { Coded } from '../../../preprocess/design/coded';
import { readRow, type DesignMatrix } from '../../../wasm/matrix/design-matrix';
import { softmaxRows } from '../../../wasm/passes/softmax';
import type { LinearModel, OutcomeRows } from '../../linear/linear-model';

const POLL_ROWS = 1024;
const LEAST_PROBABILITY = 1e-300;

/** One row at a time. Each `load` writes over the last. */
class RowScorer {
  readonly cells: Float64Array;
  readonly probabilities: Float64Array;
  readonly width: number;

  constructor(
    private readonly matrix: DesignMatrix,
    private readonly coded: Coded,
    outcomes: number,
    private readonly weights: Float64Array,
  ) {
    this.cells = new Float64Array(matrix.columns);
    this.probabilities = new Float64Array(outcomes);
    this.width = 1 + matrix.columns + coded.levels;
  }

  load(row: number): void {
    const { cells, probabilities, weights, width } = this;
    const { codes, codings, parts } = this.coded;
    const end = (row + 1) * codings.length;
    readRow(this.matrix, row, cells);
    let outcome = 0;
    for (let start = 0; start < weights.length; start += width) {
      const effects = start + 1 + cells.length;
      let score = weights[start];
      for (let j = 0; j < cells.length; j++) score += weights[start + 1 + j] * cells[j];
      for (let at = row * codings.length; at < end; at++)
        if (codes[at] >= 0) score += weights[effects + codes[at]];
      for (let at = 0; at < parts.length; at++)
        score += weights[effects + parts[at].level] * parts[at].shares[row];
      probabilities[outcome++] = score;
    }
    // Of two classes, the second scores 0.
    if (outcome < probabilities.length) probabilities[outcome] = 0;
    softmaxRows(probabilities, 1, probabilities.length);
  }
}

/** The training rows' summed log-likelihood. Writes its gradient. */
export function codedLikelihood(
  { matrix, labels, outcomes, vectors }: OutcomeRows,
  coded: Coded,
  weights: Float64Array,
  gradient: Float64Array,
  poll: () => void,
): number {
  const scorer = new RowScorer(matrix, coded, outcomes, weights);
  const { cells, probabilities, width } = scorer;
  const { codes } = coded;
  const count = coded.codings.length;
  let total = 0;
  gradient.fill(0);
  for (let row = 0; row < matrix.rows; row++) {
    if (row % POLL_ROWS === 0) poll();
    scorer.load(row);
    total += Math.log(Math.max(probabilities[labels[row]], LEAST_PROBABILITY));
    for (let k = 0; k < vectors; k++) {
      const residual = (labels[row] === k ? 1 : 0) - probabilities[k];
      const effects = k * width + 1 + cells.length;
      gradient[k * width] += residual;
      for (let j = 0; j < cells.length; j++) gradient[k * width + 1 + j] += residual * cells[j];
      for (let at = row * count; at < (row + 1) * count; at++) gradient[effects + codes[at]] += residual;
    }
  }
  return total;
}

/** For each level, Σ p (1 − p) over its training rows: the curvature along its effect, averaged over the vectors. */
export function levelCurvatures(
  { matrix, outcomes, vectors }: OutcomeRows,
  coded: Coded,
  weights: Float64Array,
  poll: () => void,
): Float64Array {
  const scorer = new RowScorer(matrix, coded, outcomes, weights);
  const { probabilities } = scorer;
  const { codes } = coded;
  const count = coded.codings.length;
  const curvatures = new Float64Array(coded.levels);
  for (let row = 0; row < matrix.rows; row++) {
    if (row % POLL_ROWS === 0) poll();
    scorer.load(row);
    let spread = 0;
    for (let k = 0; k < vectors; k++) spread += probabilities[k] * (1 - probabilities[k]);
    // A softmax's effects sum to zero, so one of its directions is not free.
    spread /= Math.max(1, vectors - 1);
    for (let at = row * count; at < (row + 1) * count; at++) curvatures[codes[at]] += spread;
  }
  return curvatures;
}

export function predictCoded(
  { classCount, outcomeClasses, weights }: LinearModel,
  matrix: DesignMatrix,
  coded: Coded,
  poll: () => void,
): Float64Array {
  const scorer = new RowScorer(matrix, coded, outcomeClasses.length, weights);
  const probabilities = new Float64Array(matrix.rows * classCount);
  for (let row = 0; row < matrix.rows; row++) {
    if (row % POLL_ROWS === 0) poll();
    scorer.load(row);
    for (let k = 0; k < outcomeClasses.length; k++)
      probabilities[row * classCount + outcomeClasses[k]] = scorer.probabilities[k];
  }
  return probabilities;
}
