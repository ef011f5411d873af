import { range, ticks } from 'd3-array';
import { formatDate, MS_PER_DAY } from '../../table/table';

/** Dates are wide, and the figures that have them may be narrow. */
const MOST_TICKS = 4;
const MONTH_STEPS = [1, 2, 3, 6];

/** Round dates within a range of days since 1970, each with its label: years, months, days or times of day. */
export function dateTicks(min: number, max: number): Map<number, string> {
  const labelled = (days: number[], length: number): Map<number, string> =>
    new Map(
      days.filter((day) => day >= min && day <= max).map((day) => [day, formatDate(day).slice(0, length)]),
    );
  const [first, last] = [min, max].map((days) => {
    const date = new Date(days * MS_PER_DAY);
    return 12 * date.getUTCFullYear() + date.getUTCMonth();
  });
  const startOf = (month: number): number => new Date(0).setUTCFullYear(0, month) / MS_PER_DAY;
  const step = MONTH_STEPS.find((months) => last - first <= MOST_TICKS * months);
  if (!step) {
    const years = ticks(first / 12, last / 12, MOST_TICKS).filter(Number.isInteger);
    return labelled(
      years.map((year) => startOf(12 * year)),
      'YYYY'.length,
    );
  }
  if (last - first >= 2)
    return labelled(range(first - (first % step), last + 1, step).map(startOf), 'YYYY-MM'.length);
  const days = ticks(min, max, 2).filter((day) => max - min < 2 || Number.isInteger(day));
  return labelled(days, 'YYYY-MM-DD hh:mm'.length);
}
