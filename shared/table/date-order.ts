import type { Occurrence } from './decimal';
import { areFew } from './draft';
import type { DateOrder } from './parse-date';
import { DATE_ORDERS } from '../core/work/reading';

export interface OpenOrders {
  /** The orders that the column's own cells leave open; none where it makes no difference. */
  orders: DateOrder[];
  /** Whether any cell could start with a year of two digits. */
  fitsYearFirst: boolean;
  /** The first cell that is another date under another of `orders`. */
  doubtful?: Occurrence;
}

const DAYS_PER_YEAR = 365.25;
/** Days of the month that are taken for years spread over more years than this, given enough rows. */
const WIDEST_YEARS = 26;
/** Only a 30th or 31st that is taken for 1930 or 1931 spreads them over more than this. */
const WRAPPED_YEARS = 31;
const NEARLY_ALL = 0.95;

/** The cells that are dates under one order, and the time that they cover. */
class DateSpread {
  cells = 0;
  private earliest = Infinity;
  private latest = -Infinity;

  add(days: number, count: number): void {
    if (Number.isNaN(days)) return;
    this.cells += count;
    this.earliest = Math.min(this.earliest, days);
    this.latest = Math.max(this.latest, days);
  }

  get years(): number {
    return Math.max(0, this.latest - this.earliest) / DAYS_PER_YEAR;
  }
}

/** Dashes are usual with the year first, and so is a last 01, as the first of a month. */
function hintsAtYearFirst(text: string): boolean {
  return /^\d\d(?:-|[/.]\d\d?[/.]01\b)/.test(text);
}

/** `first` and `last` are a column read with the year there; `hinted` says that every cell `hintsAtYearFirst`. */
function placeOfYear(first: DateSpread, last: DateSpread, hinted: boolean): 'first' | 'last' | 'either' {
  if (first.cells === 0 || first.cells < NEARLY_ALL * last.cells) return 'last';
  if (!areFew(first.cells - last.cells, last.cells)) return 'first';
  const [firstIsWide, lastIsWide] = [first, last].map(({ years }) => years > WIDEST_YEARS);
  if (lastIsWide && !firstIsWide) return hinted || last.years > WRAPPED_YEARS ? 'first' : 'either';
  if (firstIsWide && !lastIsWide) return 'last';
  if (firstIsWide) return last.cells > first.cells ? 'last' : 'either';
  return !hinted && last.years <= first.years ? 'last' : 'either';
}

/** What a column's cells say about their order. Only those that depend on it have a say. */
export class OrderEvidence {
  private readonly yearFirst = new DateSpread();
  private readonly yearLast = new DateSpread();
  private hinted = true;
  private dayFirst = 0;
  private monthFirst = 0;
  private doubtfulDay?: Occurrence;
  private doubtfulYear?: Occurrence;
  private cells = 0;

  add(cell: Occurrence, dmy: number, mdy: number, ymd: number): void {
    if (dmy === mdy && dmy === ymd) return;
    const yearLast = Number.isNaN(dmy) ? mdy : dmy;
    this.cells += cell.count;
    this.yearFirst.add(ymd, cell.count);
    this.yearLast.add(yearLast, cell.count);
    this.hinted &&= hintsAtYearFirst(cell.text);
    if (Number.isNaN(yearLast)) return;
    if (!Number.isNaN(ymd)) this.doubtfulYear ??= cell;
    if (Number.isNaN(mdy)) this.dayFirst += cell.count;
    else if (Number.isNaN(dmy)) this.monthFirst += cell.count;
    else if (dmy !== mdy) this.doubtfulDay ??= cell;
  }

  private yearLastOrders(): DateOrder[] {
    if (this.dayFirst !== this.monthFirst) return [this.dayFirst > this.monthFirst ? 'dmy' : 'mdy'];
    if (!this.doubtfulDay) return [];
    // No country writes month.day.year.
    return /^\d+\./.test(this.doubtfulDay.text) ? ['dmy'] : ['dmy', 'mdy'];
  }

  /** `contrary` counts the cells that are dates only under an order that is ruled out. */
  weigh(): OpenOrders & { contrary: number } {
    const { yearFirst, yearLast, cells } = this;
    const fitsYearFirst = yearFirst.cells > 0;
    const place = placeOfYear(yearFirst, yearLast, this.hinted);
    if (place === 'first') return { orders: ['ymd'], fitsYearFirst, contrary: cells - yearFirst.cells };
    const orders = this.yearLastOrders();
    const contrary = cells - yearLast.cells + Math.min(this.dayFirst, this.monthFirst);
    if (place === 'last') return { orders, fitsYearFirst, contrary, doubtful: this.doubtfulDay };
    const open: DateOrder[] = orders.length > 0 ? [...orders, 'ymd'] : [...DATE_ORDERS];
    return { orders: open, fitsYearFirst, contrary, doubtful: this.doubtfulYear };
  }
}
