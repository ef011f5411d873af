/** V8 rebuilds a vector constant each time that it is used, so they are loaded from the start of memory. */
const ONE = 0;
const LOG2_E = 16;
/** Adding this rounds to a whole number, and leaves that number's biased exponent in the lowest bits. */
const ROUNDER = 32;
const LN2_HIGH = 48;
const LN2_LOW = 64;
const UNDERFLOW = 80;
const PADE = 96;

function keep(address: usize, value: f64): void {
  v128.store(address, f64x2.splat(value));
}

export function storeSeries(): void {
  keep(ONE, 1);
  keep(LOG2_E, Math.LOG2E);
  keep(ROUNDER, 6755399441055744.0 + 1023);
  keep(LN2_HIGH, 6.9314718036912381649e-1);
  keep(LN2_LOW, 1.90821492927058770002e-10);
  keep(UNDERFLOW, -708);
  keep(PADE, 1.0 / 2);
  keep(PADE + 16, 5.0 / 44);
  keep(PADE + 32, 1.0 / 66);
  keep(PADE + 48, 1.0 / 792);
  keep(PADE + 64, 1.0 / 15840);
  keep(PADE + 80, 1.0 / 665280);
}

export function ones(): v128 {
  return v128.load(ONE);
}

function multiplyAdd(a: v128, b: v128, constant: usize): v128 {
  return f64x2.add(f64x2.mul(a, b), v128.load(constant));
}

/** eˣ = 2ᵏ eʳ with |r| ≤ ln 2 / 2, and eʳ by its [6/6] Padé approximant, (even + odd) / (even - odd). */
function exponential(x: v128): v128 {
  const rounded = multiplyAdd(x, v128.load(LOG2_E), ROUNDER);
  const k = f64x2.sub(rounded, v128.load(ROUNDER));
  const r = f64x2.sub(f64x2.sub(x, f64x2.mul(k, v128.load(LN2_HIGH))), f64x2.mul(k, v128.load(LN2_LOW)));
  const square = f64x2.mul(r, r);
  const odd = f64x2.mul(r, multiplyAdd(square, multiplyAdd(square, v128.load(PADE + 64), PADE + 32), PADE));
  const inner = multiplyAdd(square, multiplyAdd(square, v128.load(PADE + 80), PADE + 48), PADE + 16);
  const even = multiplyAdd(square, inner, ONE);
  const power = f64x2.mul(f64x2.div(f64x2.add(even, odd), f64x2.sub(even, odd)), i64x2.shl(rounded, 52));
  return v128.andnot(power, f64x2.lt(x, v128.load(UNDERFLOW)));
}

/** Replaces each x ≤ 0 by eˣ, or by 0 where that underflows. */
export function exponentiate(strip: usize, bytes: usize): void {
  for (let at = strip; at < strip + bytes; at += 16) v128.store(at, exponential(v128.load(at)));
}
