/** Rounds a positive number to one significant digit, in the given direction. */
export function tidy(value: number, round: (digits: number) => number): number {
  const [digits, exponent] = value.toExponential(10).split('e');
  return Number(`${round(Number(digits))}e${exponent}`);
}

/** A zero that went through standardising and back is off by rounding, such as 4e-16. `scale` is its column's spread. */
export function tidyZero(value: number, scale: number): number {
  return Math.abs(value) < 1e-12 * scale ? 0 : value;
}
