import { sharedFloat64, sharedInt32 } from '../numerics/arrays/shared-arrays';

/** The distinct texts of a column, numbered in order of appearance. */
export interface Spellings {
  readonly size: number;
  text(index: number): string;
  /** Cells that hold each text. */
  readonly counts: Int32Array;
  /** The line on which each text first occurs. */
  readonly lines: Int32Array;
}

const NAN_HIGH_WORD = 0x7ff80000;

/**
 * A column before its kind is known: each cell is a plain number or one of the spellings. It is converted
 * in place, so a table is never held twice. Among numbers, a spelling's index is the payload of a NaN.
 */
export class RawColumn {
  /** Empty in a verbatim column. */
  readonly numbers: Float64Array;
  private readonly words: Int32Array;

  constructor(
    readonly spellings: Spellings,
    readonly verbatim: boolean,
    capacity: number,
  ) {
    this.numbers = sharedFloat64(verbatim ? 0 : capacity);
    this.words = verbatim ? sharedInt32(capacity) : new Int32Array(this.numbers.buffer);
  }

  setSpelling(row: number, index: number): void {
    if (this.verbatim) {
      this.words[row] = index;
    } else {
      this.words[2 * row] = index;
      this.words[2 * row + 1] = NAN_HIGH_WORD;
    }
  }

  /** -1 where the cell is a plain number. */
  spellingAt(row: number): number {
    if (this.verbatim) return this.words[row];
    return Number.isNaN(this.numbers[row]) ? this.words[2 * row] : -1;
  }

  /** Takes a row that is no data out of the counts. */
  forget(row: number): void {
    const index = this.spellingAt(row);
    if (index >= 0) this.spellings.counts[index]--;
  }

  plainNumbers(rows: number): number {
    const { counts, size } = this.spellings;
    return counts.subarray(0, size).reduce((left, count) => left - count, rows);
  }

  /** Uses the column up, giving each spelling its value. */
  toValues(rows: number, valueOf: Float64Array): Float64Array {
    const values = this.verbatim ? sharedFloat64(rows) : this.numbers.subarray(0, rows);
    if (valueOf.length === 0) return values;
    for (let row = 0; row < rows; row++) {
      const index = this.spellingAt(row);
      if (index >= 0) values[row] = valueOf[index];
    }
    return values;
  }

  /** Uses up a column without plain numbers, giving each spelling its code. */
  toCodes(rows: number, codeOf: Int32Array): Int32Array {
    const codes = this.verbatim ? this.words.subarray(0, rows) : sharedInt32(rows);
    for (let row = 0; row < rows; row++) codes[row] = codeOf[this.spellingAt(row)];
    return codes;
  }
}
