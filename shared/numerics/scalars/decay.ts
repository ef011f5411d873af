/** e to minus this is lost in a sum that holds a 1. */
const NEGLIGIBLE = 37;
const STEPS_A_UNIT = 64;
const TABLE = Float64Array.from({ length: NEGLIGIBLE * STEPS_A_UNIT }, (_, step) =>
  Math.exp(-step / STEPS_A_UNIT),
);

/**
 * e⁻ˣ for x ≥ 0, to 13 digits, or 0 where that is negligible. A table and a short series take a fraction of the
 * time of `Math.exp`, which is a call out of compiled code and was most of a Gibbs sweep.
 */
export function decay(x: number): number {
  if (!(x < NEGLIGIBLE)) return 0;
  const step = (x * STEPS_A_UNIT) | 0;
  const r = step / STEPS_A_UNIT - x;
  const square = r * r;
  return TABLE[step] * (1 + r + square * (1 / 2 + r * (1 / 6) + square * (1 / 24 + r * (1 / 120))));
}
