import type { Warning } from '@shared/core/problem';
import type { Row } from '@shared/table/source';
import type { ByteSpellings } from './byte-spellings';

/** A workbook's number that is shown, and so read, a hundred times larger than it is stored. */
export class Percentage {
  readonly shown: number;

  constructor(readonly stored: number) {
    // 100 × 0.07 is 7.000000000000001.
    this.shown = Number((100 * stored).toPrecision(15));
  }

  toString(): string {
    return `${this.shown}%`;
  }
}

/** A cell as its file has it. Only a workbook has other than text; its dates are in UTC, its empty cells null. */
export type TypedCell = string | number | boolean | Date | Percentage | null;

/** Stands on one row at a time, of a file in any format. */
export interface Cursor {
  /** Where the row starts, from 1. */
  readonly line: number;
  readonly count: number;
  /** Each cell's value if it is a plain number, or NaN. */
  readonly numbers: ArrayLike<number>;
  /** Moves to the next row; false at the end. */
  next(): boolean;
  text(cell: number): string;
  typed(cell: number): TypedCell;
  /** Counts a cell among its column's spellings, and returns the spelling's index. */
  spell(cell: number, spellings: ByteSpellings): number;
  /** Whether the cells from `first` on hold nothing but spaces. */
  isBlankFrom(first: number): boolean;
  /** Adds empty cells, up to `width`. */
  pad(width: number): void;
}

/** Moves its cursor over the rows that hold data. */
export interface Walk {
  readonly cursor: Cursor;
  next(): boolean;
  /** The data rows so far since the last empty one, or 0 if none was empty. */
  readonly rowsApart: number;
  /** What was skipped or is in doubt, once the end is reached. */
  warnings(): Warning[];
}

export function currentRow(cursor: Cursor): Row {
  return { line: cursor.line, cells: Array.from({ length: cursor.count }, (_, cell) => cursor.text(cell)) };
}

export interface ParsedCell {
  typed: TypedCell;
  /** NaN unless the file says that the cell is a number. */
  number: number;
  /** Absent where it is just the number. */
  text?: string;
}

export function textCell(text: string): ParsedCell {
  return { typed: text, number: NaN, text };
}

export interface ParsedRow {
  line: number;
  /** Empty cells may be left out. */
  cells: (ParsedCell | undefined)[];
}

/** A cursor over rows that are already split into cells. It pads each to `width`. */
export class ParsedCursor implements Cursor {
  line = 0;
  count = 0;
  readonly numbers: number[] = [];
  private cells: ParsedRow['cells'] = [];

  constructor(
    private readonly rows: Iterator<ParsedRow>,
    private readonly width: number,
  ) {}

  next(): boolean {
    const next = this.rows.next();
    if (next.done) return false;
    ({ line: this.line, cells: this.cells } = next.value);
    this.count = this.cells.length === 0 ? 0 : Math.max(this.width, this.cells.length);
    for (let cell = 0; cell < this.count; cell++) this.numbers[cell] = this.cells[cell]?.number ?? NaN;
    return true;
  }

  text(cell: number): string {
    const parsed = this.cells[cell];
    return parsed ? (parsed.text ?? String(parsed.number)) : '';
  }

  typed(cell: number): TypedCell {
    return this.cells[cell]?.typed ?? null;
  }

  spell(cell: number, spellings: ByteSpellings): number {
    return spellings.addText(this.text(cell), this.line);
  }

  pad(width: number): void {
    while (this.count < width) this.numbers[this.count++] = NaN;
  }

  isBlankFrom(first: number): boolean {
    for (let cell = first; cell < this.cells.length; cell++) {
      if (!Number.isNaN(this.numbers[cell]) || this.text(cell).trim() !== '') return false;
    }
    return true;
  }
}
