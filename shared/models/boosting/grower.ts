import { max } from 'd3-array';
import { hasBit } from '../../numerics/arrays/bit-set';
import { GAP_BIN, type Binned } from '../../preprocess/bins/binning';
import { Trees } from './ensemble';
import {
  noSplit,
  splitCategory,
  splitNumber,
  type NodeSums,
  type Regularization,
  type Split,
} from './splits';

export interface Growth extends Regularization {
  leaves: number;
  stepSize: number;
}

/** One tree's rows. The first `sampled` of `order` shape it, and the others only get its values. */
export interface TreeRows {
  order: Int32Array;
  sampled: number;
  /** g and h for each row of the table. */
  gradients: Float64Array;
  /** Row `r` has its score at `r * width + own`. */
  scores: Float64Array;
  width: number;
  own: number;
}

interface Leaf extends NodeSums {
  /** Its sampled rows and its others, as positions in the order. */
  start: number;
  end: number;
  otherStart: number;
  otherEnd: number;
  split: Split;
  /** Where in the links the link to it goes; -1 for the root. */
  slot: number;
}

/** On a small table most of the time goes into trying cuts, and so many are enough. */
const COARSE_BINS = 64;
const COARSE_BELOW_ROWS = 20_000;
const ROWS_BETWEEN_POLLS = 65_536;

/** Grows trees leaf by leaf, the most useful split first, from histograms of the gradients. */
export class Grower {
  private readonly codes: Uint16Array;
  /** 2 to the power of this many of a column's bins count as one. */
  private readonly shifts: number[];
  private readonly bins: number[];
  private readonly histograms: Float64Array[] = [];
  private readonly spare: Int32Array;
  private readonly sides: Uint8Array;
  private tried = new Int32Array(0);
  private offsets = new Int32Array(0);
  private size = 0;

  constructor(
    private readonly binned: Binned,
    private readonly growth: Growth,
    private readonly trees: Trees,
    private readonly poll: () => void,
  ) {
    const { rows, columns, codes } = binned;
    const shifts = columns.map(({ bins, ordered }) =>
      ordered && rows < COARSE_BELOW_ROWS ? Math.max(0, Math.ceil(Math.log2((bins - 1) / COARSE_BINS))) : 0,
    );
    const coarse = (bin: number, shift: number): number => (bin + (1 << shift) - 1) >> shift;
    this.shifts = shifts;
    this.bins = columns.map(({ bins }, column) => 1 + coarse(bins - 1, shifts[column]));
    this.codes = shifts.some(Boolean)
      ? codes.map((bin, at) => coarse(bin, shifts[at % columns.length]))
      : codes;
    this.spare = new Int32Array(rows);
    this.sides = new Uint8Array(max(this.bins) ?? 0);
  }

  /** Adds a tree on these columns to the trees, and its values to the scores. */
  grow(rows: TreeRows, tried: Int32Array): void {
    const { trees, growth } = this;
    const { order, sampled, gradients, scores, width, own } = rows;
    this.tried = tried.slice();
    this.size = 0;
    this.offsets = this.tried.map((column) => (this.size += 2 * this.bins[column]) - 2 * this.bins[column]);
    const root = this.leaf(0, sampled, sampled, order.length, -1, 0);
    for (let at = 0; at < sampled; at++) {
      root.gradient += gradients[2 * order[at]];
      root.weight += gradients[2 * order[at] + 1];
    }
    this.fill(root, rows);
    this.findSplit(root);

    const leaves = [root];
    const link = ({ slot }: Leaf, to: number): unknown =>
      slot < 0 ? trees.roots.push(to) : (trees.links[slot] = to);
    while (leaves.length < growth.leaves) {
      let best = 0;
      for (let at = 1; at < leaves.length; at++)
        if (leaves[at].split.gain > leaves[best].split.gain) best = at;
      if (!(leaves[best].split.gain > 0)) break;
      link(leaves[best], trees.columns.length);
      const [left, right] = this.divide(leaves[best], rows, leaves.length);
      leaves[best] = left;
      leaves.push(right);
    }
    for (const leaf of leaves) {
      const value = (-growth.stepSize * leaf.gradient) / (leaf.weight + growth.l2 + Number.MIN_VALUE);
      link(leaf, ~trees.values.length);
      trees.values.push(value);
      for (let at = leaf.start; at < leaf.end; at++) scores[order[at] * width + own] += value;
      for (let at = leaf.otherStart; at < leaf.otherEnd; at++) scores[order[at] * width + own] += value;
    }
  }

