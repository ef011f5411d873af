import type { Random } from '../../numerics/random';
import { positionsWhere } from '../../task/folds';
import { type Binned, BINS } from './bins';

/** The rows at positions `start` to `end` of a tree's bag. */
export interface Span {
  start: number;
  end: number;
  /** Of each class, counting a row as often as it was drawn. */
  counts: Int32Array;
}

export interface Cut {
  column: number;
  /** The last bin on the left. */
  bin: number;
  threshold: number;
  /** The fall in Gini impurity, times the rows. */
  gain: number;
  leftCounts: Int32Array;
}

/** A poll reads the clock, which would be felt on small nodes. */
const ROWS_BETWEEN_POLLS = 200_000;

/** Finds and makes the cuts of one tree, from a histogram of each candidate column. */
export class Splitter {
  /** The rows that were drawn, each node's together and in rising order. */
  readonly bag: Int32Array;
  private readonly spare: Int32Array;
  private readonly columns: Int32Array;
  private readonly histogram: Int32Array;
  private readonly binRows = new Int32Array(BINS);
  private readonly left: Int32Array;
  private unpolled = 0;

  constructor(
    private readonly binned: Binned,
    private readonly labels: Int32Array,
    private readonly times: Int32Array,
    classes: number,
    private readonly random: Random,
    private readonly poll: () => void,
  ) {
    this.bag = positionsWhere(times.length, (row) => times[row] > 0);
    this.spare = new Int32Array(this.bag.length);
    this.columns = positionsWhere(binned.columns, () => true);
    this.histogram = new Int32Array(BINS * classes);
    this.left = new Int32Array(classes);
  }

  /** As scikit-learn: the best of √columns drawn at random, and of more only while none of them varies. */
  bestCut(span: Span): Cut | null {
    const { columns, random } = this;
    const wanted = Math.floor(Math.sqrt(columns.length));
    let best: Cut | null = null;
    for (let drawn = 0; drawn < columns.length && (drawn < wanted || !best); drawn++) {
      const other = drawn + Math.floor(random.uniform() * (columns.length - drawn));
      const column = columns[other];
      columns[other] = columns[drawn];
      columns[drawn] = column;
      this.fillHistogram(span, column);
      best = this.scanHistogram(span, column, best);
    }
    return best;
  }

  /** Moves the rows on the cut's left to the front of the span, and returns where the others start. */
  partition({ start, end }: Span, { column, bin }: Cut): number {
    const { bag, spare } = this;
    const { codes, rows } = this.binned;
    const offset = column * rows;
    let middle = start;
    let moved = 0;
    for (let at = start; at < end; at++) {
      // Written without a branch, which would be mispredicted half the time.
      const row = bag[at];
      const right = (bin - codes[offset + row]) >>> 31;
      bag[middle] = spare[moved] = row;
      middle += 1 - right;
      moved += right;
    }
    bag.set(spare.subarray(0, moved), middle);
    return middle;
  }

  private fillHistogram({ start, end, counts }: Span, column: number): void {
    const { bag, histogram, binRows, labels, times } = this;
    const { codes, rows } = this.binned;
    const [offset, classes] = [column * rows, counts.length];
    for (let at = start; at < end; at++) {
      const row = bag[at];
      const bin = codes[offset + row];
      histogram[bin * classes + labels[row]] += times[row];
      binRows[bin] += times[row];
    }
    this.unpolled += end - start + BINS;
    if (this.unpolled < ROWS_BETWEEN_POLLS) return;
    this.unpolled = 0;
    this.poll();
  }

  /** The better of `best` and this column's best cut. Leaves the histogram empty. */
  private scanHistogram({ counts }: Span, column: number, best: Cut | null): Cut | null {
    const { histogram, binRows, left } = this;
    const classes = counts.length;
    // Gini impurity times n is n - (the sum of squared counts) / n.
    let [all, leftRows, leftSquares, rightSquares, previous] = [0, 0, 0, 0, -1];
    for (let k = 0; k < classes; k++) {
      all += counts[k];
      rightSquares += counts[k] * counts[k];
      left[k] = 0;
    }
    const before = rightSquares / all;
    for (let bin = 0; leftRows < all; bin++) {
      if (binRows[bin] === 0) continue;
      const gain =
        leftRows > 0 ? leftSquares / leftRows + rightSquares / (all - leftRows) - before : -Infinity;
      if (gain > (best?.gain ?? -Infinity)) {
        const { edges } = this.binned;
        best ??= { column, bin, threshold: 0, gain, leftCounts: new Int32Array(classes) };
        best.column = column;
        best.bin = previous;
        best.threshold = (edges[column * BINS + previous] + edges[column * BINS + bin - 1]) / 2;
        best.gain = gain;
        for (let k = 0; k < classes; k++) best.leftCounts[k] = left[k];
      }
      for (let k = 0; k < classes; k++) {
        const moved = histogram[bin * classes + k];
        if (moved === 0) continue;
        leftSquares += moved * (2 * left[k] + moved);
        rightSquares -= moved * (2 * (counts[k] - left[k]) - moved);
        left[k] += moved;
        histogram[bin * classes + k] = 0;
      }
      leftRows += binRows[bin];
      binRows[bin] = 0;
      previous = bin;
    }
    return best;
  }
}
