import { LIMITS } from '../limits';
import { type DesignMatrix, readRow, selectRows } from './design-matrix';
import { crossProducts } from './hessian';

/** A column is redundant when those before it leave less than this share of its variance unexplained. */
const UNEXPLAINED = 1e-11;

/** Cholesky's method on X'X, passing over each column whose pivot is below `floor`. */
function dependentColumns(matrix: DesignMatrix, floor: number, poll: () => void): Set<number> {
  const size = matrix.columns;
  const factor = crossProducts(matrix, poll);
  const dependent = new Set<number>();
  for (let a = 0; a < size; a++) {
    poll();
    for (let b = 0; b <= a; b++) {
      let rest = factor[a * size + b];
      for (let k = 0; k < b; k++) rest -= factor[a * size + k] * factor[b * size + k];
      if (b < a) factor[a * size + b] = dependent.has(b) ? 0 : rest / factor[b * size + b];
      else if (rest > floor) factor[a * size + a] = Math.sqrt(rest);
      else dependent.add(a);
    }
  }
  return dependent;
}

function spreadSample(matrix: DesignMatrix, count: number, poll: () => void): DesignMatrix {
  return selectRows(
    matrix,
    new Int32Array(count).map((_, at) => Math.floor((at * matrix.rows) / count)),
    poll,
  );
}

/** Standardised copies agree up to their sign, and so do their sums under any weights. */
function copiedColumns(matrix: DesignMatrix, poll: () => void): Set<number> {
  const row = new Float64Array(matrix.columns);
  const [sines, cosines] = [new Float64Array(matrix.columns), new Float64Array(matrix.columns)];
  for (let at = 0; at < matrix.rows; at++) {
    poll();
    readRow(matrix, at, row);
    const [sine, cosine] = [Math.sin(1 + at * at), Math.cos(1 + at * at * Math.SQRT2)];
    row.forEach((value, column) => {
      sines[column] += value * sine;
      cosines[column] += value * cosine;
    });
  }
  const tolerance = 1e-10 * Math.sqrt(matrix.rows);
  const agree = (a: number, b: number, sign: number): boolean =>
    Math.abs(sines[a] - sign * sines[b]) + Math.abs(cosines[a] - sign * cosines[b]) < tolerance;
  const copied = new Set<number>();
  for (let a = 1; a < matrix.columns; a++) {
    poll();
    for (let b = 0; b < a; b++) if (agree(a, b, 1) || agree(a, b, -1)) copied.add(a);
  }
  return copied;
}

/**
 * The standardised columns that follow exactly from earlier ones. With no more rows than columns that is
 * true of any late column by chance, so there, as in a very wide matrix, only copies of one column count.
 */
export function redundantColumns(matrix: DesignMatrix, poll: () => void): Set<number> {
  if (matrix.columns >= matrix.rows || matrix.columns > LIMITS.denseParameters)
    return copiedColumns(matrix, poll);
  const floor = UNEXPLAINED * matrix.rows;
  // More rows can only add to a pivot, so a sample that is independent settles it.
  const sampleRows = 1000 + 4 * matrix.columns;
  if (
    matrix.rows > 2 * sampleRows &&
    dependentColumns(spreadSample(matrix, sampleRows, poll), floor, poll).size === 0
  ) {
    return new Set();
  }
  return dependentColumns(matrix, floor, poll);
}
