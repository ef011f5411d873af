import { formatCount } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import type { DecimalMark } from '@shared/table/source';
import type { ByteSpellings } from './byte-spellings';
import { CR, LF, NO_BYTE, SPACE, TAB } from './bytes';
import type { Cursor } from './cursor';
import { joinsRuns, QUOTE_RULES, type Dialect } from './dialect';
import { RowCells } from './row-cells';

/** A longer row is a quote that never closes, or no table at all. */
export const ROW_BYTES = 4_000_000;

const [NOT_AT_HAND, NEVER_CLOSED] = [-1, -2];

/** Text that cannot be split into rows, at least with this separator. */
export class ScanProblem extends Problem {}

export function rowTooLong(line: number, file: string): Problem {
  const message = `Line ${formatCount(line)} of ${file} is longer than ${ROW_BYTES / 1e6} MB, which is too long for a row.`;
  return new ScanProblem('row-too-long', message);
}

/**
 * Splits a stream of UTF-8 into rows, and reads plain numbers on the way.
 *
 * The bytes before `limit` always end in a line break, so only quoted cells need to watch for their end.
 */
export class Scanner implements Cursor {
  private readonly cells = new RowCells();
  count = 0;
  /** The line on which the current row starts. */
  line = 0;
  /** Line breaks inside the current row's cells. */
  breaks = 0;
  /** Whether a cell of the current row opens with a quotation mark that does not enclose it, and so is text. */
  hasStrayQuote = false;
  /** The cells of the current row that hold escapes. */
  private readonly escaped = new Set<number>();

  private rowStart = 0;
  private position = 0;
  private limit = 0;
  private end = 0;
  private nextLine = 1;
  private exhausted = false;
  private lacksLastLineEnd = false;
  private readonly chunks: Iterator<Buffer>;
  private readonly separator: number;
  /** The separator's bytes after its first, for one beyond ASCII. */
  private readonly separatorTail: Buffer;
  /** A second byte that separates cells. */
  private readonly otherSeparator: number;
  private readonly joinsRuns: boolean;
  private readonly mark: number;
  private readonly quote: number;
  private readonly escape: number;

  constructor(
    chunks: Iterable<Buffer>,
    readonly dialect: Dialect,
    decimal: DecimalMark | undefined,
    private readonly file: string,
  ) {
    this.chunks = chunks[Symbol.iterator]();
    const { separator, quoting } = dialect;
    const bytes = Buffer.from({ spaces: ' ', tabs: '\t' }[separator] ?? separator);
    this.separator = bytes[0];
    this.separatorTail = bytes.subarray(1);
    this.otherSeparator = separator === 'spaces' ? TAB : NO_BYTE;
    this.joinsRuns = joinsRuns(separator);
    ({ quote: this.quote, escape: this.escape } = QUOTE_RULES[quoting]);
    this.mark = decimal?.charCodeAt(0) ?? NO_BYTE;
  }

  get numbers(): Float64Array {
    return this.cells.numbers;
  }

  /** Whether the current row is the last, and has no line end. */
  get endsMidLine(): boolean {
    return this.lacksLastLineEnd && this.position >= this.limit;
  }

  /** Moves to the next row; false at the end. */
  next(): boolean {
    while (this.position >= this.limit || !this.scanRow()) if (!this.refill()) return false;
    return true;
  }

  text(cell: number): string {
    const text = this.cells.text(cell);
    return this.escaped.has(cell) ? text.replace(QUOTE_RULES[this.dialect.quoting].escapes, '$1') : text;
  }

  isQuoted(cell: number): boolean {
    return this.cells.bytes[this.cells.starts[cell] - 1] === this.quote;
  }

  /** The current row as the file has it. */
  lines(): string[] {
    return this.cells.bytes.toString('utf8', this.rowStart, this.position).split(/\r\n?|\n/, 1 + this.breaks);
  }

  pad(width: number): void {
    while (this.count < width) this.cells.setEmpty(this.count++);
  }

  typed(cell: number): string {
    return this.text(cell);
  }

  spell(cell: number, spellings: ByteSpellings): number {
    if (this.escaped.size > 0 && this.escaped.has(cell)) return spellings.addText(this.text(cell), this.line);
    const { bytes, starts, ends } = this.cells;
    return spellings.add(bytes, starts[cell], ends[cell], this.line);
  }

  isBlankFrom(first: number): boolean {
    const { bytes, starts, ends } = this.cells;
    for (let cell = first; cell < this.count; cell++) {
      for (let at = starts[cell]; at < ends[cell]; at++) if (bytes[at] > SPACE) return false;
    }
    return true;
  }

