import { mean } from 'd3-array';
import { evenlySpread } from '../../numerics/arrays/positions';
import { filled } from '../../wasm/matrix/design-matrix';

const SAMPLED_ROWS = 64;

const STRETCH_ROWS = 4096;

const square = (value: number): number => value * value;

/** Adds to `sums` those of value - guess and of its square, and widens the least and the greatest after them. */
function addStretch(
  guess: number,
  values: Float64Array,
  fill: number,
  rows: Int32Array,
  sums: Float64Array,
): void {
  // The signs tell V8 that these are numbers. Otherwise it boxes every cell that `fill` might stand for.
  const origin = +guess;
  const filler = +fill;
  let sum = 0;
  let squares = 0;
  let low = sums[2];
  let high = sums[3];
  let at = 0;
  for (; at + 3 < rows.length; at += 4) {
    const a = filled(values[rows[at]], filler);
    const b = filled(values[rows[at + 1]], filler);
    const c = filled(values[rows[at + 2]], filler);
    const d = filled(values[rows[at + 3]], filler);
    sum += a - origin + (b - origin) + (c - origin + (d - origin));
    squares += square(a - origin) + square(b - origin) + (square(c - origin) + square(d - origin));
    if (a < low || b < low || c < low || d < low) low = Math.min(a, b, c, d);
    if (a > high || b > high || c > high || d > high) high = Math.max(a, b, c, d);
  }
  for (; at < rows.length; at++) {
    const value = filled(values[rows[at]], filler);
    sum += value - origin;
    squares += square(value - origin);
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  sums.set([sums[0] + sum, sums[1] + squares, low, high]);
}

/** One pass. Its sums are about the mean of a few rows, so that the squares lose nothing to a large mean. */
export function moments(
  values: Float64Array,
  fill: number,
  rows: Int32Array,
): Record<'center' | 'scale' | 'low' | 'high', number> {
  const guess = mean(evenlySpread(rows.length, SAMPLED_ROWS), (at) => values[rows[at]]) ?? fill;
  const sums = Float64Array.of(0, 0, Infinity, -Infinity);
  for (let first = 0; first < rows.length; first += STRETCH_ROWS)
    addStretch(guess, values, fill, rows.subarray(first, first + STRETCH_ROWS), sums);
  const [sum, squares, low, high] = sums;
  const drift = sum / rows.length;
  return { center: guess + drift, scale: Math.sqrt(squares / rows.length - drift * drift), low, high };
}
