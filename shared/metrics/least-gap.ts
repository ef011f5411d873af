/** A difference below this is rounding. */
export const ROUNDING = 1e-9;
/** A gap matters if it is this share of the worse model's shortfall, */
const SHARE_OF_WORSE = 0.01;
/** and this share of guessing's, which tells among models that are all nearly perfect. */
const SHARE_OF_GUESS = 0.002;

/** A gap between two models matters only above this. Both arguments are distances from a perfect score. */
export function leastGap(worse: number, guess: number): number {
  return Math.max(ROUNDING, SHARE_OF_WORSE * worse, SHARE_OF_GUESS * guess);
}
