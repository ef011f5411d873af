/** Sums over rows that may have weights. Without any, each row weighs 1. */

import { valuesAt } from '../arrays/positions';
import { sharedFloat64 } from '../arrays/shared-arrays';
import { mean } from './moments';

export function weightedMean(values: Float64Array, weights?: Float64Array): number {
  if (!weights) return mean(values);
  let [sum, total] = [0, 0];
  for (let row = 0; row < values.length; row++) {
    sum += weights[row] * values[row];
    total += weights[row];
  }
  return sum / total;
}

/** The weight of each code's rows, for codes from 0 to below `count`. */
export function weighCodes(codes: Int32Array, count: number, weights?: Float64Array): number[] {
  const totals = new Array<number>(count).fill(0);
  for (let row = 0; row < codes.length; row++)
    if (codes[row] >= 0) totals[codes[row]] += weights ? weights[row] : 1;
  return totals;
}

/** Kish's (Σ w)² / Σ w²: how many equal rows would give a mean as precisely. */
export function effectiveCount(weights: Float64Array | number[]): number {
  let [sum, squares] = [0, 0];
  for (const weight of weights) {
    sum += weight;
    squares += weight * weight;
  }
  return sum === 0 ? 0 : (sum * sum) / squares;
}

/** The weights of some rows, scaled to a mean of 1. */
export function weightsAt(weights: Float64Array, positions: Int32Array): Float64Array {
  const own = valuesAt(weights, positions, sharedFloat64(positions.length));
  const scale = own.reduce((total, weight) => total + weight / own.length, 0);
  for (let at = 0; at < own.length; at++) own[at] /= scale;
  return own;
}
