import { deviation, max, mean, median, min, sum } from 'd3-array';
import { formatCount, quote } from '../core/format';
import type { Warning } from '../core/problem';
import { cleanText, excerpt, isMissingValue } from './cells';
import { parseNumber } from './parse-number';
import type { RawColumn } from './raw-column';
import type { Collected, DecimalMark, ReadContext } from './source';

const MOST_TRAILER_ROWS = 15;
const SUM =
  /^(?:(?:grand |overall )?totals?|sum|summe|gesamt(?:summe|ergebnis)?|insgesamt|somme|suma|totale|totaal|итого|合計|合计)(?![\p{L}\d_-])/iu;
const MEAN = /^(?:average|avg|mean|mittelwert|durchschnitt|moyenne|media|promedio)(?![\p{L}\d_-])/iu;
/** Other rows of a summary. Each may be a name too, such as Max, so it takes a sum or a mean to vouch for them. */
const STATISTIC =
  /^(?:s\.?[de]\.?|sem|std?\.? ?(?:dev|err(?:or)?)?\.?|standard (?:deviation|error)|var(?:iance)?|median|mode|min(?:imum)?\.?|max(?:imum)?\.?|range|iqr|cv|count|n|standardabweichung|anzahl|écart[- ]type|médiane):?$/iu;
