import { formatAlternatives, formatCount, quote } from '../core/format';
import { Problem } from '../core/problem';
import { isMissingValue } from './cells';
import { type OpenOrders, OrderEvidence } from './date-order';
import { areFew, describeStrays, type Draft, occurrences, Tally } from './draft';
import { type DateOrder, parseDate, SERIAL_OF_1970 } from './parse-date';
import type { ReadContext } from './source';
import type { NumericColumn } from './table';

export interface DateFindings extends OpenOrders {
  /** Each spelling's value, under each order. */
  valueOf: Record<DateOrder, Float64Array>;
}

const SHORT_FIELDS = /\b\d\d[-/.]\d\d?[-/.]\d\d?(?!\d)/;
const FIRST_FIELD: Record<DateOrder, string> = { dmy: 'the day', mdy: 'the month', ymd: 'the year' };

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
  const valueOf = { dmy: blank(), mdy: blank(), ymd: blank() };
  const evidence = new OrderEvidence();
  let [dates, strays] = [0, raw.plainNumbers(rows)];
  for (const cell of occurrences(raw, context)) {
    const { text, index, count } = cell;
    if (isMissingValue(text, context.options.missingMarkers)) continue;
    const dmy = chosen === 'date' ? parseChosenDate(text) : parseDate(text, 'dmy');
    const mdy = /^\d{4}/.test(text) ? dmy : parseDate(text, 'mdy');
    const ymd = SHORT_FIELDS.test(text) ? parseDate(text, 'ymd') : dmy === mdy ? dmy : NaN;
    [valueOf.dmy[index], valueOf.mdy[index], valueOf.ymd[index]] = [dmy, mdy, ymd];
    if (Number.isNaN(dmy) && Number.isNaN(mdy) && Number.isNaN(ymd)) {
      strays += count;
      if (!chosen && !areFew(strays, rows)) return null;
      continue;
    }
    dates += count;
    evidence.add(cell, dmy, mdy, ymd);
  }
  const { contrary, ...found } = evidence.weigh();
  if (!chosen && (dates === 0 || !areFew(strays + contrary, dates - contrary))) return null;
  return { valueOf, ...found };
}

/** The user's order where it can apply, else the column's own, else the one that the file's columns have `shown`. */
export function orderFor(
  { orders, fitsYearFirst }: DateFindings,
  chosen: DateOrder | undefined,
  shown: DateOrder[],
): DateOrder | undefined {
  if (chosen && (chosen !== 'ymd' || fitsYearFirst)) return chosen;
  const fitting = orders.filter((order) => shown.includes(order));
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** The column as dates, or null, with the draft untouched, if its dates need an order that nothing gives. */
export function buildDates(
  { name, raw, rows, chosen }: Draft,
  { valueOf, orders, doubtful }: DateFindings,
  order: DateOrder | undefined,
  context: ReadContext,
): NumericColumn | null {
  if (!order && doubtful) {
    const doubt =
      `${quote(doubtful.text)} in column ${quote(name)}, line ${formatCount(doubtful.line)} of ${context.file}, ` +
      `could have ${formatAlternatives(orders.map((open) => FIRST_FIELD[open]))} first.`;
    const code = orders.includes('ymd') ? 'ambiguous-year' : 'ambiguous-date';
    if (chosen) throw new Problem(code, `${doubt} Choose the order.`);
    context.warnings.push({
      code,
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
