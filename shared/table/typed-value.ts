/** A number or a date that the analyst typed, with no column around it to show how it is written. */

import { quote } from '../core/format';
import { DATE_ORDERS } from '../core/work/reading';
import { excerpt } from './cells';
import { parseDate } from './parse-date';
import { parseAsNumber, parseCensored } from './parse-number';
import type { NumericColumn } from './table';

export interface TypedValue {
  /** NaN where there is a fault. */
  value: number;
  fault: string | null;
}

const faulty = (text: string, why: string): TypedValue => ({
  value: NaN,
  fault: `${quote(excerpt(text))} ${why}`,
});

/** A point is a decimal mark. A comma is read only where it has one meaning: "1,5", but not "1,500". */
function typedNumber(text: string): TypedValue {
  const [point, comma] = (['.', ','] as const).map(
    (mark) => (parseAsNumber(text, mark) ?? parseCensored(text, mark))?.value,
  );
  const value = point ?? comma;
  if (value === undefined || !Number.isFinite(value)) return faulty(text, 'is not a number.');
  if (text.includes(',') && comma !== undefined && comma !== value)
    return faulty(text, `could be ${comma} or ${value}. Type one of those.`);
  return { value, fault: null };
}

function typedDate(text: string): TypedValue {
  const days = DATE_ORDERS.map((order) => parseDate(text, order)).filter(Number.isFinite);
  if (new Set(days).size === 1) return { value: days[0], fault: null };
  const why = days.length === 0 ? 'is not a date' : 'could be more than one date';
  return faulty(text, `${why}. Type it as YYYY-MM-DD.`);
}

export function typedValue(kind: NumericColumn['kind'], text: string): TypedValue {
  return kind === 'date' ? typedDate(text) : typedNumber(text);
}
