import { max, range } from 'd3-array';
import { hasBit } from '../../numerics/arrays/bit-set';
import { allPositions, positionsWhere } from '../../numerics/arrays/positions';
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

/** So many rows stay in the cache while their columns are counted. */
const BLOCK_ROWS = 512;

/** Finds and makes the cuts of one tree, from a histogram of each candidate column. */
export class Splitter {
  /** The rows that were drawn, each node's together and in rising order. */
  readonly bag: Int32Array;
  private readonly spare: Int32Array;
  /** Shuffled as they are drawn. */
  private readonly columns: Int32Array;
  /** One for each column that a node tries at once. */
  private readonly histograms: Histogram[];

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
    this.columns = allPositions(binned.columns.length);
    this.histograms = range(tried).map(() => new Histogram(mostBins, classes, smallest));
  }

  /** As scikit-learn: the best of a few columns drawn at random, and of more only while none of them varies. */
  bestCut(span: Span): Cut | null {
    const { columns, histograms, random } = this;
    let best: Cut | null = null;
    for (let first = 0; first < columns.length && !best;) {
      const tried = first === 0 ? histograms.length : 1;
      for (let drawn = first; drawn < first + tried; drawn++) {
        const other = drawn + Math.floor(random.uniform() * (columns.length - drawn));
        const column = columns[other];
        columns[other] = columns[drawn];
        columns[drawn] = column;
      }
      this.fillHistograms(span, first, tried);
      for (let slot = 0; slot < tried; slot++, first++)
        best = histograms[slot].bestCut(
          columns[first],
          this.binned.columns[columns[first]],
          span.counts,
          best,
        );
    }
    return best;
  }

  /** Moves the rows on the cut's left to the front of the span, and returns where the others start. */
  partition({ start, end }: Span, { column, lastLeft, gapsRight, rightSet }: Cut): number {
    const { bag, spare } = this;
    const { codes, columns } = this.binned;
    const gapSide = Number(gapsRight);
    let middle = start;
    let moved = 0;
    for (let at = start; at < end; at++) {
      // Written without a branch, which would be mispredicted half the time.
      const row = bag[at];
      const bin = codes[row * columns.length + column];
      const right = rightSet ? hasBit(rightSet, 0, bin) : bin === GAP_BIN ? gapSide : (lastLeft - bin) >>> 31;
      bag[middle] = spare[moved] = row;
      middle += 1 - right;
      moved += right;
    }
    for (let at = 0; at < moved; at++) bag[middle + at] = spare[at];
    return middle;
  }

  /** Of so many `tried` columns, from `first` on in the order in which they were drawn. */
  private fillHistograms(
    { start, end, counts: { length: classes } }: Span,
    first: number,
    tried: number,
  ): void {
    const { bag, labels, times } = this;
    const { codes, columns } = this.binned;
    const stride = columns.length;
    for (let block = start; block < end; block += BLOCK_ROWS) {
      this.poll();
      const last = Math.min(end, block + BLOCK_ROWS);
      for (let slot = 0; slot < tried; slot++) {
        const { counts, binRows, occupied } = this.histograms[slot];
        const column = this.columns[first + slot];
        for (let at = block; at < last; at++) {
          const row = bag[at];
          const bin = codes[row * stride + column];
          counts[bin * classes + labels[row]] += times[row];
          binRows[bin] += times[row];
          occupied[bin >> 5] |= 1 << (bin & 31);
        }
      }
    }
  }
}
