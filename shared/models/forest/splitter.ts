import { max, range } from 'd3-array';
import { hasBit } from '../../numerics/arrays/bit-set';
import { positionsWhere } from '../../numerics/arrays/positions';
import type { Random } from '../../numerics/random/random';
import { GAP_BIN, type Binned } from '../../preprocess/bins/binning';
import { Histogram, type Cut } from './histogram';

/** The rows at positions `start` to `end` of a tree's bag. */
export interface Span {
  start: number;
  end: number;
  /** Of each class, counting a row as often as it was drawn. */
  counts: Int32Array;
}

const ROWS_BETWEEN_POLLS = 16_384;

/** Finds and makes the cuts of one tree, from a histogram of each candidate column. */
export class Splitter {
  /** The rows that were drawn, each node's together and in rising order. */
  readonly bag: Int32Array;
  private readonly spare: Int32Array;
  /** Shuffled as they are drawn. */
  private readonly columns: Int32Array;
  /** One for each column that a node tries at once. */
  private readonly histograms: Histogram[];
  /** For each bin, 1 where the cut in hand sends it right. */
  private readonly sides: Uint8Array;

  constructor(
    private readonly binned: Binned,
    private readonly labels: Int32Array,
    private readonly times: Int32Array,
    classes: number,
    tried: number,
    private readonly random: Pick<Random, 'uniform'>,
    private readonly poll: () => void,
    smallest: number = 1,
  ) {
    const mostBins = max(binned.columns, ({ bins }) => bins) ?? 0;
    this.bag = positionsWhere(times.length, (row) => times[row] > 0);
    this.spare = new Int32Array(this.bag.length);
    this.columns = positionsWhere(binned.columns.length, () => true);
    this.histograms = range(tried).map(() => new Histogram(mostBins, classes, smallest));
    this.sides = new Uint8Array(mostBins);
  }

  /** As scikit-learn: the best of a few columns drawn at random, and of more only while none of them varies. */
  bestCut(span: Span): Cut | null {
    const { columns, histograms, random } = this;
    let best: Cut | null = null;
    for (let first = 0; first < columns.length && !best;) {
      const tried = columns.subarray(first, first + (first === 0 ? histograms.length : 1));
      for (let drawn = first; drawn < first + tried.length; drawn++) {
        const other = drawn + Math.floor(random.uniform() * (columns.length - drawn));
        const column = columns[other];
        columns[other] = columns[drawn];
        columns[drawn] = column;
      }
      this.fillHistograms(span, tried);
      for (let slot = 0; slot < tried.length; slot++)
        best = histograms[slot].bestCut(tried[slot], this.binned.columns[tried[slot]], span.counts, best);
      first += tried.length;
    }
    return best;
  }

  /** Moves the rows on the cut's left to the front of the span, and returns where the others start. */
  partition({ start, end }: Span, { column, lastLeft, gapsRight, rightSet }: Cut): number {
    const { bag, spare, sides } = this;
    const { codes, columns } = this.binned;
    if (rightSet) for (let bin = 0; bin < columns[column].bins; bin++) sides[bin] = hasBit(rightSet, 0, bin);
    else sides.fill(0).fill(1, lastLeft + 1)[GAP_BIN] = Number(gapsRight);
    let middle = start;
    let moved = 0;
    for (let at = start; at < end; at++) {
      // Written without a branch, which would be mispredicted half the time.
      const row = bag[at];
      const right = sides[codes[row * columns.length + column]];
      bag[middle] = spare[moved] = row;
      middle += 1 - right;
      moved += right;
    }
    bag.set(spare.subarray(0, moved), middle);
    return middle;
  }

  private fillHistograms({ start, end, counts: { length: classes } }: Span, tried: Int32Array): void {
    const { bag, histograms, labels, times } = this;
    const { codes, columns } = this.binned;
    for (let at = start; at < end; at++) {
      if ((at - start) % ROWS_BETWEEN_POLLS === 0) this.poll();
      const row = bag[at];
      const label = labels[row];
      const weight = times[row];
      for (let slot = 0; slot < tried.length; slot++) {
        const { counts, binRows, occupied } = histograms[slot];
        const bin = codes[row * columns.length + tried[slot]];
        counts[bin * classes + label] += weight;
        if (binRows[bin] === 0) occupied[bin >> 5] |= 1 << (bin & 31);
        binRows[bin] += weight;
      }
    }
  }
}
