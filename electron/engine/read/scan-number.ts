import { MINUS, PLUS, ZERO } from './bytes';

/** Every power of ten that a float64 holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const LOWER_E = 0x65;
const CASE_BIT = 0x20;
const SAFE_DIGITS = 15;
const INT32_DIGITS = 9;

function isDigit(byte: number): boolean {
  return (byte - ZERO) >>> 0 < 10;
}

/** The digits as one whole number, passing over the decimal mark. */
function longMantissa(bytes: Buffer, start: number, end: number): number {
  let mantissa = 0;
  for (let at = start; at < end; at++) if (isDigit(bytes[at])) mantissa = mantissa * 10 + (bytes[at] - ZERO);
  return mantissa;
}

function parseSlowly(bytes: Buffer, start: number, end: number): number {
  const value = Number(bytes.toString('latin1', start, end).replace(',', '.'));
  return Number.isFinite(value) ? value : NaN;
}

/**
 * Reads the plain number at `start` into `out[slot]`, and returns where it stopped. It stores NaN for what
 * needs a closer look: no digits, an infinite value, or a code such as 007.
 *
 * The result equals Number()'s. A mantissa below 2^53 and a power of ten up to 10^22 are both exact, so
 * their product or quotient is rounded only once (Clinger's fast path). Other numbers go to Number().
 */
export function scanNumber(
  bytes: Buffer,
  start: number,
  mark: number,
  out: Float64Array,
  slot: number,
): number {
  // Signs come at random, so a branch on them would be mispredicted half the time.
  const negative = +(bytes[start] === MINUS);
  const first = start + negative;
  let at = first;
  let digits = 0;
  let byte = bytes[at];
  for (; isDigit(byte); byte = bytes[++at]) digits = (Math.imul(digits, 10) + byte - ZERO) | 0;
  const wholeDigits = at - first;
  let power = 0;
  if (byte === mark) {
    const fraction = ++at;
    for (byte = bytes[at]; isDigit(byte); byte = bytes[++at])
      digits = (Math.imul(digits, 10) + byte - ZERO) | 0;
    power = fraction - at;
  } else if (wholeDigits > SAFE_DIGITS || (wholeDigits > 1 && bytes[first] === ZERO)) {
    out[slot] = NaN;
    return at;
  }
  if (wholeDigits === 0 && power === 0) {
    out[slot] = NaN;
    return at;
  }
  const mantissa = wholeDigits - power > INT32_DIGITS ? longMantissa(bytes, first, at) : digits;

  if ((byte | CASE_BIT) === LOWER_E) {
    const sign = bytes[at + 1];
    const from = sign === MINUS || sign === PLUS ? at + 2 : at + 1;
    if (isDigit(bytes[from])) {
      let exponent = 0;
      for (at = from; isDigit(bytes[at]); at++) exponent = exponent * 10 + (bytes[at] - ZERO);
      power += sign === MINUS ? -exponent : exponent;
    }
  }

  if (mantissa > Number.MAX_SAFE_INTEGER || power < -22 || power > 22) {
    out[slot] = parseSlowly(bytes, start, at);
  } else {
    const size = power < 0 ? mantissa / POWERS[-power] : mantissa * POWERS[power];
    out[slot] = size * (1 - 2 * negative);
  }
  return at;
}
