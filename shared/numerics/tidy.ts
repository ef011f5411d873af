/** Rounds a positive number to one significant digit, in the given direction. */
export function tidy(value: number, round: (digits: number) => number): number {
  const [digits, exponent] = value.toExponential(10).split('e');
  return Number(`${round(Number(digits))}e${exponent}`);
}
