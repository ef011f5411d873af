export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function norm(vector: Float64Array): number {
  return Math.sqrt(dot(vector, vector));
}

/** into += factor * vector. */
export function addScaled(into: Float64Array, factor: number, vector: Float64Array): void {
  for (let i = 0; i < into.length; i++) into[i] += factor * vector[i];
}

/** A fixed vector with no pattern in it, so that it has a part along any direction that data will give. */
export function genericVector(length: number): Float64Array {
  return Float64Array.from({ length }, (_, i) => Math.sin((i + 1) ** 2));
}

/** a + factor * b, in a new array. A typed array's `map` would take ten times as long. */
export function plusScaled(a: Float64Array, factor: number, b: Float64Array): Float64Array {
  const result = a.slice();
  addScaled(result, factor, b);
  return result;
}

/** Scales each row of `width` values to sum to 1, in place. */
export function normaliseRows(values: Float64Array, width: number): void {
  for (let start = 0; start < values.length; start += width) {
    let total = 0;
    for (let k = 0; k < width; k++) total += values[start + k];
    for (let k = 0; k < width; k++) values[start + k] /= total;
  }
}
