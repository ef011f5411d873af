import { DATE_ORDERS } from '../core/work/reading';
import { MS_PER_DAY, SECONDS_PER_DAY } from './table';

export type DateOrder = (typeof DATE_ORDERS)[number];

/** Spreadsheets count days from 30 December 1899. */
export const SERIAL_OF_1970 = 25_569;

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const LONGEST_DATE = 60;

const TIME =
  /(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT|([+-])(\d\d):?(\d\d)?)?$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
/** With dots, fewer digits make a version number. */
const SHORT_YEAR_FIRST = /^(\d\d)([-/]|\.(?=\d\d\.\d\d))(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?([a-z]{3,9})\.?,?[-/ ]?(\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.?[- ](\d\d?)(?:st|nd|rd|th)?,?[- ](\d{4})$/i;

function monthNamed(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

/** Two-digit years run from 1930 to 2029, as in Excel. */
function daysOf(year: string, month: number, day: number): number {
  const century = year.length > 2 ? 0 : Number(year) < 30 ? 2000 : 1900;
  const date = new Date(0);
  date.setUTCFullYear(century + Number(year), month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() / MS_PER_DAY : NaN;
}

function parseDay(text: string, order: DateOrder): number {
  let match = YEAR_FIRST.exec(text) ?? (order === 'ymd' ? SHORT_YEAR_FIRST.exec(text) : null);
  if (match) return daysOf(match[1], Number(match[3]), Number(match[4]));
  match = YEAR_LAST.exec(text);
  if (match) {
    const [, first, mark, second, year] = match;
    const isVersionNumber = mark === '.' && year.length === 2 && text.length < 8;
    if (isVersionNumber || order === 'ymd') return NaN;
    const [day, month] = order === 'dmy' ? [first, second] : [second, first];
    return daysOf(year, Number(month), Number(day));
  }
  match = DAY_THEN_NAME.exec(text);
  if (match) return daysOf(match[3], monthNamed(match[2]), Number(match[1]));
  match = NAME_THEN_DAY.exec(text);
  return match ? daysOf(match[3], monthNamed(match[1]), Number(match[2])) : NaN;
}

function shareOfDay(time: RegExpExecArray): number {
  const [, hours, minutes, seconds = '0', half = '', sign = '+', zoneHours = '0', zoneMinutes = '0'] = time;
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) >= 61) return NaN;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hours);
  const zone = (sign === '-' ? -1 : 1) * (60 * Number(zoneHours) + Number(zoneMinutes));
  return (60 * (60 * hour + Number(minutes) - zone) + Number(seconds)) / SECONDS_PER_DAY;
}

/** Days since 1970-01-01, or NaN. A time with a zone becomes UTC; the system's zone plays no part. */
export function parseDate(text: string, order: DateOrder): number {
  if (text.length > LONGEST_DATE) return NaN;
  const time = TIME.exec(text);
  const day = parseDay((time ? text.slice(0, time.index) : text).replace(WEEKDAY, ''), order);
  return time ? day + shareOfDay(time) : day;
}

export function looksLikeDate(text: string): boolean {
  return DATE_ORDERS.some((order) => !Number.isNaN(parseDate(text, order)));
}
