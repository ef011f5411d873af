import type { ParsedCell, ParsedRow } from '../cursor';

export interface Merge {
  /** Such as "A2:A9". */
  range: string;
  /** The leftmost, which holds the value. */
  column: number;
  top: number;
  bottom: number;
}

/** Carries the values of merged cells down through one pass over a table's rows. */
export class MergedCells {
  /** The ranges that have given their value to another row. */
  readonly filled = new Set<string>();
  private readonly spanning = new Map<number, { merge: Merge; cell: ParsedCell }>();
  private next = 0;

  /** `merges` are in order from the top down. */
  constructor(private readonly merges: Merge[]) {}

  /** Takes only rows with a value of their own, so that a record two rows tall is not read twice. */
  fill({ line, cells }: ParsedRow): void {
    const { merges, spanning } = this;
    for (const [column, { merge, cell }] of spanning) {
      if (merge.bottom < line) spanning.delete(column);
      else if (!cells[column]) {
        cells[column] = cell;
        this.filled.add(merge.range);
      }
    }
    while (this.next < merges.length && merges[this.next].top <= line) {
      const merge = merges[this.next++];
      const cell = cells[merge.column];
      if (cell && merge.top === line) spanning.set(merge.column, { merge, cell });
    }
  }
}
