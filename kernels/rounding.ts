/** Rounds mantissa × 10^power to the nearest float64, as Number() does. */

/** Every power of ten up to this is exact as a float64. */
const MOST_POWER = 22;
/** A table of them. The optimiser assumes that no table lies below 1024. */
const POWERS: usize = 1024;
/** Stands for a mantissa of more than 18 digits. */
export const TOO_LONG: u64 = 1_000_000_000_000_000_000;

export function storePowers(): void {
  let power: f64 = 1;
  for (let i = 0; i <= MOST_POWER; i++, power *= 10) store<f64>(POWERS + i * 8, power);
}

export function powerOfTen(power: usize): f64 {
  return load<f64>(POWERS + power * 8);
}

/** The upper 26 bits of a float64 (Dekker, 1971), whose products are exact. */
function upperHalf(value: f64): f64 {
  const spread = value * 134217729;
  return spread - (spread - value);
}

/** The nearest float64 to a mantissa of over 53 bits divided by `divisor`, or Infinity where that is in doubt. */
function longQuotient(mantissa: u64, divisor: f64): f64 {
  const high = f64(i64(mantissa));
  const low = f64(i64(mantissa) - i64(high));
  const rough = high / divisor;
  const product = rough * divisor;
  const a = upperHalf(rough);
  const b = upperHalf(divisor);
  const lost = a * b - product + a * (divisor - b) + (rough - a) * b + (rough - a) * (divisor - b);
  const correction = (high - product - lost + low) / divisor;
  const nearest = rough + correction * (1 - 1e-12);
  return nearest == rough + correction * (1 + 1e-12) ? nearest : Infinity;
}

/** Infinity where it cannot tell. A mantissa below 2^53 and an exact power are rounded only once (Clinger, 1990). */
export function scaled(mantissa: u64, power: i32): f64 {
  if (abs(power) > MOST_POWER || mantissa == TOO_LONG) return Infinity;
  const factor = powerOfTen(abs(power));
  if (mantissa >> 53) return power > 0 ? Infinity : longQuotient(mantissa, factor);
  return power > 0 ? f64(i64(mantissa)) * factor : f64(i64(mantissa)) / factor;
}
