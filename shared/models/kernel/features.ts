/**
 * Nyström features of the Gaussian kernel k(x, c) = exp(−γ |x − c|²) (Williams and Seeger, 2001). With K = L L' the
 * kernel among some training rows, the centres, a row's features are L⁻¹ k(x, centres). Ridge regression on those is
 * kernel ridge regression, exactly so where every row is a centre.
 */

import { dampedCholesky, inverseColumns } from '../../numerics/algebra/cholesky';
import { dot } from '../../numerics/algebra/vectors';
import type { Design } from '../../preprocess/design/encoding';
import { cellIndex, createMatrix, PANEL_ROWS, type DesignMatrix } from '../../wasm/matrix/design-matrix';
import { forEachBlock, matrixOf, rowsOf, type RowSource } from '../../wasm/matrix/row-source';
import { createScorePass } from '../../wasm/passes/linear-scores';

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

/** Each row's score under each vector of `weights`, row after row. */
function scoreMatrix(block: DesignMatrix, weights: Float64Array, poll: () => void): Float64Array {
  const vectors = weights.length / (block.columns + 1);
  const all = new Float64Array(block.rows * vectors);
  createScorePass({ matrix: block, outcomes: vectors, vectors }, poll, (scores, first, count) =>
    all.set(scores.subarray(0, count * vectors), first * vectors),
  )(weights);
  return all;
}

function asMatrix(cells: Float64Array, rows: number, poll: () => void): DesignMatrix {
  const columns = cells.length / rows;
  return matrixOf({ rows, columns, read: (row) => cells.subarray(row * columns, (row + 1) * columns) }, poll);
}

export function countCenters({ weights, centers }: Geometry): number {
  return weights.length === 0 ? 0 : centers.length / weights.length;
}

/** Gives, for a block of weighted rows, the kernel between each and every centre, row after row. */
function kernelWith(geometry: Geometry, poll: () => void): (block: DesignMatrix) => Float64Array {
  const { centers, gamma } = geometry;
  const [size, count] = [geometry.weights.length, countCenters(geometry)];
  // −γ |x − c|² = 2γ c·x − γ |c|² − γ |x|², of which the first two terms are a linear score.
  const linear = new Float64Array(count * (size + 1));
  for (let at = 0; at < count; at++) {
    const center = centers.subarray(at * size, (at + 1) * size);
    linear[at * (size + 1)] = -gamma * dot(center, center);
    linear.set(
      center.map((value) => 2 * gamma * value),
      at * (size + 1) + 1,
    );
  }
  return (block) => {
    const { read } = rowsOf(block);
    const scores = count > 0 ? scoreMatrix(block, linear, poll) : new Float64Array(0);
    for (let row = 0; row < block.rows; row++) {
      const cells = read(row);
      const own = gamma * dot(cells, cells);
      for (let at = row * count; at < (row + 1) * count; at++) scores[at] = Math.exp(scores[at] - own);
    }
    return scores;
  };
}

/** Gives the kernel of a block of weighted rows as a matrix. */
export function kernelMatrix(geometry: Geometry, poll: () => void): (block: DesignMatrix) => DesignMatrix {
  const kernel = kernelWith(geometry, poll);
  return (block) => asMatrix(kernel(block), block.rows, poll);
}

/** The rows of L⁻¹ times the amplitude, each after an intercept of 0. */
export function whitening(geometry: Geometry, poll: () => void): Float64Array {
  const count = countCenters(geometry);
  const among = kernelWith(geometry, poll)(asMatrix(geometry.centers, count, poll));
  const columns = inverseColumns(dampedCholesky(among, new Float64Array(count).fill(JITTER), poll), poll);
  const rows = new Float64Array(count * (count + 1));
  columns.forEach((column, j) =>
    column.forEach((value, i) => (rows[i * (count + 1) + 1 + j] = AMPLITUDE * value)),
  );
  return rows;
}

/** The features of the weighted rows, less the means that come back with them. */
export function nystromFeatures(
  geometry: Geometry,
  inverse: Float64Array,
  source: RowSource,
  poll: () => void,
): { matrix: DesignMatrix; means: Float64Array } {
  const count = countCenters(geometry);
  const kernel = kernelMatrix(geometry, poll);
  const matrix = createMatrix(source.rows, count);
  const means = new Float64Array(count);
  forEachBlock(source, poll, (block, start) => {
    const features = scoreMatrix(kernel(block), inverse, poll);
    // The first block's means are near enough: centring only keeps the features clear of the intercept.
    if (start === 0) features.forEach((value, at) => (means[at % count] += value / block.rows));
    for (let row = 0; row < block.rows; row++) {
      const to = cellIndex(count, start + row, 0);
      for (let j = 0; j < count; j++)
        matrix.values[to + j * PANEL_ROWS] = features[row * count + j] - means[j];
    }
  });
  return { matrix, means };
}
