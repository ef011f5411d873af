/** Division by a lower triangle L, whose rows are packed one after another. */

import { bothLanes } from './products';

function dot(a: usize, b: usize, bytes: usize): f64 {
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  let at: usize = 0;
  for (; at + 64 <= bytes; at += 64) {
    s0 = f64x2.add(s0, f64x2.mul(v128.load(a + at), v128.load(b + at)));
    s1 = f64x2.add(s1, f64x2.mul(v128.load(a + at, 16), v128.load(b + at, 16)));
    s2 = f64x2.add(s2, f64x2.mul(v128.load(a + at, 32), v128.load(b + at, 32)));
    s3 = f64x2.add(s3, f64x2.mul(v128.load(a + at, 48), v128.load(b + at, 48)));
  }
  let sum = bothLanes(f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3)));
  for (; at < bytes; at += 8) sum += load<f64>(a + at) * load<f64>(b + at);
  return sum;
}

function subtractScaled(into: usize, factor: f64, from: usize, bytes: usize): void {
  const both = f64x2.splat(factor);
  let at: usize = 0;
  for (; at + 64 <= bytes; at += 64) {
    const a = from + at;
    const b = into + at;
    v128.store(b, f64x2.sub(v128.load(b), f64x2.mul(both, v128.load(a))));
    v128.store(b, f64x2.sub(v128.load(b, 16), f64x2.mul(both, v128.load(a, 16))), 16);
    v128.store(b, f64x2.sub(v128.load(b, 32), f64x2.mul(both, v128.load(a, 32))), 32);
    v128.store(b, f64x2.sub(v128.load(b, 48), f64x2.mul(both, v128.load(a, 48))), 48);
  }
  for (; at < bytes; at += 8) store<f64>(into + at, load<f64>(into + at) - factor * load<f64>(from + at));
}

/** Replaces b by L⁻¹b. */
export function divideByLower(lower: usize, size: usize, b: usize): void {
  for (let at: usize = 0; at < size * 8; at += 8, lower += at)
    store<f64>(b + at, (load<f64>(b + at) - dot(lower, b, at)) / load<f64>(lower + at));
}

/** Replaces b by L'⁻¹b. */
export function divideByTransposed(lower: usize, size: usize, b: usize): void {
  let row = lower + size * (size + 1) * 4;
  for (let at = size * 8; at > 0;) {
    row -= at;
    at -= 8;
    const value = load<f64>(b + at) / load<f64>(row + at);
    store<f64>(b + at, value);
    subtractScaled(b, value, row, at);
  }
}
