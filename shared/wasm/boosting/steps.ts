import { sum } from 'd3-array';
import { claim, kernelsFor, LINE_BYTES, type KernelMemory, type Kernels } from '../memory/kernel-memory';
import { leadWave } from '../memory/work-sharing';
import {
  JOB,
  JOB_REALS_AT,
  LEAF,
  LEAF_BYTES,
  MOST_BINS,
  PAIR_BYTES,
  SHARD_BYTES,
  SIDES_AT,
  SPANS_AT,
  STEPS,
} from './layout';

export interface BoostingPlan {
  rows: number;
  /** Row after row. */
  codes: Uint16Array;
  /** In a column, 2 to the power of `shift` codes make one of its at most 256 `bins`; code 0 stays alone. */
  columns: { bins: number; ordered: boolean; shift: number }[];
  labels: Int32Array;
  /** Scores for each row. */
  width: number;
  leaves: number;
  /** How many columns a tree may use. */
  tried: number;
  l2: number;
  leastWeight: number;
  rowShare: number;
}

/** The addresses of what one run keeps from iteration to iteration. */
export type Run = Record<'held' | 'scores' | 'probabilities', number>;

/** A shard has at least so many cells, unless it is alone. */
const SHARD_CELLS = 2 ** 19;
const MOST_SHARDS = 16;
/** Counting so many rows takes well longer than clearing and adding up a histogram for them. */
const CHUNK_ROWS = 2_048;
const TILE_ROWS = 1_024;

function powerOfTwoUpTo(count: number): number {
  return 1 << (31 - Math.clz32(Math.max(1, count)));
}

/** The kernels' steps of boosting on one table. How they are cut up depends on the table alone, never on the threads. */
export class BoostingSteps {
  /** The fields of `LEAF`, for each leaf of the tree in hand from `leafAt(leaf)` on. */
  readonly leaves: Float64Array;
  private readonly kernels: Kernels;
  private readonly address: number;
  private readonly job: Uint32Array;
  private readonly shards: number;
  private readonly stride: number;
  private readonly histograms: number;
  private readonly histogramBytes: number;
  private readonly bytes: Uint8Array;
  private readonly words: Uint32Array;
  private readonly reals: Float64Array;

  constructor(
    private readonly memory: KernelMemory,
    private readonly plan: BoostingPlan,
    private readonly poll: () => void,
  ) {
    const { rows, columns, width, leaves, tried } = plan;
    const lines = (count: number): number => LINE_BYTES * Math.ceil(count / LINE_BYTES);
    const stride = (this.stride = lines(rows));
    const wanted = Math.min(MOST_SHARDS, rows / CHUNK_ROWS, (rows * (tried + 4)) / SHARD_CELLS);
    const shards = (this.shards = powerOfTwoUpTo(wanted));
    const mostBins = columns.map(({ bins }) => bins).sort((a, b) => b - a);
    this.histogramBytes = PAIR_BYTES * sum(mostBins.slice(0, tried));
    this.histograms = claim(memory, leaves * this.histogramBytes);
    this.address = claim(memory, JOB_REALS_AT + 24);
    const fields: Partial<typeof JOB> = {
      ...{ rows, stride, columns: columns.length, width, shards, shardRows: lines(rows / shards) },
      byRow: claim(memory, rows * columns.length),
      byColumn: claim(memory, stride * columns.length),
      labels: claim(memory, rows),
      gradients: claim(memory, PAIR_BYTES * rows),
      dealt: claim(memory, 4 * rows),
      order: claim(memory, 4 * rows),
      spare: claim(memory, 4 * rows),
      tried: claim(memory, 16 * tried),
      leaves: claim(memory, LEAF_BYTES * leaves),
      shardStates: claim(memory, SHARD_BYTES * shards),
      partials: claim(memory, (shards - 1) * this.histogramBytes),
      levels: claim(memory, PAIR_BYTES * (MOST_BINS + 1)),
    };
    const { buffer } = memory;
    this.kernels = kernelsFor(memory);
    this.bytes = new Uint8Array(buffer);
    this.words = new Uint32Array(buffer);
    this.reals = new Float64Array(buffer);
    this.job = new Uint32Array(buffer, this.address, JOB_REALS_AT / 4);
    for (const [name, value] of Object.entries(fields)) this.job[JOB[name as keyof typeof JOB]] = value;
    this.reals.set([plan.l2, plan.leastWeight, plan.rowShare], (this.address + JOB_REALS_AT) / 8);
    this.leaves = new Float64Array(buffer, this.job[JOB.leaves], (LEAF_BYTES * leaves) / 8);
    this.bytes.set(plan.labels, this.job[JOB.labels]);
    for (let first = 0; first < rows; first += TILE_ROWS) this.copyCodes(first);
  }

  /** A run in which every row has the scores `start`. `held` has a 1 for each row that shapes no tree. */
  addRun(held: Uint8Array, start: number[]): Run {
    const { memory, stride } = this;
    const [scores, probabilities] = [0, 1].map(() => claim(memory, 8 * stride * start.length));
    const run = { held: claim(memory, held.length), scores, probabilities };
    new Uint8Array(memory.buffer, run.held).set(held);
    start.forEach((score, k) => new Float64Array(memory.buffer, scores + 8 * stride * k, stride).fill(score));
    return run;
  }

