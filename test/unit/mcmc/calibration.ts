/**
 * Simulation-based calibration (Talts and others, 2018). Where parameters come from the prior and data from
 * them, a correct sampler ranks the true value uniformly among its draws.
 */

import { evenlySpread } from '@shared/numerics/arrays/positions';
import { createRandom, type Random } from '@shared/numerics/random/random';

/** Each quantity's draws are thinned to this many, which must then be nearly independent. */
export const RANKED_DRAWS = 26;
/** Divides the 27 ranks evenly, and gives an even number of degrees of freedom. */
const BINS = 9;
/** A correct sampler's p-value is below this for one seed in a thousand. */
export const CALIBRATED = 0.001;

/** For each quantity, its true value and its posterior draws. */
export type Replication = { truth: number; draws: ArrayLike<number> }[];

function uniformityP(counts: number[]): number {
  const expected = counts.reduce((sum, count) => sum + count) / BINS;
  const half = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0) / 2;
  // The chi-square tail on 2m degrees of freedom is the chance of a Poisson count below m.
  let [term, tail] = [Math.exp(-half), 0];
  for (let i = 1; i <= (BINS - 1) / 2; i++) [tail, term] = [tail + term, (term * half) / i];
  return tail;
}

/** The p-value of uniform ranks: the least over the quantities, times their number. */
export async function calibrationP(
  replications: number,
  replicate: (random: Random, index: number) => Replication | Promise<Replication>,
): Promise<number> {
  const counts: number[][] = [];
  for (let index = 0; index < replications; index++) {
    const quantities = await replicate(createRandom([2018, index]), index);
    quantities.forEach(({ truth, draws }, quantity) => {
      if (draws.length < RANKED_DRAWS) throw new Error(`Calibration needs ${RANKED_DRAWS} draws`);
      const rank = evenlySpread(draws.length, RANKED_DRAWS).filter((at) => draws[at] < truth).length;
      counts[quantity] ??= new Array(BINS).fill(0);
      counts[quantity][Math.floor((rank * BINS) / (RANKED_DRAWS + 1))]++;
    });
  }
  return Math.min(1, counts.length * Math.min(...counts.map(uniformityP)));
}