  /** False if the row goes on past the bytes at hand. */
  private scanRow(): boolean {
    const { cells, separator, joinsRuns } = this;
    const { bytes } = cells;
    const mark = this.mark === separator ? NO_BYTE : this.mark;
    const separatorLength = 1 + this.separatorTail.length;
    const wholeSeparator = separatorLength === 1 && !joinsRuns ? separator : NO_BYTE;
    let at = joinsRuns ? this.skipRun(this.position) : this.position;
    let cell = 0;
    this.breaks = 0;
    this.hasStrayQuote = false;
    if (this.escaped.size > 0) this.escaped.clear();
    for (; ; cell++) {
      cell = cells.scanNumbers(at, cell, wholeSeparator, mark);
      at = cells.ends[cell];
      if (bytes[at] !== LF && bytes[at] !== CR) at = this.scanOtherCell(cell, mark);
      if (at === NOT_AT_HAND) return false;
      if (joinsRuns) at = this.skipRun(at);
      if (bytes[at] === LF || bytes[at] === CR) break;
      if (!joinsRuns) at += separatorLength;
    }
    this.rowStart = this.position;
    this.position = bytes[at] === CR && bytes[at + 1] === LF ? at + 2 : at + 1;
    this.count = cell + 1;
    this.line = this.nextLine;
    this.nextLine += 1 + this.breaks;
    return true;
  }

  /** A cell that is more than a bare number. Returns where it ends. */
  private scanOtherCell(cell: number, mark: number): number {
    const { cells, escape } = this;
    const { bytes, starts, ends, numbers } = cells;
    const start = starts[cell];
    const first = this.skipSpaces(start);
    let at = first;
    if (bytes[first] === this.quote) {
      const breaksBefore = this.breaks;
      const close = this.findClosingQuote(cell, first + 1);
      if (close === NOT_AT_HAND) return close;
      const end = close === NEVER_CLOSED ? first : this.skipSpaces(close + 1);
      if (this.endsCell(end)) {
        cells.scanNumbers(first + 1, cell, NO_BYTE, this.mark);
        if (ends[cell] !== close) numbers[cell] = NaN;
        ends[cell] = close;
        return end;
      }
      // On one line this is text such as `"Big" Ben`. Across lines, the quote has met another cell's.
      if (this.breaks === breaksBefore) at = end;
      this.breaks = breaksBefore;
      this.hasStrayQuote = true;
      this.escaped.delete(cell);
      numbers[cell] = NaN;
    } else {
      if (first > start) cells.scanNumbers(first, cell, NO_BYTE, mark);
      starts[cell] = start;
      at = this.skipSpaces(ends[cell]);
    }
    if (!this.endsCell(at)) numbers[cell] = NaN;
    for (; !this.endsCell(at); at++) {
      if (bytes[at] !== escape || bytes[at + 1] === LF || bytes[at + 1] === CR) continue;
      this.escaped.add(cell);
      at++;
    }
    ends[cell] = at;
    return at;
  }

  private skipSpaces(start: number): number {
    let at = start;
    if (this.separator !== SPACE) while (this.cells.bytes[at] === SPACE) at++;
    return at;
  }

  private skipRun(start: number): number {
    let at = start;
    while (this.cells.bytes[at] === SPACE || this.cells.bytes[at] === TAB) at++;
    return at;
  }

  private endsCell(at: number): boolean {
    const byte = this.cells.bytes[at];
    if (byte !== this.separator) return byte === LF || byte === CR || byte === this.otherSeparator;
    const tail = this.separatorTail;
    return tail.length === 0 || tail.equals(this.cells.bytes.subarray(at + 1, at + 1 + tail.length));
  }

  private findClosingQuote(cell: number, start: number): number {
    const { limit, quote, escape } = this;
    const { bytes } = this.cells;
    for (let at = start; at < limit; at++) {
      const byte = bytes[at];
      if (byte === quote || byte === escape) {
        const next = bytes[at + 1];
        if (byte === quote && next !== quote) return at;
        this.escaped.add(cell);
        if (next === quote || next === escape) at++;
      } else if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) {
        if (this.dialect.quoting === 'one-line') return NEVER_CLOSED;
        this.breaks++;
      }
    }
    return this.exhausted || limit - start > ROW_BYTES ? NEVER_CLOSED : NOT_AT_HAND;
  }

  /** Puts the next chunk behind the unfinished row; false when nothing is left. */
  private refill(): boolean {
    const rest = this.cells.bytes.subarray(this.position, this.end);
    if (this.end - Math.max(this.position, this.limit) > ROW_BYTES || rest.length > 2 * ROW_BYTES)
      throw rowTooLong(this.nextLine, this.file);
    if (this.exhausted) return false;

    const next = this.chunks.next();
    this.exhausted = next.done === true;
    this.lacksLastLineEnd = this.exhausted && rest.length > 0 && rest.at(-1) !== CR && rest.at(-1) !== LF;
    const chunk = next.done ? Buffer.from(rest.length > 0 ? '\n' : '') : next.value;
    this.position = this.cells.load(rest, chunk);
    this.end = this.position + rest.length + chunk.length;
    const text = this.cells.bytes.subarray(this.position, this.end);
    // A CR at the very end waits: its LF may open the next chunk.
    const settled = text.at(-1) === CR ? text.subarray(0, -1) : text;
    this.limit = this.position + Math.max(settled.lastIndexOf(LF), settled.lastIndexOf(CR)) + 1;
    return true;
  }
}
