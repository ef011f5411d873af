import { positionsWhere } from '../../numerics/arrays/positions';
import type { Random } from '../../numerics/random/random';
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

const ROWS_BETWEEN_POLLS = 16_384;

/** Finds and makes the cuts of one tree, from a histogram of each candidate column. */
export class Splitter {
  /** The rows that were drawn, each node's together and in rising order. */
  readonly bag: Int32Array;
  private readonly spare: Int32Array;
  private readonly columns: Int32Array;
  private readonly wanted: number;
  /** For each column that is tried, and each of its bins: the rows of each class, and of all. */
  private readonly histograms: Int32Array;
  private readonly binRows: Int32Array;
  private readonly left: Int32Array;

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
    this.wanted = Math.floor(Math.sqrt(binned.columns));
    this.histograms = new Int32Array(this.wanted * BINS * classes);
    this.binRows = new Int32Array(this.wanted * BINS);
    this.left = new Int32Array(classes);
  }

  /** As scikit-learn: the best of √columns drawn at random, and of more only while none of them varies. */
  bestCut(span: Span): Cut | null {
    const { columns, random } = this;
    let best: Cut | null = null;
    for (let first = 0; first < columns.length && !best;) {
      const tried = columns.subarray(first, first + (first === 0 ? this.wanted : 1));
      for (let drawn = first; drawn < first + tried.length; drawn++) {
        const other = drawn + Math.floor(random.uniform() * (columns.length - drawn));
        const column = columns[other];
        columns[other] = columns[drawn];
        columns[drawn] = column;
      }
      this.fillHistograms(span, tried);
      for (let slot = 0; slot < tried.length; slot++)
        best = this.scanHistogram(span, slot, tried[slot], best);
      first += tried.length;
    }
    return best;
  }

  /** Moves the rows on the cut's left to the front of the span, and returns where the others start. */
  partition({ start, end }: Span, { column, bin }: Cut): number {
    const { bag, spare } = this;
    const { codes, columns } = this.binned;
    let middle = start;
    let moved = 0;
    for (let at = start; at < end; at++) {
      // Written without a branch, which would be mispredicted half the time.
      const row = bag[at];
      const right = (bin - codes[row * columns + column]) >>> 31;
      bag[middle] = spare[moved] = row;
      middle += 1 - right;
      moved += right;
    }
    bag.set(spare.subarray(0, moved), middle);
    return middle;
  }

  private fillHistograms({ start, end, counts }: Span, tried: Int32Array): void {
    const { bag, histograms, binRows, labels, times } = this;
    const { codes, columns } = this.binned;
    const classes = counts.length;
    for (let at = start; at < end; at++) {
      if ((at - start) % ROWS_BETWEEN_POLLS === 0) this.poll();
      const row = bag[at];
      const label = labels[row];
      const weight = times[row];
      for (let slot = 0; slot < tried.length; slot++) {
        const cell = slot * BINS + codes[row * columns + tried[slot]];
        histograms[cell * classes + label] += weight;
        binRows[cell] += weight;
      }
    }
  }

  /** The better of `best` and this column's best cut. Leaves the histogram empty. */
  private scanHistogram({ counts }: Span, slot: number, column: number, best: Cut | null): Cut | null {
    const { histograms, binRows, left } = this;
    const first = slot * BINS;
    const classes = counts.length;
    // Gini impurity times n is n - (the sum of squared counts) / n.
    let all = 0;
    let leftRows = 0;
    let leftSquares = 0;
    let rightSquares = 0;
    let previous = -1;
    for (let k = 0; k < classes; k++) {
      all += counts[k];
      rightSquares += counts[k] * counts[k];
      left[k] = 0;
    }
    const before = rightSquares / all;
    for (let bin = 0; leftRows < all; bin++) {
      const cell = first + bin;
      if (binRows[cell] === 0) continue;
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
        const moved = histograms[cell * classes + k];
        if (moved === 0) continue;
        leftSquares += moved * (2 * left[k] + moved);
        rightSquares -= moved * (2 * (counts[k] - left[k]) - moved);
        left[k] += moved;
        histograms[cell * classes + k] = 0;
      }
      leftRows += binRows[cell];
      binRows[cell] = 0;
      previous = bin;
    }
    return best;
  }
}
