import { divideByTransposed } from './triangular';

/**
 * L in A = L L', row after row. Written out here because a factor of 2,000 parameters takes seconds, and
 * a library's could not be cancelled.
 */
export interface Cholesky {
  size: number;
  lower: Float64Array;
}

const ROWS_BETWEEN_POLLS = 4;

function rangeDot(a: Float64Array, fromA: number, b: Float64Array, fromB: number, length: number): number {
  let even = 0;
  let odd = 0;
  let i = 0;
  for (; i + 1 < length; i += 2) {
    even += a[fromA + i] * b[fromB + i];
    odd += a[fromA + i + 1] * b[fromB + i + 1];
  }
  return even + odd + (i < length ? a[fromA + i] * b[fromB + i] : 0);
}

/** Factors A + diag(ridge) from A's lower triangle; null where that is not positive definite. */
export function cholesky(matrix: Float64Array, ridge: Float64Array, poll: () => void): Cholesky | null {
  const size = ridge.length;
  const lower = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    if (i % ROWS_BETWEEN_POLLS === 0) poll();
    const row = i * size;
    for (let j = 0; j < i; j++) {
      lower[row + j] = (matrix[row + j] - rangeDot(lower, row, lower, j * size, j)) / lower[j * size + j];
    }
    const pivot = matrix[row + i] + ridge[i] - rangeDot(lower, row, lower, row, i);
    if (!(pivot > 0)) return null;
    lower[row + i] = Math.sqrt(pivot);
  }
  return { size, lower };
}

/** As `cholesky`, for a matrix that only rounding can make indefinite: raises `ridge` in place as needed. */
export function dampedCholesky(matrix: Float64Array, ridge: Float64Array, poll: () => void): Cholesky {
  for (let attempt = 0; attempt < 10; attempt++) {
    const factor = cholesky(matrix, ridge, poll);
    if (factor) return factor;
    for (let i = 0; i < ridge.length; i++) ridge[i] *= 100;
  }
  throw new Error('A curvature matrix is not positive semi-definite.');
}

/** Replaces b by L⁻¹b, given that b is zero before index `from`. */
function solveLower({ size, lower }: Cholesky, b: Float64Array, from: number): void {
  for (let i = from; i < size; i++) {
    b[i] = (b[i] - rangeDot(lower, i * size + from, b, from, i - from)) / lower[i * size + i];
  }
}

/** Replaces b by A⁻¹b. */
export function solveInPlace(factor: Cholesky, b: Float64Array): void {
  solveLower(factor, b, 0);
  divideByTransposed(factor.lower, b);
}

/** The columns of L⁻¹, with which c'A⁻¹c is the squared length of their sum weighted by c. */
export function inverseColumns(factor: Cholesky, poll: () => void): Float64Array[] {
  return Array.from({ length: factor.size }, (_, index) => {
    poll();
    const column = new Float64Array(factor.size);
    column[index] = 1;
    solveLower(factor, column, index);
    return column;
  });
}
