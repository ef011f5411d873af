/** Square matrices, row after row, worked on in place so that a sampler's sweep allocates nothing. */

/** Replaces a lower triangle by its Cholesky factor. No pivot is below `floor`, unless by rounding. */
export function factorInPlace(matrix: Float64Array, size: number, floor: number): void {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = matrix[i * size + j];
      for (let k = 0; k < j; k++) rest -= matrix[i * size + k] * matrix[j * size + k];
      matrix[i * size + j] = j < i ? rest / matrix[j * size + j] : Math.sqrt(Math.max(rest, floor));
    }
  }
}

/** Replaces b by L⁻¹b. */
export function divideByLower(lower: Float64Array, b: Float64Array): void {
  const size = b.length;
  for (let i = 0; i < size; i++) {
    let rest = b[i];
    for (let j = 0; j < i; j++) rest -= lower[i * size + j] * b[j];
    b[i] = rest / lower[i * size + i];
  }
}

/** Replaces b by L'⁻¹b. */
export function divideByTransposed(lower: Float64Array, b: Float64Array): void {
  const size = b.length;
  for (let i = size - 1; i >= 0; i--) {
    const value = b[i] / lower[i * size + i];
    b[i] = value;
    for (let j = 0; j < i; j++) b[j] -= value * lower[i * size + j];
  }
}

export function invertLower(lower: Float64Array, size: number, into: Float64Array): void {
  for (let i = 0; i < size; i++) {
    const row = i * size;
    for (let j = 0; j < i; j++) into[row + j] = 0;
    for (let k = 0; k < i; k++) {
      const factor = lower[row + k] / lower[row + i];
      for (let j = 0; j <= k; j++) into[row + j] -= factor * into[k * size + j];
    }
    into[row + i] = 1 / lower[row + i];
  }
}

/** The product of two lower triangles, which `into` must not share memory with. */
export function multiplyLower(a: Float64Array, b: Float64Array, size: number, into: Float64Array): void {
  for (let i = 0; i < size; i++) {
    const row = i * size;
    for (let j = 0; j <= i; j++) into[row + j] = 0;
    for (let k = 0; k <= i; k++) {
      const factor = a[row + k];
      for (let j = 0; j <= k; j++) into[row + j] += factor * b[k * size + j];
    }
  }
}

/** Row `i` of L times the vector that starts at `from`. */
export function rowTimes(
  lower: Float64Array,
  size: number,
  i: number,
  vector: Float64Array,
  from: number,
): number {
  let sum = 0;
  for (let j = 0; j <= i; j++) sum += lower[i * size + j] * vector[from + j];
  return sum;
}

/** Entry (i, j) of L L'. */
export function rowProduct(lower: Float64Array, size: number, i: number, j: number): number {
  return rowTimes(lower, size, Math.min(i, j), lower, Math.max(i, j) * size);
}

export function logDeterminant(lower: Float64Array, size: number): number {
  let sum = 0;
  for (let i = 0; i < size; i++) sum += Math.log(lower[i * size + i]);
  return sum;
}
