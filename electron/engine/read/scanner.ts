import { formatCount } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import type { DecimalMark } from '@shared/table/source';
import type { ByteSpellings } from './byte-spellings';
import { CR, LF, NO_BYTE, QUOTE, SPACE } from './bytes';
import type { Cursor } from './cursor';
import { RowCells } from './row-cells';

/** A longer row is a quote that never closes, or no table at all. */
export const ROW_BYTES = 4_000_000;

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
  /** The quoted cells of the current row in which two quotes stand for one. */
  private readonly escaped = new Set<number>();

  private position = 0;
  private limit = 0;
  private end = 0;
  private nextLine = 1;
  /** Line breaks inside the current row's cells. */
  private breaks = 0;
  private openQuoteLine = 0;
  private exhausted = false;
  private readonly chunks: Iterator<Buffer>;
  private readonly separator: number;
  /** The separator's bytes after its first, for one beyond ASCII. */
  private readonly separatorTail: Buffer;
  private readonly mark: number;

  constructor(
    chunks: Iterable<Buffer>,
    separator: string,
    decimal: DecimalMark | undefined,
    private readonly file: string,
  ) {
    this.chunks = chunks[Symbol.iterator]();
    this.separator = Buffer.from(separator)[0];
    this.separatorTail = Buffer.from(separator).subarray(1);
    this.mark = decimal?.charCodeAt(0) ?? NO_BYTE;
  }

  get numbers(): Float64Array {
    return this.cells.numbers;
  }

  /** Moves to the next row; false at the end. */
  next(): boolean {
    while (this.position >= this.limit || !this.scanRow()) if (!this.refill()) return false;
    return true;
  }

  text(cell: number): string {
    const text = this.cells.text(cell);
    return this.escaped.has(cell) ? text.replaceAll('""', '"') : text;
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
    const { cells, separator } = this;
    const { bytes } = cells;
    const mark = this.mark === separator ? NO_BYTE : this.mark;
    const separatorLength = 1 + this.separatorTail.length;
    const wholeSeparator = separatorLength === 1 ? separator : NO_BYTE;
    let at = this.position;
    let cell = 0;
    this.breaks = 0;
    if (this.escaped.size > 0) this.escaped.clear();
    for (; ; cell++) {
      cell = cells.scanNumbers(at, cell, wholeSeparator, mark);
      at = cells.ends[cell];
      let byte = bytes[at];
      if (byte !== LF && byte !== CR) {
        at = this.scanOtherCell(cell, mark);
        if (at < 0) return false;
        byte = bytes[at];
      }
      if (byte !== separator) break;
      at += separatorLength;
    }
    this.position = bytes[at] === CR && bytes[at + 1] === LF ? at + 2 : at + 1;
    this.count = cell + 1;
    this.line = this.nextLine;
    this.nextLine += 1 + this.breaks;
    return true;
  }

  /** A cell that is more than a bare number. Returns where it ends, or -1 if that is not at hand. */
  private scanOtherCell(cell: number, mark: number): number {
    const { cells } = this;
    const { bytes, starts, ends, numbers } = cells;
    const start = starts[cell];
    const first = this.skipSpaces(start);
    let at: number;
    if (bytes[first] === QUOTE) {
      const breaksBefore = this.breaks;
      const close = this.findClosingQuote(cell, first + 1);
      if (close < 0) return -1;
      at = this.skipSpaces(close + 1);
      if (this.endsCell(at)) {
        cells.scanNumbers(first + 1, cell, NO_BYTE, this.mark);
        if (ends[cell] !== close) numbers[cell] = NaN;
        ends[cell] = close;
        return at;
      }
      // On one line this is text such as `"Big" Ben`. Across lines, the quote has met another cell's.
      if (this.breaks > breaksBefore) throw this.unclosedQuote();
      this.escaped.delete(cell);
    } else {
      if (first > start) cells.scanNumbers(first, cell, NO_BYTE, mark);
      starts[cell] = start;
      at = this.skipSpaces(ends[cell]);
    }
    if (!this.endsCell(at)) numbers[cell] = NaN;
    while (!this.endsCell(at)) at++;
    ends[cell] = at;
    return at;
  }

  private skipSpaces(start: number): number {
    let at = start;
    if (this.separator !== SPACE) while (this.cells.bytes[at] === SPACE) at++;
    return at;
  }

  private endsCell(at: number): boolean {
    const byte = this.cells.bytes[at];
    if (byte !== this.separator) return byte === LF || byte === CR;
    const tail = this.separatorTail;
    return tail.length === 0 || tail.equals(this.cells.bytes.subarray(at + 1, at + 1 + tail.length));
  }

  private findClosingQuote(cell: number, start: number): number {
    const { limit } = this;
    const { bytes } = this.cells;
    this.openQuoteLine = this.nextLine + this.breaks;
    for (let at = start; at < limit; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) {
        if (bytes[at + 1] !== QUOTE) return at;
        this.escaped.add(cell);
        at++;
      } else if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) {
        this.breaks++;
      }
    }
    return -1;
  }

  /** Puts the next chunk behind the unfinished row; false when nothing is left. */
  private refill(): boolean {
    const rest = this.cells.bytes.subarray(this.position, this.end);
    const inQuote = this.position < this.limit;
    if (inQuote && (this.exhausted || rest.length > ROW_BYTES)) throw this.unclosedQuote();
    if (rest.length > ROW_BYTES) throw rowTooLong(this.nextLine, this.file);
    if (this.exhausted) return false;

    const next = this.chunks.next();
    this.exhausted = next.done === true;
    const chunk = next.done ? Buffer.from(rest.length > 0 ? '\n' : '') : next.value;
    this.position = this.cells.load(rest, chunk);
    this.end = this.position + rest.length + chunk.length;
    const text = this.cells.bytes.subarray(this.position, this.end);
    // A CR at the very end waits: its LF may open the next chunk.
    const settled = text.at(-1) === CR ? text.subarray(0, -1) : text;
    this.limit = this.position + Math.max(settled.lastIndexOf(LF), settled.lastIndexOf(CR)) + 1;
    return true;
  }

  private unclosedQuote(): Problem {
    return new ScanProblem(
      'unclosed-quote',
      `A quotation mark on line ${formatCount(this.openQuoteLine)} of ${this.file} opens a cell and is never closed.`,
    );
  }
}
