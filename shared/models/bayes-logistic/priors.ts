import { readRow, type DesignMatrix } from '../../wasm/matrix/design-matrix';
import type { Priors } from './settings';

const ROWS_BETWEEN_POLLS = 1024;

/** The distance between the values of each column that has only two: a level's, or a number such as 0 or 1. */
function indicatorSteps(matrix: DesignMatrix, poll: () => void): Map<number, number> {
  const [first, cells] = [0, 1].map(() => new Float64Array(matrix.columns));
  readRow(matrix, 0, first);
  const steps = new Map(Array.from(first, (_, column) => [column, 0]));
  for (let row = 1; row < matrix.rows && steps.size > 0; row++) {
    if (row % ROWS_BETWEEN_POLLS === 0) poll();
    readRow(matrix, row, cells);
    steps.forEach((known, column) => {
      const step = cells[column] - first[column];
      if (known === 0) steps.set(column, step);
      else if (step !== 0 && step !== known) steps.delete(column);
    });
  }
  return steps;
}

/**
 * One over the prior variance of each of a vector's weights. A rare level is many standard deviations from its
 * baseline, so a prior for each standard deviation would leave its log-odds all but free.
 */
export function priorPrecisions(matrix: DesignMatrix, priors: Priors, poll: () => void): Float64Array {
  const precisions = new Float64Array(matrix.columns + 1).fill(priors.priorScale ** -2);
  precisions[0] = priors.interceptScale ** -2;
  if (priors.levelPrior === 'standardized') return precisions;
  indicatorSteps(matrix, poll).forEach((step, column) => (precisions[column + 1] *= step ** 2 || 1));
  return precisions;
}

/** The log prior of the contrasts, up to a constant. Its gradient is added to `gradient`. */
export function addPrior(precisions: Float64Array, contrasts: Float64Array, gradient: Float64Array): number {
  let value = 0;
  for (let i = 0; i < contrasts.length; i++) {
    const pull = precisions[i % precisions.length] * contrasts[i];
    gradient[i] -= pull;
    value -= (pull * contrasts[i]) / 2;
  }
  return value;
}
