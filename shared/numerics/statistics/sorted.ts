/** Squares overflow beyond this, and underflow below its inverse. */
export const LARGEST_DRAWN = 1e150;

export function sortedPresent(values: Float64Array): Float64Array {
  return values.filter((value) => Math.abs(value) <= LARGEST_DRAWN).sort();
}
