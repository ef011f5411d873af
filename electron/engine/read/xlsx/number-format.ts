import { parseDate, SERIAL_OF_1970 } from '@shared/table/parse-date';
import { formatDate, MS_PER_DAY, SECONDS_PER_DAY } from '@shared/table/table';
import { Percentage, textCell, type ParsedCell } from '../cursor';

/** What a number's format says that it is. A number is a count of digits, to which zeros pad a code such as 007. */
export type NumberFormat = 'plain' | 'date' | 'time' | 'duration' | 'percent' | number;

const DAYS_TO_1904 = 1462;
/** 1 January 10000. */
const SERIAL_LIMIT = 2_958_466;
/** 18 May 1927. So many days are a date, even where the format shows only the time. */
const FIRST_TIMESTAMP = 10_000;
/** Excel counts a 29 February 1900, which never was. */
const LEAP_DAY_1900 = 60;

/** The formats that have a number and no code in the file (ECMA-376, 18.8.30), East Asian ones included. */
const BUILT_IN: [first: number, last: number, format: NumberFormat][] = [
  [9, 10, 'percent'],
  [14, 17, 'date'],
  [18, 21, 'time'],
  [22, 22, 'date'],
  [27, 31, 'date'],
  [32, 35, 'time'],
  [36, 36, 'date'],
  [45, 47, 'duration'],
  [50, 58, 'date'],
  [71, 74, 'date'],
  [75, 76, 'time'],
  [77, 77, 'date'],
  [78, 80, 'duration'],
  [81, 81, 'date'],
];

export function numberFormat(id: number, code: string | undefined): NumberFormat {
  if (code === undefined) return BUILT_IN.find(([first, last]) => first <= id && id <= last)?.[2] ?? 'plain';
  // Without literal text, padding, colours and locales. [h] counts hours past 24.
  const [symbols] = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^[\]]*\]|General/gi, '').split(';');
  if (symbols.includes('[')) return 'duration';
  // g and e are the era and its year in East Asian dates.
  if (/[yd]|mmm|^[ge]|^\W*m+\W*$/i.test(symbols)) return 'date';
  if (/h/i.test(symbols) && !/s[.,]0/i.test(symbols)) return 'time';
  if (/s/i.test(symbols)) return 'duration';
  if (symbols.includes('%')) return 'percent';
  return /^0{2,20}$/.test(symbols) ? symbols.length : 'plain';
}

/** ".25", or nothing for a whole second. Spreadsheets keep times to the millisecond. */
function fractionOfSecond(ms: number): string {
  return String((((ms % 1000) + 1000) % 1000) / 1000).slice(1);
}

export function dateCell(days: number): ParsedCell {
  const ms = Math.round(days * MS_PER_DAY);
  return { typed: new Date(ms), number: NaN, text: formatDate(ms / MS_PER_DAY) + fractionOfSecond(ms) };
}

function clockTime(days: number): string {
  const ms = Math.round(days * MS_PER_DAY);
  const parts = [ms / 3_600_000, (ms / 60_000) % 60, (ms / 1000) % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, '0')).join(':') + fractionOfSecond(ms);
}

function serialCell(serial: number, from1904: boolean): ParsedCell {
  if (from1904) return dateCell(serial + DAYS_TO_1904 - SERIAL_OF_1970);
  if (serial < 1) return textCell(clockTime(serial));
  if (Math.floor(serial) === LEAP_DAY_1900) return textCell('1900-02-29');
  return dateCell(serial + Number(serial < LEAP_DAY_1900) - SERIAL_OF_1970);
}

/** The days in a time without a date, as a strict workbook has it: "13:30:00.000" or "PT13H30M". Else NaN. */
function parseIsoTime(text: string): number {
  const match =
    /^(?:1899-12-3[01])?T?(\d+):(\d\d)(?::([\d.]+))?Z?$/.exec(text) ??
    /^PT(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?$/.exec(text);
  if (!match) return NaN;
  const [, hours = '0', minutes = '0', seconds = '0'] = match;
  return (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds)) / SECONDS_PER_DAY;
}

/**
 * A stored number as the sheet shows it, which is also how it would be pasted or saved as CSV, but unrounded.
 * A duration is its seconds.
 */
export function numberCell(value: number, format: NumberFormat, from1904: boolean): ParsedCell {
  const isSerial = value >= 0 && value < SERIAL_LIMIT;
  const isTimestamp = (format === 'time' || format === 'duration') && value >= FIRST_TIMESTAMP;
  if (isSerial && (format === 'date' || isTimestamp)) return serialCell(value, from1904);
  if (format === 'time' && isSerial) return textCell(clockTime(value));
  if (format === 'duration' && Math.abs(value) < SERIAL_LIMIT) {
    const seconds = Math.round(value * MS_PER_DAY) / 1000;
    return { typed: seconds, number: seconds };
  }
  if (format === 'percent' && Number.isFinite(100 * value)) {
    const typed = new Percentage(value);
    return { typed, number: typed.shown, text: typed.toString() };
  }
  if (typeof format === 'number' && Number.isInteger(value) && value >= 0 && String(value).length < format)
    return textCell(String(value).padStart(format, '0'));
  return { typed: value, number: value };
}

/** A cell that a strict workbook stores as an ISO 8601 date, time or duration. */
export function isoCell(text: string, format: NumberFormat): ParsedCell {
  const time = parseIsoTime(text);
  if (Number.isFinite(time)) return numberCell(time, format === 'duration' ? format : 'time', false);
  const days = parseDate(text, 'dmy');
  return Number.isFinite(days) ? dateCell(days) : textCell(text);
}
