import { formatCount, plural } from '@shared/core/format';
import { Problem, type Warning } from '@shared/core/problem';
import { cleanText, isMissingValue } from '@shared/table/cells';
import { isValue } from '@shared/table/header';
import { describeRow } from '@shared/table/layout';
import type { Layout, Row } from '@shared/table/source';
import { describeRemark, isProse, opensTrailer } from '@shared/table/trailer';
import { ByteSpellings } from './byte-spellings';
import { currentRow, ParsedCursor, textCell, type Cursor, type Walk } from './cursor';

const MOST_REMARKS = 20;
const MOST_SPELLINGS = 10_000;

/** Lines of one sort: how many, and the first. */
export class Lines {
  count = 0;
  first = 0;

  add(line: number): void {
    if (this.count++ === 0 || line < this.first) this.first = line;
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
  cursor: Cursor;
  protected readonly width: number;
  protected readonly short = new Lines();
  protected lastShortLine = 0;
  private readonly telling: number;
  /** Which spellings of the telling column are its name: making a string for every row would take a third of the time. */
  private seen = { spellings: new ByteSpellings(), isName: [] as boolean[] };
  private readonly empty = new Lines();
  private readonly comments = new Lines();
  private readonly headers = new Lines();
  private readonly overlong = new Lines();
  private readonly remarks: Row[] = [];
  /** Short lines, such as “Total,12”, that are rows if data follows them and remarks if none does. */
  private readonly held: Row[] = [];
  /** Whether the source stands on a row that has to wait for the held ones. */
  private isWaiting = false;
  private lastDataLine = 0;
  private lastEmptyLine = 0;
  private emptyAmongData = 0;

  constructor(
    private readonly source: Cursor,
    private readonly layout: Layout,
    protected readonly file: string,
    private readonly formatWarnings: () => Warning[] = () => [],
  ) {
    this.cursor = source;
    this.width = layout.header.length;
    this.telling = tellingColumn(layout);
  }

  next(): boolean {
    if (this.isWaiting) return this.release();
    const cursor = this.source;
    while (cursor.next()) {
      if (cursor.line < this.layout.firstDataLine || !this.isData()) continue;
      if (this.lastDataLine > 0 && this.lastEmptyLine > this.lastDataLine) this.rowsApart = 1;
      else if (this.rowsApart > 0) this.rowsApart++;
      this.lastDataLine = cursor.line;
      this.emptyAmongData = this.empty.count;
      return this.held.length === 0 || this.release();
    }
    return false;
  }

  warnings(): Warning[] {
    const warnings = [...this.remarks, ...this.held].map(({ line, cells }) =>
      describeRemark(cells.join(', '), line),
    );
    if (this.short.count > 0) {
      const message = `The last cells are left off in ${this.short.describe('row')}, and count as missing.`;
      warnings.push({ code: 'short-rows', message });
    }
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

  /** Stands on the next held row, or after the last on the source's. */
  private release(): true {
    const row = this.held.shift();
    this.isWaiting = row !== undefined;
    this.cursor = this.source;
    if (!row) return true;
    const cells = row.cells.map(textCell);
    this.cursor = new ParsedCursor([{ line: row.line, cells }].values(), this.width);
    this.cursor.next();
    this.short.add(row.line);
    return true;
  }

  protected isData(): boolean {
    const { source: cursor, width } = this;
    if (cursor.isBlankFrom(0)) {
      this.empty.add(cursor.line);
      this.lastEmptyLine = cursor.line;
      if (cursor.count > 1) this.emptyAmongData = this.empty.count;
      return false;
    }
    if (!cursor.isBlankFrom(width)) throw this.ragged(currentRow(cursor));
    if (cursor.count < width) {
      if (this.setAside()) return false;
      this.checkShortRow();
      this.short.add((this.lastShortLine = cursor.line));
      cursor.pad(width);
    }
    if (this.repeatsHeader()) {
      this.headers.add(cursor.line);
      return false;
    }
    if (cursor.count !== width && cursor.count !== this.layout.usualCells) this.overlong.add(cursor.line);
    return true;
  }

  private repeatsHeader(): boolean {
    const { source: cursor, telling } = this;
    const { header } = this.layout;
    if (telling < 0 || !Number.isNaN(cursor.numbers[telling])) return false;
    const matches = (name: string, cell: number): boolean => cleanText(cursor.text(cell)) === name;
    if (this.seen.isName.length > MOST_SPELLINGS) this.seen = { spellings: new ByteSpellings(), isName: [] };
    const { spellings, isName } = this.seen;
    const spelling = cursor.spell(telling, spellings);
    return (isName[spelling] ??= matches(header[telling], telling)) && header.every(matches);
  }

  /** Whether a short line is no row, or may be none. */
  private setAside(): boolean {
    const { source, remarks, held } = this;
    if (!Number.isNaN(source.numbers[0])) return false;
    const first = cleanText(source.text(0));
    const isAlone = source.count === 1;
    if (isAlone && /^#(?: |#|$)/.test(first)) {
      this.comments.add(source.line);
      return true;
    }
    const isApart = this.lastEmptyLine > this.lastDataLine || (remarks.at(-1)?.line ?? 0) > this.lastDataLine;
    const isRemark = opensTrailer(first) || (isAlone && isApart && isProse(first));
    const aside = isAlone ? remarks : held;
    if (!isRemark || aside.length === MOST_REMARKS) return false;
    aside.push(currentRow(source));
    return true;
  }

  /** A word in a column of numbers shows that the cells left off are not the last ones. */
  protected checkShortRow(): void {
    const { source } = this;
    for (const column of this.layout.valueColumns ?? []) {
      if (column >= source.count || !Number.isNaN(source.numbers[column])) continue;
      const text = cleanText(source.text(column));
      if (!isValue(text) && !isMissingValue(text)) throw this.ragged(currentRow(source));
    }
  }

  protected ragged(row: Row): Problem {
    const cause =
      row.cells.length > this.width
        ? 'A cell that holds the separator needs quotation marks around it.'
        : 'A cell may be missing from its middle, or a line break may have split the row.';
    return new Problem(
      'ragged-row',
      `Line ${formatCount(row.line)} of ${this.file} has ${plural(row.cells.length, 'cell')}, but the table has ` +
        `${plural(this.width, 'column')}: ${describeRow(row)}. ${cause}`,
    );
  }
}
