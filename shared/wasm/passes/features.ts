/** Passes that make a matrix from another, with a column for each vector of `weights`. */

import { createMatrix, PANEL_ROWS, type DesignMatrix } from '../matrix/design-matrix';
import { lightChunkRows } from './linear-scores';
import { Pass } from './pass';

function writeFeatures(
  kernel: 'exponentials' | 'triangularScores',
  matrix: DesignMatrix,
  weights: Float64Array,
  into: Float64Array,
  poll: () => void,
): void {
  const vectors = weights.length / (matrix.columns + 1);
  if (vectors === 0) return;
  const shape = { matrix, outcomes: vectors, vectors };
  const chunkRows = lightChunkRows(shape);
  new Pass({ kernel, shape, chunkRows, outputs: chunkRows * vectors }, poll).each(
    weights,
    (panels, first, count) =>
      into.set(panels.subarray(0, Math.ceil(count / PANEL_ROWS) * PANEL_ROWS * vectors), first * vectors),
  );
}

/** e to the power of each score, none of which may be above 0. */
export function exponentialScores(
  matrix: DesignMatrix,
  weights: Float64Array,
  poll: () => void,
): DesignMatrix {
  const features = createMatrix(matrix.rows, weights.length / (matrix.columns + 1));
  writeFeatures('exponentials', matrix, weights, features.values, poll);
  return features;
}

/** Writes a block's scores under a lower triangle of slopes, from the row `start` of `into` on, which starts a panel. */
export function writeTriangularScores(
  block: DesignMatrix,
  weights: Float64Array,
  into: DesignMatrix,
  start: number,
  poll: () => void,
): void {
  writeFeatures('triangularScores', block, weights, into.values.subarray(start * into.columns), poll);
}
