import { SERIAL_OF_1970 } from '@shared/table/parse-date';
import { formatDate, MS_PER_DAY } from '@shared/table/table';
import { type ParsedCell, Percentage } from '../cursor';

/** What a number's format says that it is. A number is a count of digits, to which zeros pad a code such as 007. */
export type NumberFormat = 'plain' | 'date' | 'time' | 'percent' | number;

const SECONDS_PER_DAY = 86_400;
const DAYS_TO_1904 = 1462;
/** 1 January 10000. */
const SERIAL_LIMIT = 2_958_466;

/** The formats that have a number and no code in the file (ECMA-376, 18.8.30), East Asian ones included. */
const BUILT_IN: [first: number, last: number, format: NumberFormat][] = [
  [9, 10, 'percent'],
  [14, 17, 'date'],
  [18, 21, 'time'],
  [22, 22, 'date'],
  [27, 31, 'date'],
  [32, 35, 'time'],
  [36, 36, 'date'],
  [45, 47, 'time'],
  [50, 58, 'date'],
];

export function numberFormat(id: number, code: string | undefined): NumberFormat {
  if (code === undefined) return BUILT_IN.find(([first, last]) => first <= id && id <= last)?.[2] ?? 'plain';
  // Without literal text, padding, colours and locales. [h] counts hours past 24.
  const [symbols] = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^[\]]*\]|General/gi, '').split(';');
  if (/[yd]|mmm/i.test(symbols)) return 'date';
  if (/[hs]/i.test(symbols)) return 'time';
  if (symbols.includes('%')) return 'percent';
  return /^0{2,20}$/.test(symbols) ? symbols.length : 'plain';
}

export function textCell(text: string): ParsedCell {
  return { typed: text, number: NaN, text };
}

export function dateCell(days: number): ParsedCell {
  const seconds = Math.round(days * SECONDS_PER_DAY);
  return {
    typed: new Date(Math.round(days * MS_PER_DAY)),
    number: NaN,
    text: formatDate(seconds / SECONDS_PER_DAY),
  };
}

function clockTime(days: number): string {
  const seconds = Math.round(days * SECONDS_PER_DAY);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, '0')).join(':');
}

/** A stored number as the sheet shows it, which is also how it would be pasted or saved as CSV, but unrounded. */
export function numberCell(value: number, format: NumberFormat, from1904: boolean): ParsedCell {
  const isSerial = value >= 0 && value < SERIAL_LIMIT;
  if (format === 'date' && isSerial) return dateCell(value + (from1904 ? DAYS_TO_1904 : 0) - SERIAL_OF_1970);
  if (format === 'time' && isSerial) return textCell(clockTime(value));
  if (format === 'percent' && Number.isFinite(100 * value)) {
    const typed = new Percentage(value);
    return { typed, number: typed.shown, text: typed.toString() };
  }
  if (typeof format === 'number' && Number.isInteger(value) && value >= 0 && String(value).length < format)
    return textCell(String(value).padStart(format, '0'));
  return { typed: value, number: value };
}