  private leaf(
    start: number,
    end: number,
    otherStart: number,
    otherEnd: number,
    slot: number,
    buffer: number,
  ): Leaf {
    if (!(this.histograms[buffer]?.length >= this.size))
      this.histograms[buffer] = new Float64Array(this.size);
    return {
      gradient: 0,
      weight: 0,
      histogram: this.histograms[buffer],
      start,
      end,
      otherStart,
      otherEnd,
      split: noSplit(),
      slot,
    };
  }

  /** Records the leaf's split, and gives its two children. Only the smaller one's rows are counted. */
  private divide(parent: Leaf, rows: TreeRows, leaves: number): [Leaf, Leaf] {
    const { trees, sides, size } = this;
    const { column, lastLeft, gapsRight, rightSet, leftGradient, leftWeight } = parent.split;
    trees.columns.push(column);
    trees.rules.push(rightSet ? ~trees.sets.length : lastLeft << this.shifts[column]);
    trees.gapsRight.push(+gapsRight);
    if (rightSet) trees.sets.push(...rightSet);
    const slot = trees.links.push(0, 0) - 2;

    const bins = this.bins[column];
    if (rightSet) for (let bin = 0; bin < bins; bin++) sides[bin] = hasBit(rightSet, 0, bin);
    else for (let bin = 0; bin < bins; bin++) sides[bin] = +(bin === GAP_BIN ? gapsRight : bin > lastLeft);
    const middle = this.partition(rows.order, parent.start, parent.end, column);
    const otherMiddle = this.partition(rows.order, parent.otherStart, parent.otherEnd, column);
    const left = this.leaf(parent.start, middle, parent.otherStart, otherMiddle, slot, leaves);
    const right = this.leaf(middle, parent.end, otherMiddle, parent.otherEnd, slot + 1, leaves);
    [left.gradient, left.weight] = [leftGradient, leftWeight];
    [right.gradient, right.weight] = [parent.gradient - leftGradient, parent.weight - leftWeight];
    if (leaves + 1 === this.growth.leaves) return [left, right];

    const [small, large] = middle - parent.start < parent.end - middle ? [left, right] : [right, left];
    if (large.weight < 2 * this.growth.leastWeight && small.weight < 2 * this.growth.leastWeight)
      return [left, right];
    const [counted, whole] = [small.histogram, parent.histogram];
    this.fill(small, rows);
    for (let at = 0; at < size; at++) whole[at] -= counted[at];
    large.histogram = whole;
    this.findSplit(left);
    this.findSplit(right);
    return [left, right];
  }

  private partition(order: Int32Array, start: number, end: number, column: number): number {
    const { codes, sides, spare } = this;
    const stride = this.bins.length;
    let middle = start;
    let moved = 0;
    for (let at = start; at < end; at++) {
      // Written without a branch, which would be mispredicted half the time.
      const row = order[at];
      const right = sides[codes[row * stride + column]];
      order[middle] = spare[moved] = row;
      middle += 1 - right;
      moved += right;
    }
    for (let at = 0; at < moved; at++) order[middle + at] = spare[at];
    return middle;
  }

  private fill({ histogram, start, end }: Leaf, { order, gradients }: TreeRows): void {
    const { codes, tried, offsets } = this;
    const stride = this.bins.length;
    histogram.fill(0, 0, this.size);
    for (let first = start; first < end; first += ROWS_BETWEEN_POLLS) {
      if (end - start > ROWS_BETWEEN_POLLS) this.poll();
      const last = Math.min(end, first + ROWS_BETWEEN_POLLS);
      for (let at = first; at < last; at++) {
        const row = order[at];
        const from = row * stride;
        const gradient = gradients[2 * row];
        const weight = gradients[2 * row + 1];
        for (let slot = 0; slot < tried.length; slot++) {
          const to = offsets[slot] + 2 * codes[from + tried[slot]];
          histogram[to] += gradient;
          histogram[to + 1] += weight;
        }
      }
    }
  }

  private findSplit(leaf: Leaf): void {
    const { tried, offsets, bins, growth, binned } = this;
    if (leaf.weight < 2 * growth.leastWeight) return;
    for (let slot = 0; slot < tried.length; slot++) {
      const column = tried[slot];
      (binned.columns[column].ordered ? splitNumber : splitCategory)(
        leaf,
        column,
        offsets[slot],
        bins[column],
        growth,
        leaf.split,
      );
    }
  }
}
