import { quickselect } from 'd3-array';

const SAMPLE = 1024;
/** Four standard errors of the sample's middle rank. */
const MARGIN = 2 * Math.sqrt(SAMPLE);

/** Moves to the front the values of a band that a sample places round the median, and counts those below it. */
function middleBand(values: Float64Array): { band: Float64Array; below: number } {
  const sample = new Float64Array(SAMPLE)
    .map((_, i) => values[Math.floor((i * values.length) / SAMPLE)])
    .sort();
  const low = sample[SAMPLE / 2 - MARGIN];
  const high = sample[SAMPLE / 2 + MARGIN];
  let below = 0;
  let kept = 0;
  // Counting takes no branch, which the processor would guess wrongly half of the time.
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    values[at] = values[kept];
    values[kept] = value;
    below += +(value < low);
    kept += +(value >= low) & +(value <= high);
  }
  return { band: values.subarray(0, kept), below };
}

/** The mean of the values of rank `upper` and, where the middle is `paired`, of the rank before. */
function selectMiddle(values: Float64Array, upper: number, paired: boolean): number {
  quickselect(values, upper);
  if (!paired) return values[upper];
  return (values.subarray(0, upper).reduce((a, b) => Math.max(a, b)) + values[upper]) / 2;
}

/** Of at least one value, and no NaN. May put them in another order. */
export function medianOf(values: Float64Array): number {
  const [upper, paired] = [values.length >> 1, values.length % 2 === 0];
  if (values.length > 4 * SAMPLE) {
    const { band, below } = middleBand(values);
    if (below < upper && upper < below + band.length) return selectMiddle(band, upper - below, paired);
  }
  return selectMiddle(values, upper, paired);
}
