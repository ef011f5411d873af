import { formatCount, quote } from '../format';
import { Problem } from '../problem';
import { isMissingValue } from './cells';
import type { Occurrence } from './decimal';
import { areFew, describeStrays, type Draft, occurrences, Tally } from './draft';
import { type DateOrder, parseDate, SERIAL_OF_1970 } from './parse-date';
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

/** Spellings that are numbers unless the user says otherwise: 20240131, 2024-01, 2024 and the serial number 45322. */
function parseChosenDate(text: string): number {
  if (/^\d{5}(?:[.,]\d+)?$/.test(text)) return Number(text.replace(',', '.')) - SERIAL_OF_1970;
  const [, year, month = '01', day = '01'] = /^(\d{4})(?:[-/]?(\d\d)(\d\d)?)?$/.exec(text) ?? [];
  return parseDate(year ? `${year}-${month}-${day}` : text, 'dmy');
}

/** Whether a column would be dates if no kind were chosen. */
export function holdsDates(draft: Draft, context: ReadContext): boolean {
  return findDates({ ...draft, chosen: undefined }, context) !== null;
}

/** Null if the column does not hold dates. */
export function findDates({ raw, rows, chosen }: Draft, context: ReadContext): DateFindings | null {
  const blank = (): Float64Array => new Float64Array(raw.spellings.size).fill(NaN);
  const valueOf = { dmy: blank(), mdy: blank() };
  let [dates, strays, dayFirst, monthFirst] = [0, raw.plainNumbers(rows), 0, 0];
  let doubtful: Occurrence | undefined;
  for (const cell of occurrences(raw, context)) {
    if (isMissingValue(cell.text, context.options.missingMarkers)) continue;
    const dmy = chosen === 'date' ? parseChosenDate(cell.text) : parseDate(cell.text, 'dmy');
    const mdy = /^\d{4}/.test(cell.text) ? dmy : parseDate(cell.text, 'mdy');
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
  if (chosen === 'number') {
    const message = `In column ${quote(name)}, each date became its number in a spreadsheet: the days since 30 December 1899.`;
    context.warnings.push({ code: 'dates-as-numbers', message, note: true });
    return {
      kind: 'number',
      name,
      values: raw.toValues(
        rows,
        days.map((day) => day + SERIAL_OF_1970),
      ),
    };
  }
  return { kind: 'date', name, values: raw.toValues(rows, days) };
}
