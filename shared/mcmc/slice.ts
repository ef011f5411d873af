import type { Random } from '../numerics/random/random';

const MOST_STEPS = 100;
/** By then the interval has shrunk to the start itself, to the last digit. */
const MOST_SHRINKS = 200;

/**
 * One update of a slice sampler (Neal, 2003), which leaves the density as it is for any `width`, and works
 * best where that is a few standard deviations.
 */
export function sliceStep(
  start: number,
  logDensity: (x: number) => number,
  width: number,
  random: Random,
): number {
  const level = logDensity(start) + Math.log(1 - random.uniform());
  let low = start - width * random.uniform();
  let high = low + width;
  let stepsDown = Math.floor(MOST_STEPS * random.uniform());
  let stepsUp = MOST_STEPS - 1 - stepsDown;
  while (stepsDown-- > 0 && logDensity(low) > level) low -= width;
  while (stepsUp-- > 0 && logDensity(high) > level) high += width;
  for (let shrink = 0; shrink < MOST_SHRINKS; shrink++) {
    const x = low + (high - low) * random.uniform();
    if (logDensity(x) > level) return x;
    if (x < start) low = x;
    else high = x;
  }
  return start;
}
