/** The arithmetic of single values, where a spreadsheet's differs from JavaScript's. */

import { MS_PER_DAY } from '../table/table';
import type { Value } from './expression';

const SPREADSHEET_DIGITS = 15;
/** Numbers that differ by less than this share are equal, so that 0.1 + 0.2 = 0.3. */
export const ROUNDING_ERROR = 2 ** -48;

/** Negative, zero or positive. Texts are compared without regard to letter case. */
export function compareValues(a: Value, b: Value): number {
  if (a === b) return 0;
  if (typeof a === 'string' || typeof b === 'string') {
    const [x, y] = [String(a).toLowerCase(), String(b).toLowerCase()];
    return Number(x > y) - Number(x < y);
  }
  const isNear = Math.abs(a - b) < ROUNDING_ERROR * Math.abs(a);
  return isNear && !(Number.isInteger(a) && Number.isInteger(b)) ? 0 : a - b;
}

/** Half away from zero, as the decimals read: 1.005 is stored as a little less, and still becomes 1.01. */
export function roundAway(value: number, decimals: number): number {
  const scale = 10 ** Math.abs(Math.trunc(decimals));
  const scaled = decimals < 0 ? Math.abs(value) / scale : Math.abs(value) * scale;
  if (!(scaled < 10 ** SPREADSHEET_DIGITS)) return value;
  const isNearHalf = Math.abs((scaled % 1) - 0.5) < ROUNDING_ERROR * scaled;
  const whole = Math.round(isNearHalf ? Number(scaled.toPrecision(SPREADSHEET_DIGITS)) : scaled);
  return Math.sign(value) * (decimals < 0 ? whole * scale : whole / scale);
}

export function numberAsText(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(SPREADSHEET_DIGITS)));
}

export function truthAsText(value: Value | null): string {
  return value ? 'TRUE' : 'FALSE';
}

export function textAsNumber(text: string): number {
  return /^\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?\s*$/i.test(text) ? Number(text) : NaN;
}

export function calendarDate(days: number): Date {
  return new Date(Math.round(days * MS_PER_DAY));
}

/** A month or a day beyond its range runs over into the next. */
export function daysOfDate(year: number, month: number, day: number): number {
  return new Date(0).setUTCFullYear(year, month - 1, day) / MS_PER_DAY;
}
