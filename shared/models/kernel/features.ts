/**
 * Nyström features of the Gaussian kernel k(x, c) = exp(−γ |x − c|²) (Williams and Seeger, 2001). With K = L L' the
 * kernel among some training rows, the centres, a row's features are L⁻¹ k(x, centres). Ridge regression on those is
 * kernel ridge regression, exactly so where every row is a centre.
 */

import { dampedCholesky, inverseColumns } from '../../numerics/algebra/cholesky';
import { addScaled, dot } from '../../numerics/algebra/vectors';
import type { Design } from '../../preprocess/design/encoding';
import { createMatrix, readRow, releaseMatrix, type DesignMatrix } from '../../wasm/matrix/design-matrix';
import { forEachBlock, rowsOf, type RowSource } from '../../wasm/matrix/row-source';
import { exponentialScores, writeTriangularScores } from '../../wasm/passes/features';

export interface Geometry {
  /** A term counts as `weights[j]` times its standardised value, which is first kept within `REACH`. */
  weights: Float64Array;
  /** Centre after centre, weighted. */
  centers: Float64Array;
  gamma: number;
}

/** In standard deviations. A wild value would leave its row far from every centre. */
const REACH = 4;
/** Keeps L finite where two centres are the same row. */
const JITTER = 1e-6;
/** The spread of the log-odds that a penalty of 1 allows, which gives penalties their usual range. */
const AMPLITUDE = 10;

export function weightedRows(
  weights: Float64Array,
  { matrix, terms }: Pick<Design, 'matrix' | 'terms'>,
): RowSource {
  const source = rowsOf(matrix);
  const reach = Float64Array.from(terms, ({ kind }) => (kind === 'number' ? REACH : Infinity));
  const read = (row: number): Float64Array => {
    const cells = source.read(row);
    for (let j = 0; j < cells.length; j++)
      cells[j] = weights[j] * Math.max(-reach[j], Math.min(reach[j], cells[j]));
    return cells;
  };
  return { ...source, read };
}

export function countCenters({ weights, centers }: Geometry): number {
  return weights.length === 0 ? 0 : centers.length / weights.length;
}

/** Visits the kernel between each weighted row and every centre, block by block. */
export function forEachKernelBlock(
  geometry: Geometry,
  { rows, read }: RowSource,
  poll: () => void,
  visit: (block: DesignMatrix, start: number) => void,
): void {
  const { centers, gamma } = geometry;
  const [size, count] = [geometry.weights.length, countCenters(geometry)];
  // −γ |x − c|² = −γ |c|² + 2γ c·x − γ |x|², which is a linear score of x and |x|².
  const linear = new Float64Array(count * (size + 2));
  for (let at = 0; at < count; at++) {
    const center = centers.subarray(at * size, (at + 1) * size);
    const start = at * (size + 2);
    linear[start] = -gamma * dot(center, center);
    addScaled(linear.subarray(start + 1, start + 1 + size), 2 * gamma, center);
    linear[start + 1 + size] = -gamma;
  }
  const extended = new Float64Array(size + 1);
  const withSquare = (row: number): Float64Array => {
    const cells = read(row);
    extended.set(cells);
    extended[size] = dot(cells, cells);
    return extended;
  };
  forEachBlock({ rows, columns: size + 1, read: withSquare }, poll, (block, start) => {
    const kernel = exponentialScores(block, linear, poll);
    visit(kernel, start);
    releaseMatrix(kernel);
  });
}

/**
 * For each feature, an intercept and then its row of L⁻¹ times the amplitude. The intercept gives the feature a mean
 * of 0 over the centres, which keeps it clear of the model's own intercept.
 */
export function whitening(geometry: Geometry, poll: () => void): Float64Array {
  const [size, count] = [geometry.weights.length, countCenters(geometry)];
  const [among, means] = [new Float64Array(count * count), new Float64Array(count)];
  const read = (row: number): Float64Array => geometry.centers.subarray(row * size, (row + 1) * size);
  forEachKernelBlock(geometry, { rows: count, columns: size, read }, poll, (block, start) => {
    for (let row = 0; row < block.rows; row++) {
      const cells = among.subarray((start + row) * count, (start + row + 1) * count);
      readRow(block, row, cells);
      addScaled(means, 1 / count, cells);
    }
  });
  const columns = inverseColumns(dampedCholesky(among, new Float64Array(count).fill(JITTER), poll), poll);
  const rows = new Float64Array(count * (count + 1));
  for (let j = 0; j < count; j++) {
    for (let i = j; i < count; i++) {
      const slope = AMPLITUDE * columns[j][i];
      rows[i * (count + 1) + 1 + j] = slope;
      rows[i * (count + 1)] -= slope * means[j];
    }
  }
  return rows;
}

/** The features of the weighted rows. */
export function nystromFeatures(
  geometry: Geometry,
  inverse: Float64Array,
  source: RowSource,
  poll: () => void,
): DesignMatrix {
  const matrix = createMatrix(source.rows, countCenters(geometry));
  forEachKernelBlock(geometry, source, poll, (block, start) =>
    writeTriangularScores(block, inverse, matrix, start, poll),
  );
  return matrix;
}
