import { formatCount, plural } from '@shared/core/format';
import { Problem, type Warning } from '@shared/core/problem';
import { cleanText } from '@shared/table/cells';
import { isValue } from '@shared/table/header';
import { describeRow } from '@shared/table/layout';
import type { Layout, Row } from '@shared/table/source';
import { describeRemark, isProse, opensTrailer } from '@shared/table/trailer';
import { ByteSpellings } from './byte-spellings';
import { currentRow, type Cursor, type Walk } from './cursor';

const MOST_REMARKS = 20;
const MOST_SPELLINGS = 10_000;

/** Lines of one sort: how many, and the first. */
export class Lines {
  count = 0;
  first = 0;

  add(line: number): void {
    if (this.count++ === 0) this.first = line;
  }

  describe(one: string, many?: string): string {
    return `${plural(this.count, one, many)} (${this.count > 1 ? 'from ' : ''}line ${formatCount(this.first)})`;
  }
}

/** Where a row first shows whether it repeats the header, or -1 if a repeat could as well be data. */
function tellingColumn({ header, valueColumn }: Layout): number {
  if (valueColumn >= 0) return valueColumn;
  const names = header.filter(Boolean);
  return names.length > 1 ? header.findIndex((name) => name !== '' && !isValue(name)) : -1;
}

/** Moves a cursor over the rows that hold data, and accounts for every other line. */
export class DataRows implements Walk {
  rowsApart = 0;
  private readonly width: number;
  private readonly telling: number;
  /** Which spellings of the telling column are its name: making a string for every row would take a third of the time. */
  private seen = { spellings: new ByteSpellings(), isName: [] as boolean[] };
  private readonly empty = new Lines();
  private readonly comments = new Lines();
  private readonly headers = new Lines();
  private readonly overlong = new Lines();
  /** Short lines that are remarks if no data follows them, and ragged rows if any does. */
  private readonly remarks: Row[] = [];
  private lastDataLine = 0;
  private lastEmptyLine = 0;
  private emptyAmongData = 0;

  constructor(
    readonly cursor: Cursor,
    private readonly layout: Layout,
    private readonly file: string,
    private readonly formatWarnings: () => Warning[] = () => [],
  ) {
    this.width = layout.header.length;
    this.telling = tellingColumn(layout);
  }

  next(): boolean {
    const { cursor } = this;
    while (cursor.next()) {
      if (cursor.line < this.layout.firstDataLine || !this.isData()) continue;
      if (this.remarks.length > 0) throw this.ragged(this.remarks[0]);
      if (this.lastDataLine > 0 && this.lastEmptyLine > this.lastDataLine) this.rowsApart = 1;
      else if (this.rowsApart > 0) this.rowsApart++;
      this.lastDataLine = cursor.line;
      this.emptyAmongData = this.empty.count;
      return true;
    }
    return false;
  }

  warnings(): Warning[] {
    const warnings = this.remarks.map(({ line, cells }) => describeRemark(cells.join(', '), line));
    const skipped = (code: string, lines: Lines, one: string, many?: string): void => {
      if (lines.count > 0)
        warnings.push({ code, message: `Skipped ${lines.describe(one, many)}.`, note: true });
    };
    if (this.emptyAmongData > 0) skipped('empty-rows', this.empty, 'empty row');
    skipped('comment-lines', this.comments, 'comment line');
    skipped('repeated-header', this.headers, 'repeat of the header', 'repeats of the header');
    if (this.overlong.count > 0) {
      const message = `Empty cells past the last column were ignored in ${this.overlong.describe('row')}. Check that no value has slipped into the next column.`;
      warnings.push({ code: 'extra-separators', message });
    }
    return [...warnings, ...this.formatWarnings()];
  }

  private isData(): boolean {
    const { cursor, width } = this;
    if (cursor.isBlankFrom(0)) {
      this.empty.add(cursor.line);
      this.lastEmptyLine = cursor.line;
      if (cursor.count > 1) this.emptyAmongData = this.empty.count;
      return false;
    }
    if (cursor.count < width || !cursor.isBlankFrom(width)) {
      this.setAside(currentRow(cursor));
      return false;
    }
    if (this.repeatsHeader()) {
      this.headers.add(cursor.line);
      return false;
    }
    if (cursor.count !== width && cursor.count !== this.layout.usualCells) this.overlong.add(cursor.line);
    return true;
  }

  private repeatsHeader(): boolean {
    const { cursor, telling } = this;
    const { header } = this.layout;
    if (telling < 0 || !Number.isNaN(cursor.numbers[telling])) return false;
    const matches = (name: string, cell: number): boolean => cleanText(cursor.text(cell)) === name;
    if (this.seen.isName.length > MOST_SPELLINGS) this.seen = { spellings: new ByteSpellings(), isName: [] };
    const { spellings, isName } = this.seen;
    const spelling = cursor.spell(telling, spellings);
    return (isName[spelling] ??= matches(header[telling], telling)) && header.every(matches);
  }

  private setAside(row: Row): void {
    const first = cleanText(row.cells[0]);
    if (row.cells.length > this.width) throw this.ragged(row);
    if (row.cells.length === 1 && /^#(?: |#|$)/.test(first)) return this.comments.add(row.line);
    // Anything else that is short could be a row cut off, which must not vanish.
    const isApart = this.lastEmptyLine > this.lastDataLine || this.remarks.length > 0;
    const isRemark = row.cells.length === 1 && isApart && isProse(first);
    if (!isRemark && !opensTrailer(first)) throw this.ragged(this.remarks[0] ?? row);
    if (this.remarks.push(row) > MOST_REMARKS) throw this.ragged(this.remarks[0]);
  }

  private ragged(row: Row): Problem {
    const cause =
      row.cells.length > this.width
        ? 'A cell that holds the separator needs quotation marks around it.'
        : 'A cell may be missing, or the row cut short.';
    return new Problem(
      'ragged-row',
      `Line ${formatCount(row.line)} of ${this.file} has ${plural(row.cells.length, 'cell')}, but the table has ` +
        `${plural(this.width, 'column')}: ${describeRow(row)}. ${cause}`,
    );
  }
}
