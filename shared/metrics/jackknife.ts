import { mean } from '../numerics/statistics/moments';

/** Of the mean of row values, from leaving out one unit at a time. Needs two units, numbered from 0. */
export function jackknifeVariance(values: Float64Array, unitOf: Int32Array, count: number): number {
  const center = mean(values);
  const [residuals, sizes] = [new Float64Array(count), new Int32Array(count)];
  for (let row = 0; row < values.length; row++) {
    residuals[unitOf[row]] += values[row] - center;
    sizes[unitOf[row]]++;
  }
  let squares = 0;
  for (let unit = 0; unit < count; unit++) squares += (residuals[unit] / (values.length - sizes[unit])) ** 2;
  return (squares * (count - 1)) / count;
}
