import { range } from 'd3-array';
import { LIMITS } from '../../core/limits';
import { evenlySpread } from '../../numerics/arrays/positions';
import { readRow, selectRows, type DesignMatrix } from '../../wasm/matrix/design-matrix';
import { typicalFrame, type Frame } from '../../wasm/matrix/frame';
import { crossProductsOf, rowsOf, type RowSource } from '../../wasm/matrix/row-source';
import { crossProducts } from '../../wasm/passes/hessian';

/** A column is redundant when those before it leave less than this share of its variance unexplained. */
const UNEXPLAINED = 1e-11;
/** Where most rows spread over less than this share of a standard deviation, a few wild ones make up the rest. */
const SQUEEZED = 0.01;

/** Cholesky's method on X'X, in place, passing over each column whose pivot is below its floor. */
function dependentColumns(factor: Float64Array, floors: number[], poll: () => void): Set<number> {
  const size = floors.length;
  const dependent = new Set<number>();
  for (let a = 0; a < size; a++) {
    poll();
    for (let b = 0; b <= a; b++) {
      let rest = factor[a * size + b];
      for (let k = 0; k < b; k++) rest -= factor[a * size + k] * factor[b * size + k];
      if (b < a) factor[a * size + b] = dependent.has(b) ? 0 : rest / factor[b * size + b];
      else if (rest > floors[a]) factor[a * size + a] = Math.sqrt(rest);
      else dependent.add(a);
    }
  }
  return dependent;
}

/** The rows in the frame, after a 1, each shrunk to cells of at most 1. That keeps an exact dependence exact. */
function tamedRows(matrix: DesignMatrix, { origin, unit }: Frame): RowSource {
  const { rows, columns, read } = rowsOf(matrix);
  const tamed = new Float64Array(columns + 1);
  return {
    rows,
    columns: columns + 1,
    read(row) {
      const cells = read(row);
      let largest = 1;
      for (let j = 0; j < columns; j++) {
        cells[j] = (cells[j] - origin[j]) / unit[j];
        largest = Math.max(largest, Math.abs(cells[j]));
      }
      tamed[0] = 1 / largest;
      for (let j = 0; j < columns; j++) tamed[j + 1] = cells[j] / largest;
      return tamed;
    },
  };
}

/**
 * A row that is wild in several columns, such as one of missing-value codes, is nearly all of their variance, and
 * so makes them look alike. These are the `suspects` that stay dependent when no row outweighs the others.
 */
function confirmed(suspects: Set<number>, matrix: DesignMatrix, poll: () => void): Set<number> {
  if (suspects.size === 0) return suspects;
  const frame = typicalFrame(matrix, poll);
  if (frame.unit.every((unit) => unit > SQUEEZED)) return suspects;
  const tamed = tamedRows(matrix, frame);
  const products = crossProductsOf(tamed, poll);
  const floors = range(tamed.columns).map((j) => UNEXPLAINED * products[j * tamed.columns + j]);
  const dependent = dependentColumns(products, floors, poll);
  return new Set([...suspects].filter((column) => dependent.has(column + 1)));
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
  const order = range(matrix.columns).sort((a, b) => Math.abs(sines[a]) - Math.abs(sines[b]));
  order.forEach((a, at) => {
    poll();
    for (let near = at - 1; near >= 0; near--) {
      const b = order[near];
      if (Math.abs(sines[a]) - Math.abs(sines[b]) >= tolerance) break;
      if (agree(a, b, 1) || agree(a, b, -1)) copied.add(Math.max(a, b));
    }
  });
  return copied;
}

/**
 * The standardised columns that follow exactly from earlier ones. With no more rows than columns that is
 * true of any late column by chance, so there, as in a very wide matrix, only copies of one column count.
 */
export function redundantColumns(matrix: DesignMatrix, poll: () => void): Set<number> {
  if (matrix.columns >= matrix.rows || matrix.columns > LIMITS.denseParameters)
    return copiedColumns(matrix, poll);
  const floors = range(matrix.columns).map(() => UNEXPLAINED * matrix.rows);
  const dependentIn = (rows: DesignMatrix): Set<number> =>
    dependentColumns(crossProducts(rows, poll), floors, poll);
  // More rows can only add to a pivot, so a sample that is independent settles it.
  const sampled = 1000 + 4 * matrix.columns;
  if (matrix.rows > 2 * sampled) {
    const sample = selectRows(matrix, Int32Array.from(evenlySpread(matrix.rows, sampled)), poll);
    if (dependentIn(sample).size === 0) return new Set();
  }
  return confirmed(dependentIn(matrix), matrix, poll);
}
