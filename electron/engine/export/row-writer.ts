import type { DecimalMark } from '@shared/table/source';
import type { TypedCell } from '../read/cursor';

/** A number that is not finite is written as an empty cell. */
export type Cell = TypedCell;

export interface Dialect {
  separator: string;
  decimal: DecimalMark;
  /** The columns whose texts are numbers as typed, which a workbook should be able to add up. */
  typedNumbers: boolean[];
}

/** The first row is the head. */
export interface RowWriter {
  write(cells: readonly Cell[]): void;
  end(): void;
}

const PIECE_CHARACTERS = 1 << 18;

/** Gathers text, and passes it on as UTF-8 in pieces of a useful size. */
export class TextPieces {
  private text = '';

  constructor(private readonly pass: (bytes: Uint8Array) => void) {}

  add(text: string): void {
    this.text += text;
    if (this.text.length >= PIECE_CHARACTERS) this.flush();
  }

  flush(): void {
    this.pass(Buffer.from(this.text));
    this.text = '';
  }
}
