import type { DecimalMark } from '@shared/table/source';
import type { TypedCell } from '../read/cursor';

/** A number that is not finite is written as an empty cell. */
export type Cell = TypedCell;

export interface Dialect {
  separator: string;
  decimal: DecimalMark;
  /** The columns whose texts are numbers as typed, which a workbook should be able to add up. */
  typedNumbers: boolean[];
  /** The columns whose numbers a workbook shows to three decimals, while it keeps every digit. */
  rounded?: boolean[];
}

/** The first row is the head. */
export type Rows = Iterable<readonly Cell[]>;

const PIECE_CHARACTERS = 1 << 18;

/** Joins the texts, and gives them as UTF-8 in pieces of a useful size. */
export function* utf8Pieces(texts: Iterable<string>): Generator<Uint8Array> {
  let piece = '';
  for (const text of texts) {
    piece += text;
    if (piece.length < PIECE_CHARACTERS) continue;
    yield Buffer.from(piece);
    piece = '';
  }
  yield Buffer.from(piece);
}
