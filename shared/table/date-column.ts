import { formatCount, quote } from '../format';
import { Problem } from '../problem';
import { isMissingValue } from './cells';
import type { Occurrence } from './decimal';
import { areFew, describeStrays, type Draft, occurrences, Tally } from './draft';
import { type DateOrder, parseDate } from './parse-date';
import type { ReadContext } from './source';
import type { NumericColumn } from './table';

export interface DateFindings {
  /** Each spelling's value, under either order. */
  valueOf: Record<DateOrder, Float64Array>;
  /** The order that the column's own cells show. */
  order?: DateOrder;
  /** The first cell that is another date under the other order. */
  doubtful?: Occurrence;
}

/** Null if the column does not hold dates. */
export function findDates({ raw, rows, chosen }: Draft, context: ReadContext): DateFindings | null {
  const blank = (): Float64Array => new Float64Array(raw.spellings.size).fill(NaN);
  const valueOf = { dmy: blank(), mdy: blank() };
  let [dates, strays, dayFirst, monthFirst] = [0, raw.plainNumbers(rows), 0, 0];
  let doubtful: Occurrence | undefined;
  for (const cell of occurrences(raw, context)) {
    if (isMissingValue(cell.text, context.options.missingMarkers)) continue;
    // 20240131 is a number, unless the user says otherwise.
    const text = chosen ? cell.text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3') : cell.text;
    const dmy = parseDate(text, 'dmy');
    const mdy = /^\d{4}/.test(text) ? dmy : parseDate(text, 'mdy');
    [valueOf.dmy[cell.index], valueOf.mdy[cell.index]] = [dmy, mdy];
    if (Number.isNaN(dmy) && Number.isNaN(mdy)) {
      strays += cell.count;
      if (!chosen && !areFew(strays, rows)) return null;
      continue;
    }
    dates += cell.count;
    if (Number.isNaN(mdy)) dayFirst += cell.count;
    else if (Number.isNaN(dmy)) monthFirst += cell.count;
    else if (dmy !== mdy) doubtful ??= cell;
  }
  const contrary = Math.min(dayFirst, monthFirst);
  if (!chosen && (dates === 0 || !areFew(strays + contrary, dates - contrary))) return null;
  if (dayFirst !== monthFirst) return { valueOf, doubtful, order: dayFirst > monthFirst ? 'dmy' : 'mdy' };
  // No country writes month.day.year.
  return { valueOf, doubtful, order: doubtful && /^\d+\./.test(doubtful.text) ? 'dmy' : undefined };
}

/** The column as dates, or null, with the draft untouched, if its dates need an order that nothing gives. */
export function buildDates(
  { name, raw, rows, chosen }: Draft,
  { valueOf, doubtful }: DateFindings,
  order: DateOrder | undefined,
  context: ReadContext,
): NumericColumn | null {
  if (!order && doubtful) {
    const doubt =
      `${quote(doubtful.text)} in column ${quote(name)}, line ${formatCount(doubtful.line)} of ${context.file}, ` +
      'could have the day or the month first.';
    if (chosen) throw new Problem('ambiguous-date', `${doubt} Choose the order.`);
    context.warnings.push({
      code: 'ambiguous-date',
      message: `${doubt} The column is text until you choose the order.`,
    });
    return null;
  }
  const days = valueOf[order ?? 'dmy'];
  const strays = new Tally();
  for (const cell of occurrences(raw, context)) {
    if (Number.isNaN(days[cell.index]) && !isMissingValue(cell.text, context.options.missingMarkers))
      strays.add(cell);
  }
  if (strays.cells > 0) context.warnings.push(describeStrays(name, 'date', strays));
  return { kind: 'date', name, values: raw.toValues(rows, days) };
}