  /** Brings the run's probabilities up to date, and gives its summed log-losses. */
  assess(run: Run): { held: number; training: number } {
    this.enter(run);
    this.run(STEPS.assess);
    const losses = { held: 0, training: 0 };
    for (let shard = 0; shard < this.shards; shard++) {
      const at = (this.job[JOB.shardStates] + shard * SHARD_BYTES) / 8;
      losses.held += this.reals[at];
      losses.training += this.reals[at + 1];
    }
    return losses;
  }

  /** Samples the rows of an iteration's trees. */
  startIteration(run: Run, seed: number): void {
    this.enter(run);
    this.job[JOB.seed] = seed;
    this.run(STEPS.deal);
  }

  /** Puts all rows in leaf 0 of a tree for the score `own`, which tries every `cutStride`-th cut of the columns `tried`. */
  startTree(own: number, tried: Int32Array, cutStride: number): void {
    const { job, words } = this;
    let offset = 0;
    for (let slot = 0, at = job[JOB.tried] / 4; slot < tried.length; slot++) {
      const { bins, ordered } = this.plan.columns[tried[slot]];
      words[at++] = tried[slot];
      words[at++] = offset;
      words[at++] = bins;
      words[at++] = +ordered;
      offset += PAIR_BYTES * bins;
    }
    job[JOB.own] = own;
    job[JOB.cutStride] = cutStride;
    job[JOB.triedCount] = tried.length;
    job[JOB.histogramBytes] = offset;
    this.poll();
    this.run(STEPS.gradients);
  }

  /** Fills one of the histograms, of which there are as many as leaves, from a leaf's sampled rows. */
  fill(histogram: number, leaf: number): void {
    const chunks = Math.min(this.shards, powerOfTwoUpTo(this.sampledRows(leaf) / CHUNK_ROWS));
    this.job[JOB.leaf] = leaf;
    this.job[JOB.histogram] = this.histogramAt(histogram);
    this.run(STEPS.histogram, chunks);
    if (chunks > 1) this.kernels.addPartials(this.address);
  }

  subtract(whole: number, part: number): void {
    this.kernels.subtractHistogram(this.address, this.histogramAt(whole), this.histogramAt(part));
  }

  /** Writes the leaf's sums and its best split. */
  findSplit(leaf: number, histogram: number, seed: number): void {
    this.kernels.findSplit(this.address, leaf, this.histogramAt(histogram), seed | 0);
  }

  /** Whether the leaf's split sends a bin right. */
  goesRight(leaf: number, bin: number): boolean {
    return this.bytes[this.job[JOB.leaves] + leaf * LEAF_BYTES + SIDES_AT + bin] === 1;
  }

  /** Makes a leaf's split: the rows on its right, and their sums, go to the new leaf `right`. */
  divide(leaf: number, right: number): void {
    const { leaves } = this;
    this.job[JOB.leaf] = leaf;
    this.job[JOB.leafCount] = right;
    this.run(STEPS.partition);
    const from = leafAt(leaf);
    const to = leafAt(right);
    leaves[to + LEAF.gradient] = leaves[from + LEAF.gradient] - leaves[from + LEAF.leftGradient];
    leaves[to + LEAF.weight] = leaves[from + LEAF.weight] - leaves[from + LEAF.leftWeight];
    leaves[from + LEAF.gradient] = leaves[from + LEAF.leftGradient];
    leaves[from + LEAF.weight] = leaves[from + LEAF.leftWeight];
    leaves[from + LEAF.gain] = leaves[to + LEAF.gain] = 0;
  }

  /** Adds the values of the first so many leaves to their rows' scores. */
  addValues(leaves: number): void {
    this.job[JOB.leafCount] = leaves;
    this.run(STEPS.addValues);
  }

  sampledRows(leaf: number): number {
    return this.spanned(leaf, 0);
  }

  allRows(leaf: number): number {
    return this.spanned(leaf, 0) + this.spanned(leaf, 2);
  }

  /** The rows between a span's field `first` and its next, over all shards. */
  private spanned(leaf: number, first: number): number {
    let rows = 0;
    let at = (this.job[JOB.shardStates] + SPANS_AT) / 4 + 4 * leaf + first;
    for (let shard = 0; shard < this.shards; shard++, at += SHARD_BYTES / 4)
      rows += this.words[at + 1] - this.words[at];
    return rows;
  }

  private histogramAt(histogram: number): number {
    return this.histograms + histogram * this.histogramBytes;
  }

  private enter({ held, scores, probabilities }: Run): void {
    this.job[JOB.held] = held;
    this.job[JOB.scores] = scores;
    this.job[JOB.probabilities] = probabilities;
  }

  private run(step: number, chunks = this.shards): void {
    this.job[JOB.step] = step;
    this.job[JOB.chunks] = chunks;
    if (chunks > 1) leadWave(this.memory, this.address, 0, chunks, this.poll);
    else this.kernels.runChunk(this.address, 0, 0, 0);
  }

  /** A histogram reads a row's bins together, and a partition a column's, so both orders are kept. */
  private copyCodes(first: number): void {
    const { bytes, stride, job } = this;
    const { rows, columns, codes } = this.plan;
    const [width, end, byRow] = [columns.length, Math.min(rows, first + TILE_ROWS), job[JOB.byRow]];
    this.poll();
    for (let column = 0; column < width; column++) {
      const { shift } = columns[column];
      const [up, byColumn] = [(1 << shift) - 1, job[JOB.byColumn] + column * stride];
      for (let row = first, at = first * width + column; row < end; row++, at += width)
        bytes[byRow + at] = bytes[byColumn + row] = (codes[at] + up) >> shift;
    }
  }
}

export function leafAt(leaf: number): number {
  return leaf * (LEAF_BYTES / 8);
}
