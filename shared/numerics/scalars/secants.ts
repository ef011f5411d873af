/** Slopes of chords. A change that is split into parts stays split exactly when each part is multiplied by one. */

/** (eᵃ − eᵇ) / (a − b): the logarithmic mean of eᵃ and eᵇ. */
export function expSecant(a: number, b: number): number {
  const gap = Math.abs(a - b);
  return Math.exp(Math.max(a, b)) * (gap === 0 ? 1 : -Math.expm1(-gap) / gap);
}

export function chanceOf(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The change in probability for each unit of log-odds, between two log-odds. */
export function chanceSecant(a: number, b: number): number {
  return chanceOf(Math.max(a, b)) * chanceOf(-Math.min(a, b)) * expSecant(0, -Math.abs(a - b));
}
