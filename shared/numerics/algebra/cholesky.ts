/**
 * L in A = L L', row after row. Written out here because a factor of 2,000 parameters takes seconds, and
 * a library's could not be cancelled.
 */
export interface Cholesky {
  size: number;
  lower: Float64Array;
}

function rangeDot(a: Float64Array, fromA: number, b: Float64Array, fromB: number, length: number): number {
  let even = 0;
  let odd = 0;
  let i = fromA;
  let j = fromB;
  const end = fromA + length;
  // Four cells a turn share the loop's own checks.
  for (; i + 3 < end; i += 4, j += 4) {
    even += a[i] * b[j] + a[i + 2] * b[j + 2];
    odd += a[i + 1] * b[j + 1] + a[i + 3] * b[j + 3];
  }
  for (; i < end; i++, j++) even += a[i] * b[j];
  return even + odd;
}

/** Writes the four rows from `top` on, left of column `top`. They share each earlier row, which is read once. */
function eliminateFour(matrix: Float64Array, { size, lower }: Cholesky, top: number): void {
  const a = top * size;
  const b = a + size;
  const c = b + size;
  const d = c + size;
  for (let j = 0; j < top; j++) {
    const row = j * size;
    let restA = matrix[a + j];
    let restB = matrix[b + j];
    let restC = matrix[c + j];
    let restD = matrix[d + j];
    for (let k = 0; k < j; k++) {
      const earlier = lower[row + k];
      restA -= earlier * lower[a + k];
      restB -= earlier * lower[b + k];
      restC -= earlier * lower[c + k];
      restD -= earlier * lower[d + k];
    }
    const pivot = lower[row + j];
    lower[a + j] = restA / pivot;
    lower[b + j] = restB / pivot;
    lower[c + j] = restC / pivot;
    lower[d + j] = restD / pivot;
  }
}

/** Factors A + diag(ridge) from A's lower triangle; null where that is not positive definite. */
export function cholesky(matrix: Float64Array, ridge: Float64Array, poll: () => void): Cholesky | null {
  const size = ridge.length;
  const lower = new Float64Array(size * size);
  const factor = { size, lower };
  for (let i = 0, done = 0; i < size; i++) {
    if (i % 4 === 0) {
      poll();
      done = i + 4 <= size ? i : 0;
      if (done > 0) eliminateFour(matrix, factor, i);
    }
    const row = i * size;
    for (let j = done; j < i; j++) {
      lower[row + j] = (matrix[row + j] - rangeDot(lower, row, lower, j * size, j)) / lower[j * size + j];
    }
    const pivot = matrix[row + i] + ridge[i] - rangeDot(lower, row, lower, row, i);
    if (!(pivot > 0)) return null;
    lower[row + i] = Math.sqrt(pivot);
  }
  return factor;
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

/** Replaces b by L'⁻¹b, two rows at a time, which halves the reading and writing of b. */
function solveUpper({ size, lower }: Cholesky, b: Float64Array): void {
  let i = size - 1;
  for (; i > 0; i -= 2) {
    const row = i * size;
    const above = row - size;
    const first = (b[i] /= lower[row + i]);
    const second = (b[i - 1] = (b[i - 1] - first * lower[row + i - 1]) / lower[above + i - 1]);
    for (let j = 0; j < i - 1; j++) b[j] = b[j] - first * lower[row + j] - second * lower[above + j];
  }
  if (i === 0) b[0] /= lower[0];
}

/** Replaces b by A⁻¹b. */
export function solveInPlace(factor: Cholesky, b: Float64Array): void {
  solveLower(factor, b, 0);
  solveUpper(factor, b);
}

/** A⁻¹b, in a new array. */
export function solved(factor: Cholesky, b: Float64Array): Float64Array {
  const solution = b.slice();
  solveInPlace(factor, solution);
  return solution;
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
