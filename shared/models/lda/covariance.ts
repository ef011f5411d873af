/** The covariance within classes, S = Z'Z / (rows - classes), where Z is each row less its class's mean. */

import {
  cholesky,
  dampedCholesky,
  solved,
  solveInPlace,
  type Cholesky,
} from '../../numerics/algebra/cholesky';
import { readRow } from '../../wasm/matrix/design-matrix';
import { crossProducts } from '../../wasm/passes/hessian';
import { addScaled, dot } from '../../numerics/algebra/vectors';
import type { OutcomeRows } from '../linear/linear-model';

export interface Covariance {
  /** S⁻¹b. */
  solve(b: Float64Array): Float64Array;
  /** S was singular, and has been shrunk towards a multiple of the identity. */
  shrunk: boolean;
}

/** A standardised term with less variance than this, given the class and the terms before it, has none. */
const NO_VARIANCE = 1e-10;

function freedomOf({ matrix, outcomes }: OutcomeRows): number {
  return Math.max(1, matrix.rows - outcomes);
}

/**
 * Oracle approximating shrinkage (Chen, Wiesel, Eldar and Hero, 2010): S becomes `kept` S + `ridge` I.
 * It needs only the traces of S and S², which Z'Z and ZZ' share, so `square` may come from either.
 */
function shrink(
  square: Float64Array,
  size: number,
  rows: OutcomeRows,
  poll: () => void,
): { kept: number; ridge: number; factor: Cholesky } {
  const terms = rows.matrix.columns;
  let trace = 0;
  for (let i = 0; i < size; i++) trace += square[i * size + i];
  const squares = dot(square, square);
  const unevenness = (freedomOf(rows) + 1) * (squares - trace ** 2 / terms);
  const share = unevenness > 0 ? Math.min(1, (squares + trace ** 2) / unevenness) : 1;
  const [kept, ridge] = [1 - share, Math.max(NO_VARIANCE, (share * trace) / terms)];
  const scaled = square.map((value) => kept * value);
  return { kept, ridge, factor: dampedCholesky(scaled, new Float64Array(size).fill(ridge), poll) };
}

function termByTerm(rows: OutcomeRows, means: Float64Array[], poll: () => void): Covariance {
  const size = rows.matrix.columns;
  const square = crossProducts(rows.matrix, poll);
  means.forEach((mean, outcome) => {
    poll();
    for (let a = 0; a < size; a++)
      addScaled(square.subarray(a * size, (a + 1) * size), -rows.counts[outcome] * mean[a], mean);
  });
  const freedom = freedomOf(rows);
  for (let at = 0; at < square.length; at++) square[at] /= freedom;

  const plain = size <= freedom ? cholesky(square, new Float64Array(size), poll) : null;
  const shrunk = !plain || plain.lower.some((value, at) => at % (size + 1) === 0 && value ** 2 < NO_VARIANCE);
  const factor = shrunk ? shrink(square, size, rows, poll).factor : plain;
  return { shrunk, solve: (b) => solved(factor, b) };
}

/** Woodbury's identity, which never forms S: (c Z'Z + r I)⁻¹b = (b - c Z'(c ZZ' + r I)⁻¹Z b) / r. */
function rowByRow(rows: OutcomeRows, means: Float64Array[], poll: () => void): Covariance {
  const { matrix, labels } = rows;
  const [size, freedom] = [matrix.rows, freedomOf(rows)];
  const residuals = Array.from(labels, (outcome, row) => {
    poll();
    const residual = new Float64Array(matrix.columns);
    readRow(matrix, row, residual);
    addScaled(residual, -1, means[outcome]);
    return residual;
  });
  const square = new Float64Array(size * size);
  for (let a = 0; a < size; a++) {
    for (let b = 0; b <= a; b++) {
      if (b % 64 === 0) poll();
      square[a * size + b] = square[b * size + a] = dot(residuals[a], residuals[b]) / freedom;
    }
  }
  const { kept, ridge, factor } = shrink(square, size, rows, poll);
  return {
    shrunk: true,
    solve(b) {
      const pulls = Float64Array.from(residuals, (residual) => dot(residual, b));
      solveInPlace(factor, pulls);
      poll();
      const solution = b.slice();
      residuals.forEach((residual, row) => addScaled(solution, (-kept * pulls[row]) / freedom, residual));
      return solution.map((value) => value / ridge);
    },
  };
}

export function pooledCovariance(rows: OutcomeRows, means: Float64Array[], poll: () => void): Covariance {
  return (rows.matrix.columns > rows.matrix.rows ? rowByRow : termByTerm)(rows, means, poll);
}
