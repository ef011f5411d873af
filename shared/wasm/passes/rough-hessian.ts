/** Cheap stand-ins for the negated Hessian of the log-likelihood, in a frame, to precondition with. */

import { clamp } from '../../numerics/scalars/clamp';
import type { Frame } from '../matrix/frame';
import { lightChunkRows, weightCount, type ScoreShape } from './linear-scores';
import { chunkRowsFor, Pass } from './pass';

/** The diagonal, laid out like the weights. */
export function curvatureDiagonal(
  shape: ScoreShape,
  frame: Frame,
  weights: Float64Array,
  poll: () => void,
): Float64Array {
  const [chunkRows, outputs] = [lightChunkRows(shape), weightCount(shape)];
  return new Pass({ kernel: 'diagonal', shape, frame, chunkRows, outputs }, poll).sum(weights).slice();
}

/**
 * The lower triangle of each vector's own square on the diagonal, from about `sampled` rows each.
 *
 * The sample is spread evenly through the table, not by row count but by each row's part in the trace,
 * p (1 - p) |x|². So sorted rows, rare levels and the few rows near a boundary are all represented.
 */
export function sampledCurvature(
  shape: ScoreShape,
  frame: Frame,
  weights: Float64Array,
  sampled: number,
  poll: () => void,
): Float64Array[] {
  const { matrix, vectors } = shape;
  const width = matrix.columns + 1;
  const square = width * width;
  // Each column counts equally in the trace, whatever its unit.
  const given = curvatureDiagonal(shape, frame, weights, poll).map((sum) =>
    sum > 1e-200 ? sampled / width / sum : 0,
  );
  const productsARow = vectors * (width + square * Math.min(1, sampled / matrix.rows));
  const chunkRows = chunkRowsFor(productsARow, clamp(256 * vectors * square, 2 ** 18, 2 ** 26));
  const pass = new Pass(
    { kernel: 'samples', shape, frame, given, chunkRows, outputs: vectors * square },
    poll,
  );
  const squares = pass.sum(weights);
  return Array.from({ length: vectors }, (_, vector) =>
    squares.slice(vector * square, (vector + 1) * square),
  );
}
