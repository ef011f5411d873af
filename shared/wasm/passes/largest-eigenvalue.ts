import type { DesignMatrix } from '../matrix/design-matrix';
import { gradientInFrame, weightsFromFrame, type Frame } from '../matrix/frame';
import { lightChunkRows } from './linear-scores';
import { Pass } from './pass';
import { genericVector, norm } from '../../numerics/algebra/vectors';

const ITERATIONS = 20;

/**
 * The largest eigenvalue of X'X / rows, where X is read in the frame and has a column of ones. Power
 * iteration approaches it from below, and is slow only among eigenvalues that are nearly as large.
 */
export function largestEigenvalue(matrix: DesignMatrix, frame: Frame, poll: () => void): number {
  const shape = { matrix, outcomes: 1, vectors: 1 };
  const outputs = matrix.columns + 1;
  const gram = new Pass({ kernel: 'gramProduct', shape, chunkRows: lightChunkRows(shape), outputs }, poll);
  let vector = genericVector(outputs);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const length = norm(vector);
    vector = vector.map((value) => value / length);
    gradientInFrame(frame, gram.sum(weightsFromFrame(frame, vector)), vector);
  }
  return norm(vector) / matrix.rows;
}
