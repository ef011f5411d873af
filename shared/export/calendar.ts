/** The Gregorian calendar in arithmetic (Hinnant's algorithms), since no two databases share their date functions. */
import { below, call, choose, minus, over, plus, times, type Operand } from '../expression/stages/build';
import type { Exact } from '../expression/stages/operations';
import type { Stages } from '../expression/stages/stages';

/** From 1 March of the year 0 to 1 January 1970. */
const DAYS_TO_1970 = 719_468;

export const quotient = (a: Operand, b: Operand): Exact => call('floor', over(a, b));
export const remainder = (a: Operand, b: Operand): Exact => minus(a, times(b, quotient(a, b)));

const daysBeforeYear = (year: Exact): Exact =>
  plus(times(365, year), minus(quotient(year, 4), quotient(year, 100)), quotient(year, 400));
const daysSinceMarch = (months: Exact): Exact => quotient(plus(times(153, months), 2), 5);

/** Days since 1970. A month or a day beyond its range runs over into the next. */
export function daysOf(year: Exact, month: Exact, day: Operand): Exact {
  const months = minus(month, 3);
  return plus(
    daysBeforeYear(plus(year, quotient(months, 12))),
    daysSinceMarch(remainder(months, 12)),
    day,
    -DAYS_TO_1970 - 1,
  );
}

export function datePartsOf(
  date: Exact,
  label: string,
  stages: Stages,
): Record<'year' | 'month' | 'day' | 'second', Exact> {
  const add = (part: string, value: Exact): Exact =>
    stages.add(`${label}: ${part}`, choose(call('isBlank', date), NaN, value));
  const seconds = add('seconds', quotient(plus(times(86_400_000, date), 0.5), 1000));
  const days = add('days', plus(quotient(seconds, 86_400), DAYS_TO_1970));
  const guess = add('about the year', quotient(plus(days, 2), 365.2425));
  const year = add('year from March', choose(below(days, daysBeforeYear(guess)), minus(guess, 1), guess));
  const ofYear = add('day from March', minus(days, daysBeforeYear(year)));
  const months = add('month from March', quotient(plus(times(5, ofYear), 2), 153));
  return {
    year: add('year', plus(year, quotient(months, 10))),
    month: add('month', plus(remainder(plus(months, 2), 12), 1)),
    day: add('day', plus(minus(ofYear, daysSinceMarch(months)), 1)),
    second: add('second', remainder(seconds, 86_400)),
  };
}
