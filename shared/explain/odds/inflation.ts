/**
 * Generalised variance inflation (Fox and Monette, 1992). With V the covariance of the slopes, a block j has
 *
 *   GVIF = det Vⱼⱼ × det V₋ⱼ₋ⱼ / det V = det Vⱼⱼ × det (V⁻¹)ⱼⱼ
 */

import { range } from 'd3-array';
import type { TrainingData } from '../../models/model';
import { cholesky, inverseColumns } from '../../numerics/algebra/cholesky';
import { logDeterminant } from '../../numerics/algebra/triangular';
import { dot } from '../../numerics/algebra/vectors';
import { identityFrame } from '../../wasm/matrix/frame';
import { likelihoodCurvature } from '../../wasm/passes/hessian';
import type { Block } from './blocks';

/** The lower triangle of a likelihood's negated Hessian, over some intercepts and then a slope for each column. */
export interface Information {
  matrix: Float64Array;
  intercepts: number;
}

/** That of the terms alone, as if every row had the same probabilities. */
export function designInformation({ matrix, labels, weights }: TrainingData, poll: () => void): Information {
  const rows = { matrix, labels, rowWeights: weights, outcomes: 2, vectors: 1 };
  const zeros = new Float64Array(matrix.columns + 1);
  return { matrix: likelihoodCurvature(rows, identityFrame(matrix.columns), zeros, poll), intercepts: 1 };
}

/** One for each block; null where the slopes are not all determined. */
export function varianceInflation(
  { matrix, intercepts }: Information,
  blocks: Block[],
  poll: () => void,
): number[] | null {
  const size = Math.sqrt(matrix.length);
  const factor = cholesky(matrix, new Float64Array(size), poll);
  if (!factor) return null;
  const covarianceRoots = inverseColumns(factor, poll).slice(intercepts);
  // Past the intercepts, the factor is that of V⁻¹.
  const precisionRoots = range(intercepts, size).map((row) =>
    factor.lower.subarray(row * size + intercepts, (row + 1) * size),
  );
  const determinant = (roots: Float64Array[], columns: number[]): number => {
    const products = Float64Array.from(columns.flatMap((a) => columns.map((b) => dot(roots[a], roots[b]))));
    const own = cholesky(products, new Float64Array(columns.length), poll);
    return own ? 2 * logDeterminant(own.lower, own.size) : NaN;
  };
  const found = blocks.map(({ columns }) =>
    Math.exp(determinant(covarianceRoots, columns) + determinant(precisionRoots, columns)),
  );
  return found.every(Number.isFinite) ? found : null;
}
