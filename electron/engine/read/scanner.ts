import { formatCount } from '@shared/format';
import { Problem } from '@shared/problem';
import type { DecimalMark } from '@shared/table/source';
import type { ByteSpellings } from './byte-spellings';
import { CR, LF, NO_BYTE, QUOTE, SPACE } from './bytes';
import type { Cursor } from './cursor';
import { doubled } from './doubled';
import { scanNumber } from './scan-number';

/** A longer row is a quote that never closes, or no table at all. */
export const ROW_BYTES = 4_000_000;

/** Text that cannot be split into rows, at least with this separator. */
export class ScanProblem extends Problem {}

export function rowTooLong(line: number, file: string): Problem {
  const message = `Line ${formatCount(line)} of ${file} is longer than ${ROW_BYTES / 1e6} MB, which is too long for a row.`;
  return new ScanProblem('row-too-long', message);
}

/**
 * Splits a stream of UTF-8 into rows, and reads plain numbers on the way. After `next`, cell `i` of `count`
 * lies between `starts[i]` and `ends[i]` in `bytes`, and `numbers[i]` is its value or NaN.
 *
 * The bytes before `limit` always end in a line break, so only quoted cells need to watch for their end.
 */
export class Scanner implements Cursor {
  private bytes = Buffer.alloc(0);
  count = 0;
  /** The line on which the current row starts. */
  line = 0;
  private starts = new Int32Array(64);
  private ends = new Int32Array(64);
  numbers = new Float64Array(64);
  /** 1 for a quoted cell in which two quotes stand for one. */
  private escaped = new Uint8Array(64);

  private position = 0;
  private limit = 0;
  private length = 0;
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

  /** Moves to the next row; false at the end. */
  next(): boolean {
    while (this.position >= this.limit || !this.scanRow()) if (!this.refill()) return false;
    return true;
  }

  text(cell: number): string {
    const text = this.bytes.toString('utf8', this.starts[cell], this.ends[cell]);
    return this.escaped[cell] ? text.replaceAll('""', '"') : text;
  }

  typed(cell: number): string {
    return this.text(cell);
  }

  spell(cell: number, spellings: ByteSpellings): number {
    if (this.escaped[cell]) return spellings.addText(this.text(cell), this.line);
    return spellings.add(this.bytes, this.starts[cell], this.ends[cell], this.line);
  }

  isBlankFrom(first: number): boolean {
    const { bytes, starts, ends } = this;
    for (let cell = first; cell < this.count; cell++) {
      for (let at = starts[cell]; at < ends[cell]; at++) if (bytes[at] > SPACE) return false;
    }
    return true;
  }

  /** False if the row goes on past the bytes at hand. */
  private scanRow(): boolean {
    const { bytes, separator } = this;
    const mark = this.mark === separator ? NO_BYTE : this.mark;
    const separatorLength = 1 + this.separatorTail.length;
    let { starts, ends, numbers, escaped } = this;
    let at = this.position;
    let cell = 0;
    this.breaks = 0;
    for (; ; cell++) {
      if (cell === starts.length) ({ starts, ends, numbers, escaped } = this.grow());
      starts[cell] = at;
      escaped[cell] = 0;
      at = ends[cell] = scanNumber(bytes, at, mark, numbers, cell);
      let byte = bytes[at];
      if (byte === separator && separatorLength === 1) {
        at++;
        continue;
      }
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
    const start = this.starts[cell];
    const first = this.skipSpaces(start);
    let at: number;
    if (this.bytes[first] === QUOTE) {
      const breaksBefore = this.breaks;
      const close = this.findClosingQuote(cell, first + 1);
      if (close < 0) return -1;
      at = this.skipSpaces(close + 1);
      if (this.endsCell(at)) {
        this.starts[cell] = first + 1;
        this.ends[cell] = close;
        if (scanNumber(this.bytes, first + 1, this.mark, this.numbers, cell) !== close)
          this.numbers[cell] = NaN;
        return at;
      }
      // On one line this is text such as `"Big" Ben`. Across lines, the quote has met another cell's.
      if (this.breaks > breaksBefore) throw this.unclosedQuote();
      this.escaped[cell] = 0;
    } else {
      const stop = first > start ? scanNumber(this.bytes, first, mark, this.numbers, cell) : this.ends[cell];
      at = this.skipSpaces(stop);
    }
    if (!this.endsCell(at)) this.numbers[cell] = NaN;
    while (!this.endsCell(at)) at++;
    this.ends[cell] = at;
    return at;
  }

  private skipSpaces(start: number): number {
    let at = start;
    if (this.separator !== SPACE) while (this.bytes[at] === SPACE) at++;
    return at;
  }

  private endsCell(at: number): boolean {
    const byte = this.bytes[at];
    if (byte !== this.separator) return byte === LF || byte === CR;
    const tail = this.separatorTail;
    return tail.length === 0 || tail.equals(this.bytes.subarray(at + 1, at + 1 + tail.length));
  }

  private findClosingQuote(cell: number, start: number): number {
    const { bytes, limit } = this;
    this.openQuoteLine = this.nextLine + this.breaks;
    for (let at = start; at < limit; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) {
        if (bytes[at + 1] !== QUOTE) return at;
        this.escaped[cell] = 1;
        at++;
      } else if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) {
        this.breaks++;
      }
    }
    return -1;
  }

  private grow(): this {
    this.starts = doubled(this.starts);
    this.ends = doubled(this.ends);
    this.numbers = doubled(this.numbers);
    this.escaped = doubled(this.escaped);
    return this;
  }

  /** Puts the next chunk behind the unfinished row; false when nothing is left. */
  private refill(): boolean {
    const rest = this.bytes.subarray(this.position, this.length);
    const inQuote = this.position < this.limit;
    if (inQuote && (this.exhausted || rest.length > ROW_BYTES)) throw this.unclosedQuote();
    if (rest.length > ROW_BYTES) throw rowTooLong(this.nextLine, this.file);
    if (this.exhausted) return false;

    const next = this.chunks.next();
    this.exhausted = next.done === true;
    const chunk = next.done ? Buffer.from(rest.length > 0 ? '\n' : '') : next.value;
    this.length = rest.length + chunk.length;
    if (this.length > this.bytes.length) this.bytes = Buffer.allocUnsafe(2 * this.length);
    rest.copy(this.bytes);
    chunk.copy(this.bytes, rest.length);
    this.position = 0;
    // A CR at the very end waits: its LF may open the next chunk.
    const settled = this.bytes.subarray(
      0,
      this.bytes[this.length - 1] === CR ? this.length - 1 : this.length,
    );
    this.limit = Math.max(settled.lastIndexOf(LF), settled.lastIndexOf(CR)) + 1;
    return true;
  }

  private unclosedQuote(): Problem {
    return new ScanProblem(
      'unclosed-quote',
      `A quotation mark on line ${formatCount(this.openQuoteLine)} of ${this.file} opens a cell and is never closed.`,
    );
  }
}
