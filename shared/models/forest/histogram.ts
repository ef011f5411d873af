import { GAP_BIN, type Binned } from '../../preprocess/bins/binning';

/** A way to divide a node's rows by one column. */
export interface Cut {
  column: number;
  /** Of a number: the last bin on the left, and the side of its gaps. */
  lastLeft: number;
  gapsRight: boolean;
  /** Of a category: the bins on the right. */
  rightSet: Uint8Array | null;
  /** The fall in Gini impurity, times the rows. */
  gain: number;
  leftCounts: Int32Array;
}

/** One column's rows in a node, by bin and class, and the best cut between its bins. */
export class Histogram {
  /** Bin after bin, with a count for each class. */
  readonly counts: Int32Array;
  readonly binRows: Int32Array;
  /** A bit for each bin that holds rows, since most nodes have far fewer rows than there are bins. */
  readonly occupied: Int32Array;
  /** The bins that hold rows, in the order in which a cut may divide them. */
  private readonly order: Int32Array;
  private readonly left: Int32Array;
  private held = 0;

  constructor(
    mostBins: number,
    private readonly classes: number,
    /** The fewest rows on either side of a cut. */
    private readonly smallest: number,
  ) {
    this.counts = new Int32Array(mostBins * classes);
    this.binRows = new Int32Array(mostBins);
    this.occupied = new Int32Array(Math.ceil(mostBins / 32));
    this.order = new Int32Array(mostBins);
    this.left = new Int32Array(classes);
  }

  /** The better of `best` and this column's best cut. Leaves the histogram empty. */
  bestCut(
    column: number,
    { bins, ordered }: Binned['columns'][number],
    totals: Int32Array,
    best: Cut | null,
  ): Cut | null {
    const { counts, binRows, order, classes } = this;
    let rows = 0;
    for (let k = 0; k < classes; k++) rows += totals[k];
    this.listBins(bins);
    if (!ordered) this.orderLevels(totals);
    best = this.scan(column, bins, ordered, totals, rows, best);
    if (ordered && order[0] === GAP_BIN) {
      // The gaps were tried on the left, and are now tried on the right.
      order.copyWithin(0, 1, this.held)[this.held - 1] = GAP_BIN;
      best = this.scan(column, bins, ordered, totals, rows, best);
    }
    for (let at = 0; at < this.held; at++) {
      binRows[order[at]] = 0;
      for (let k = 0; k < classes; k++) counts[order[at] * classes + k] = 0;
    }
    return best;
  }

  /** Moves the occupied bins into `order`, rising. */
  private listBins(bins: number): void {
    const { occupied, order } = this;
    let held = 0;
    for (let word = 0; 32 * word < bins; word++) {
      // bits & -bits is the lowest bit that is set.
      for (let bits = occupied[word]; bits !== 0; bits ^= bits & -bits)
        order[held++] = 32 * word + 31 - Math.clz32(bits & -bits);
      occupied[word] = 0;
    }
    this.held = held;
  }

  /**
   * By their share of the node's commonest class. With two classes, the best of all ways to divide the levels is a
   * cut in that order (Breiman and others, 1984).
   */
  private orderLevels(totals: Int32Array): void {
    const { counts, binRows, order, classes } = this;
    let commonest = 0;
    for (let k = 1; k < classes; k++) if (totals[k] > totals[commonest]) commonest = k;
    const share = (bin: number): number => counts[bin * classes + commonest] / binRows[bin];
    // An insertion sort, since most nodes hold a few levels.
    for (let at = 1; at < this.held; at++) {
      const bin = order[at];
      const own = share(bin);
      let to = at;
      for (; to > 0 && share(order[to - 1]) > own; to--) order[to] = order[to - 1];
      order[to] = bin;
    }
  }

  /** Gini impurity times n is n - Σ count² / n, so a cut gains Σ left² / nLeft + Σ right² / nRight - Σ count² / n. */
  private scan(
    column: number,
    bins: number,
    ordered: boolean,
    totals: Int32Array,
    rows: number,
    best: Cut | null,
  ): Cut | null {
    const { counts, binRows, order, left, classes } = this;
    let leftRows = 0;
    let leftSquares = 0;
    let rightSquares = 0;
    for (let k = 0; k < classes; k++) {
      rightSquares += totals[k] * totals[k];
      left[k] = 0;
    }
    const before = rightSquares / rows;
    let bestGain = best ? best.gain : -Infinity;
    let bestAt = 0;
    for (let at = 1; at < this.held; at++) {
      const bin = order[at - 1];
      for (let k = 0; k < classes; k++) {
        const moved = counts[bin * classes + k];
        if (moved === 0) continue;
        leftSquares += moved * (2 * left[k] + moved);
        rightSquares -= moved * (2 * (totals[k] - left[k]) - moved);
        left[k] += moved;
      }
      leftRows += binRows[bin];
      const gain = leftSquares / leftRows + rightSquares / (rows - leftRows) - before;
      if (gain <= bestGain || Math.min(leftRows, rows - leftRows) < this.smallest) continue;
      bestGain = gain;
      bestAt = at;
    }
    return bestAt === 0 ? best : this.cutAt(bestAt, column, bins, ordered, rows, bestGain);
  }

  /** The first `at` bins of the order go left. What the node has no row of goes where most of its rows do. */
  private cutAt(at: number, column: number, bins: number, ordered: boolean, rows: number, gain: number): Cut {
    const { counts, binRows, order, classes } = this;
    const leftCounts = new Int32Array(classes);
    let leftRows = 0;
    for (let i = 0; i < at; i++) {
      leftRows += binRows[order[i]];
      for (let k = 0; k < classes; k++) leftCounts[k] += counts[order[i] * classes + k];
    }
    const mostGoRight = 2 * leftRows < rows;
    if (!ordered) {
      const rightSet = new Uint8Array(Math.ceil(bins / 8)).fill(mostGoRight ? 255 : 0);
      for (let i = mostGoRight ? 0 : at; i < (mostGoRight ? at : this.held); i++)
        rightSet[order[i] >> 3] ^= 1 << (order[i] & 7);
      return { column, lastLeft: 0, gapsRight: false, rightSet, gain, leftCounts };
    }
    const [below, above] = [order[at - 1], order[at]];
    const lastLeft = below === GAP_BIN ? GAP_BIN : above === GAP_BIN ? bins : (below + above - 1) >> 1;
    const gapsRight = binRows[GAP_BIN] > 0 ? order[0] !== GAP_BIN : mostGoRight;
    return { column, lastLeft, gapsRight, rightSet: null, gain, leftCounts };
  }
}
