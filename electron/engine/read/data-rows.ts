import { formatCount, plural } from '@shared/format';
import { Problem, type Warning } from '@shared/problem';
import { cleanText } from '@shared/table/cells';
import { describeRow } from '@shared/table/layout';
import type { Layout, Row } from '@shared/table/source';
import { describeRemark, opensTrailer } from '@shared/table/trailer';
import type { Scanner } from './scanner';

const MOST_REMARKS = 20;

/** Lines of one sort: how many, and the first. */
class Lines {
  count = 0;
  first = 0;

  add(line: number): void {
    if (this.count++ === 0) this.first = line;
  }

  describe(one: string, many?: string): string {
    return `${plural(this.count, one, many)} (${this.count > 1 ? 'from ' : ''}line ${formatCount(this.first)})`;
  }
}

/** Moves a scanner over the rows that hold data, and accounts for every other line. */
export class DataRows {
  private readonly width: number;
  private readonly empty = new Lines();
  private readonly comments = new Lines();
  private readonly headers = new Lines();
  private readonly overlong = new Lines();
  /** Short lines that are remarks if no data follows them, and ragged rows if any does. */
  private readonly remarks: Row[] = [];
  private lastDataLine = 0;
  private lastEmptyLine = 0;
  private emptyAmongData = 0;

  /** `numberColumn` is one that holds numbers, or -1: a word there may be the header again. */
  constructor(
    private readonly scanner: Scanner,
    private readonly layout: Layout,
    private readonly numberColumn: number,
    private readonly file: string,
  ) {
    this.width = layout.header.length;
  }

  next(): boolean {
    const { scanner } = this;
    while (scanner.next()) {
      if (scanner.line < this.layout.firstDataLine || !this.isData()) continue;
      if (this.remarks.length > 0) throw this.ragged(this.remarks[0]);
      this.lastDataLine = scanner.line;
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
    return warnings;
  }

  private isData(): boolean {
    const { scanner, width } = this;
    if (scanner.isBlankFrom(0)) {
      this.empty.add(scanner.line);
      this.lastEmptyLine = scanner.line;
      if (scanner.count > 1) this.emptyAmongData = this.empty.count;
      return false;
    }
    if (scanner.count < width || !scanner.isBlankFrom(width)) {
      this.setAside(scanner.row());
      return false;
    }
    if (this.repeatsHeader()) {
      this.headers.add(scanner.line);
      return false;
    }
    if (scanner.count !== width && scanner.count !== this.layout.usualCells) this.overlong.add(scanner.line);
    return true;
  }

  private repeatsHeader(): boolean {
    const { scanner, numberColumn } = this;
    if (numberColumn < 0 || !Number.isNaN(scanner.numbers[numberColumn])) return false;
    const { header } = this.layout;
    const matches = (name: string, cell: number): boolean => cleanText(scanner.text(cell)) === name;
    return (
      header[numberColumn] !== '' && matches(header[numberColumn], numberColumn) && header.every(matches)
    );
  }

  private setAside(row: Row): void {
    const first = cleanText(row.cells[0]);
    if (row.cells.length > this.width) throw this.ragged(row);
    if (row.cells.length === 1 && /^#(?: |#|$)/.test(first)) return this.comments.add(row.line);
    // Anything else that is short could be a row cut off, which must not vanish.
    const isApart = this.lastEmptyLine > this.lastDataLine || this.remarks.length > 0;
    const isProse = row.cells.length === 1 && isApart && /\p{L}.* /u.test(first.slice(0, 100));
    if (!isProse && !opensTrailer(first)) throw this.ragged(this.remarks[0] ?? row);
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
