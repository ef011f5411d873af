/** Reads decimal numbers from text. */

import { powerOfTen, scaled, TOO_LONG } from './rounding';

const MINUS: u8 = 0x2d;
const PLUS: u8 = 0x2b;
const ZERO: u8 = 0x30;
const LOWER_E: u8 = 0x65;
const CASE_BIT: u8 = 0x20;
/** A longer whole number may be a code, whose last digits a float64 would lose. */
const SAFE_DIGITS: usize = 15;

/** Vector constants, kept in memory after the powers of ten. */
const ZEROS = 1216;
const PAST_NINE = ZEROS + 16;
const PLACES = ZEROS + 32;
const TENS = ZEROS + 48;
const HUNDREDS = ZEROS + 64;
const MYRIADS = ZEROS + 80;

export function storeDigitConstants(): void {
  v128.store(ZEROS, i8x16.splat(i8(ZERO)));
  v128.store(PAST_NINE, i8x16.splat(i8(0x80 - 10)));
  for (let lane = 0; lane < 16; lane++) store<i8>(PLACES + lane, lane - 16);
  v128.store(TENS, i16x8.splat(i16(1 + (10 << 8))));
  v128.store(HUNDREDS, i32x4.splat(100 + (1 << 16)));
  v128.store(MYRIADS, i32x4.splat(10_000 + (1 << 16)));
}

/** The `count` digits in `bytes` as one whole number, passing over the mark after `whole` of them. */
function joinDigits(bytes: v128, whole: usize, count: usize): i64 {
  const places = i8x16.add(v128.load(PLACES), i8x16.splat(i8(count)));
  const digits = i8x16.swizzle(bytes, i8x16.sub(places, i8x16.gt_s(places, i8x16.splat(i8(whole - 1)))));
  const twos = i16x8.shr_u(i16x8.mul(digits, v128.load(TENS)), 8);
  const fours = i32x4.dot_i16x8_s(twos, v128.load(HUNDREDS));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_u(fours, fours), v128.load(MYRIADS));
  const both = i64x2.extract_lane(eights, 0);
  return (both & 0xffffffff) * 100_000_000 + (both >> 32);
}

function isDigit(at: usize): bool {
  return u32(load<u8>(at)) - ZERO < 10;
}

function storeSigned(into: usize, size: f64, negative: bool): void {
  store<u64>(into, reinterpret<u64>(size) | (u64(negative) << 63));
}

/**
 * Stores at `into` the number that starts at `start`, and returns where it stopped. That is NaN for what needs a
 * closer look (no digits, or a code such as 007), and infinite for a number that is too hard to round here.
 */
function scanNumber(start: usize, mark: i32, into: usize): usize {
  const negative = load<u8>(start) == MINUS;
  const first = start + usize(negative);
  let mantissa: u64 = 0;
  let fraction: usize = 0;
  let at = first;
  for (; ; at++) {
    if (isDigit(at)) mantissa = min(mantissa * 10 + load<u8>(at) - ZERO, TOO_LONG);
    else if (i32(load<u8>(at)) == mark && !fraction) fraction = at + 1;
    else break;
  }
  const digits = at - first - usize(fraction != 0);
  if (digits == 0 || (!fraction && (digits > SAFE_DIGITS || (digits > 1 && load<u8>(first) == ZERO)))) {
    store<f64>(into, NaN);
    return at;
  }
  let power = fraction ? i32(fraction - at) : 0;
  if ((load<u8>(at) | CASE_BIT) == LOWER_E) {
    const sign = load<u8>(at, 1);
    const from = at + 1 + usize(sign == MINUS || sign == PLUS);
    let exponent = 0;
    if (isDigit(from))
      for (at = from; isDigit(at); at++) exponent = min(exponent * 10 + load<u8>(at) - ZERO, 100_000_000);
    power += sign == MINUS ? -exponent : exponent;
  }
  storeSigned(into, scaled(mantissa, power), negative);
  return at;
}

/** As `scanNumber` for one that fits 16 bytes, with no branch on a digit to guess wrongly. Otherwise returns 0. */
function scanShortNumber(start: usize, mark: i32, into: usize): usize {
  const negative = load<u8>(start) == MINUS;
  const first = start + usize(negative);
  const bytes = v128.xor(v128.load(first), v128.load(ZEROS));
  const others = i8x16.bitmask(i8x16.add_sat_u(bytes, v128.load(PAST_NINE))) | 0x30000;
  const whole = usize(ctz(others));
  let length = whole;
  let places: usize = 0;
  if (i32(load<u8>(first + whole)) == mark) {
    length = usize(ctz(others & (others - 1)));
    places = length - whole - 1;
  } else if (load<u8>(first) == ZERO && whole > 1) return 0;
  if (whole + places == 0 || length > SAFE_DIGITS || (load<u8>(first + length) | CASE_BIT) == LOWER_E)
    return 0;
  storeSigned(into, f64(joinDigits(bytes, whole, whole + places)) / powerOfTen(places), negative);
  return first + length;
}

/** A row's cells. electron/engine/read/row-cells.ts writes these fields, in this order. */
@unmanaged
export class Cells {
  room: usize;
  // Addresses. Starts and ends count from `text`.
  text: usize;
  starts: usize;
  ends: usize;
  numbers: usize;
}

/** Reads cells from `cell` on, while each is a finished number and `separator` follows it. Returns the last. */
export function scanNumbers(cells: Cells, start: usize, cell: usize, separator: i32, mark: i32): usize {
  const text = cells.text;
  const starts = cells.starts;
  const ends = cells.ends;
  const numbers = cells.numbers;
  const last = cells.room - 1;
  for (let at = text + start; ; at++, cell++) {
    store<u32>(starts + cell * 4, at - text);
    const into = numbers + cell * 8;
    const end = inline.always(scanShortNumber(at, mark, into));
    at = end ? end : scanNumber(at, mark, into);
    store<u32>(ends + cell * 4, at - text);
    if (i32(load<u8>(at)) != separator) break;
    if (cell == last || (!end && abs(load<f64>(into)) == Infinity)) break;
  }
  return cell;
}