const REMARK =
  /^(?:```|[*#©] ?\p{L}+ |(?:sources?|notes?|quelle) ?:|(?:generated|exported|printed) (?:on|at|by)\b|\(\d+ rows?)/iu;

type Measure = (values: number[]) => number | undefined;

const MEASURES: [caption: RegExp, Measure][] = [
  [SUM, (values) => sum(values)],
  [MEAN, (values) => mean(values)],
  [/^min/i, (values) => min(values)],
  [/^max/i, (values) => max(values)],
  [/^m[eé]dian/i, (values) => median(values)],
  [/^(?:count|n|anzahl)\b/i, (values) => values.length],
  [/^(?:s\.?d|std?\b|.*dev|standardabweichung|écart)/i, (values) => deviation(values)],
];

/** Whether a row's first cell marks it as no data, given that the row is too short for the table. */
export function opensTrailer(text: string): boolean {
  return REMARK.test(text) || SUM.test(text) || MEAN.test(text);
}

export function isProse(text: string): boolean {
  return /\p{L}.* /u.test(text.slice(0, 100));
}

/** A text that no other cell of its column holds. */
interface Caption {
  text: string;
  line: number;
  is: 'remark' | 'total' | 'statistic';
}

class Tail {
  constructor(
    private readonly columns: RawColumn[],
    private readonly rows: number,
    private readonly decimal: DecimalMark,
    private readonly context: ReadContext,
  ) {}

  private text(column: RawColumn, row: number): string | null {
    const index = column.spellingAt(row);
    return index < 0 ? null : cleanText(column.spellings.text(index));
  }

  private value(column: RawColumn, row: number): number {
    const text = this.text(column, row);
    return text === null ? column.numbers[row] : (parseNumber(text, this.decimal)?.value ?? NaN);
  }

  private filled(row: number): RawColumn[] {
    return this.columns.filter((column) => !isMissingValue(this.text(column, row) ?? '0'));
  }

  /** A table in a sheet seldom starts in column A. */
  private firstFilledColumn(): RawColumn | undefined {
    return this.columns.find(
      ({ spellings }) => spellings.size !== 1 || spellings.text(0) !== '' || spellings.counts[0] < this.rows,
    );
  }

  /** The row's first word, if it is a lone remark or announces a summary. A label from above marks data. */
  caption(row: number, isApart: boolean): Caption | undefined {
    const filled = this.filled(row);
    const words = filled.filter((column) => Number.isNaN(this.value(column, row)));
    const isUnique = (column: RawColumn): boolean => column.spellings.counts[column.spellingAt(row)] === 1;
    if (words.length === 0 || !words.every(isUnique)) return undefined;
    const [column] = words;
    const [index, text] = [column.spellingAt(row), this.text(column, row) ?? ''];
    const isAlone = filled.length === 1 && column === this.firstFilledColumn() && this.columns.length > 1;
    const line = column.spellings.lines[index];
    if (isAlone && (REMARK.test(text) || (isApart && isProse(text)))) return { text, line, is: 'remark' };
    if (SUM.test(text) || MEAN.test(text)) return { text, line, is: 'total' };
    return STATISTIC.test(text) ? { text, line, is: 'statistic' } : undefined;
  }

  /** Whether most numbers of a row are what its caption says of the first `rows` rows, as far as they show. */
  summarises(row: number, rows: number, caption: string): boolean {
    const measure = MEASURES.find(([pattern]) => pattern.test(caption))?.[1];
    if (!measure) return false;
    let [agree, differ] = [0, 0];
    for (const column of this.columns) {
      const stated = this.value(column, row);
      if (Number.isNaN(stated) || stated === 0) continue;
      const values: number[] = [];
      for (let above = 0; above < rows; above++) {
        this.context.tick();
        const value = this.value(column, above);
        if (!Number.isNaN(value)) values.push(value);
      }
      const decimals = String(stated).split('.')[1]?.length ?? 0;
      // Too many rows of data lie within a half of the mean.
      const rounding = !SUM.test(caption) && decimals === 0 ? 0 : 0.5 * 10 ** -decimals;
      const tolerance = Math.max(rounding, 1e-3 * Math.abs(stated));
      if (values.length > 1 && Math.abs((measure(values) ?? NaN) - stated) <= tolerance) agree++;
      else differ++;
    }
    return agree > 0 && agree >= differ;
  }

  /** A spreadsheet's AutoSum row: no caption, two sums or more, and a blank where every other row has a label. */
  isBareTotal(row: number): boolean {
    const filled = this.filled(row);
    const isOnlyBlank = (column: RawColumn): boolean =>
      this.text(column, row) === '' &&
      column.spellings.counts[column.spellingAt(row)] === 1 &&
      Number.isNaN(this.value(column, row - 1));
    return (
      row >= 5 &&
      filled.length > 1 &&
      this.columns.some(isOnlyBlank) &&
      filled.every((column) => this.value(column, row) > this.value(column, row - 1)) &&
      this.summarises(row, row, 'sum')
    );
  }
}

export function describeRemark(text: string, line: number): Warning {
  const message = `Skipped line ${formatCount(line)}, which is not a row of the table: ${quote(excerpt(text))}.`;
  return { code: 'remark', message };
}

/** Of the last rows' captions, from the bottom up, those that open no row of data, and which totals add up. */
function findSummary(tail: Tail, rows: number, found: Caption[]): { captions: Caption[]; addsUp: boolean[] } {
  for (let size = found.length; size > 0; size--) {
    const captions = found.slice(0, size);
    const isRight = (up: number): boolean => tail.summarises(rows - 1 - up, rows - size, captions[up].text);
    const addsUp = captions.map(({ is }, up) => is === 'total' && isRight(up));
    // A mean hardly moves without one row, so it cannot vouch for a Max next to the data, who may be a pupil.
    if (addsUp.includes(true) && (captions[size - 1].is !== 'statistic' || isRight(size - 1)))
      return { captions, addsUp };
    if (found[size - 1].is !== 'statistic') break;
  }
  return { captions: found, addsUp: [] };
}

function describeDoubt({ text, line, is }: Caption): Warning {
  const doubt =
    is === 'total'
      ? 'a row of totals, but its numbers do not add up'
      : 'a summary of the rows above it, but no sum or mean confirms that';
  const message = `Line ${formatCount(line)} (${quote(excerpt(text))}) may be ${doubt}, so it is kept as data.`;
  return { code: 'possible-totals', message };
}

/** Takes totals and remarks off the end, and returns how many rows are left. Totals must add up. */
export function dropTrailer(
  { columns, rows, rowsApart }: Collected,
  decimal: DecimalMark,
  context: ReadContext,
): number {
  const tail = new Tail(columns, rows, decimal, context);
  const found: Caption[] = [];
  while (found.length < Math.min(MOST_TRAILER_ROWS, rows - 1)) {
    const caption = tail.caption(rows - 1 - found.length, found.length < rowsApart);
    if (!caption) break;
    found.push(caption);
  }

  const { captions, addsUp } = findSummary(tail, rows, found);
  let left = rows;
  for (const [up, caption] of captions.entries()) {
    const { text, line, is } = caption;
    if (is === 'remark') {
      context.warnings.push(describeRemark(text, line));
    } else if (is === 'total' ? addsUp[up] : addsUp.includes(true)) {
      const message = `Skipped line ${formatCount(line)} (${quote(excerpt(text))}), which sums up the rows above it.`;
      context.warnings.push({ code: 'totals-row', message, note: true });
    } else {
      context.warnings.push(describeDoubt(captions.slice(up).find((kept) => kept.is === 'total') ?? caption));
      break;
    }
    left--;
  }
  if (captions.length === 0 && tail.isBareTotal(rows - 1)) {
    const message = 'Skipped the last row, which has no label and holds the sums of the rows above it.';
    context.warnings.push({ code: 'totals-row', message });
    left--;
  }
  for (let row = left; row < rows; row++) for (const column of columns) column.forget(row);
  return left;
}
