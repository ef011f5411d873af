import type { DesignMatrix } from './design-matrix';
import { gradientInFrame, weightsFromFrame, type Frame } from './frame';
import { createGradientPass } from './linear-scores';
import { genericVector, norm } from './vectors';

const ITERATIONS = 20;

/**
 * The largest eigenvalue of X'X / rows, where X is read in the frame and has a column of ones. Power
 * iteration approaches it from below, and is slow only among eigenvalues that are nearly as large.
 */
export function largestEigenvalue(matrix: DesignMatrix, frame: Frame, poll: () => void): number {
  const multiply = createGradientPass({ matrix, outcomes: 1, vectors: 1 }, poll, () => {});
  let vector = genericVector(matrix.columns + 1);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const length = norm(vector);
    vector = vector.map((value) => value / length);
    multiply(weightsFromFrame(frame, vector), vector);
    gradientInFrame(frame, vector, vector);
  }
  return norm(vector) / matrix.rows;
}
