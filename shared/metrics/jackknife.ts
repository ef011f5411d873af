import { effectiveCount, weighCodes, weightedMean } from '../numerics/statistics/weighted';

/** Of the mean of row values, from leaving out one unit at a time. Needs two units, numbered from 0. */
export function jackknifeVariance(
  values: Float64Array,
  unitOf: Int32Array,
  count: number,
  weights?: Float64Array,
): number {
  const center = weightedMean(values, weights);
  const [residuals, sizes] = [new Float64Array(count), new Float64Array(count)];
  let total = 0;
  for (let row = 0; row < values.length; row++) {
    const weight = weights ? weights[row] : 1;
    residuals[unitOf[row]] += weight * (values[row] - center);
    sizes[unitOf[row]] += weight;
    total += weight;
  }
  let squares = 0;
  for (let unit = 0; unit < count; unit++)
    squares += (residuals[unit] / Math.max(total - sizes[unit], Number.EPSILON)) ** 2;
  return (squares * (count - 1)) / count;
}

/** How many equal units these are worth: all of them, unless survey weights make some count for more. */
export function effectiveUnits(unitOf: Int32Array, count: number, weights?: Float64Array): number {
  return weights ? Math.max(2, effectiveCount(weighCodes(unitOf, count, weights))) : count;
}
