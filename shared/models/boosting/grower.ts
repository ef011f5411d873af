import { bitSet } from '../../numerics/arrays/bit-set';
import { allPositions } from '../../numerics/arrays/positions';
import type { Random } from '../../numerics/random/random';
import { GAP_BIN, type Binned } from '../../preprocess/bins/binning';
import { LEAF } from '../../wasm/boosting/layout';
import { BoostingSteps, leafAt, type BoostingPlan, type Run } from '../../wasm/boosting/steps';
import type { KernelMemory } from '../../wasm/memory/kernel-memory';
import type { TrainingData } from '../model';
import { Trees } from './ensemble';
import { binsTried, columnsTried, scoresOf, type Growth } from './settings';

/** A random tree tries one cut in so many, and at least one, much as in Geurts and others (2006). */
const RANDOM_CUT_STRIDE = 24;

function coarsened({ rows, columns }: Binned): BoostingPlan['columns'] {
  return columns.map(({ bins, ordered }) => {
    const shift = ordered ? Math.max(0, Math.ceil(Math.log2((bins - 1) / binsTried(rows)))) : 0;
    return { bins: 1 + Math.ceil((bins - 1) / 2 ** shift), ordered, shift };
  });
}

/** Grows trees leaf by leaf, the most useful split first, from histograms of the gradients. */
export class Grower {
  readonly steps: BoostingSteps;
  readonly trees = new Trees();
  private readonly plan: BoostingPlan;
  /** Shuffled as they are drawn. */
  private readonly columns: Int32Array;
  private readonly tried: Int32Array;
  /** For each leaf of the tree in hand: its histogram, and where in the links the link to it goes (-1 for the root). */
  private readonly histograms: Int32Array;
  private readonly slots: Int32Array;
  /** The state of a xorshift generator. Every leaf takes a draw, for which `Random` is too slow. */
  private bits: number;

  constructor(
    memory: KernelMemory,
    data: TrainingData<Binned>,
    private readonly growth: Growth,
    random: Random,
    poll: () => void,
  ) {
    const tried = columnsTried(data.columns.length, growth);
    const width = scoresOf(data.classes.length);
    this.plan = { ...data, ...growth, columns: coarsened(data), width, tried };
    this.steps = new BoostingSteps(memory, this.plan, poll);
    this.columns = allPositions(data.columns.length);
    this.tried = this.columns.subarray(0, tried);
    this.histograms = new Int32Array(growth.leaves);
    this.slots = new Int32Array(growth.leaves);
    this.bits = 1 + Math.floor(random.uniform() * 2 ** 30);
  }

  /** Adds one tree for each score of a run that has been assessed since its last ones. */
  advance(run: Run): void {
    this.steps.startIteration(run, this.nextSeed());
    for (let own = 0; own < this.plan.width; own++) {
      this.drawColumns();
      const isRandom = this.nextSeed() < this.growth.randomShare * 2 ** 32;
      this.steps.startTree(own, this.tried, isRandom ? RANDOM_CUT_STRIDE : 1);
      this.grow();
    }
  }

  private nextSeed(): number {
    let bits = this.bits;
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    this.bits = bits ^= bits << 5;
    return bits >>> 0;
  }

  private drawColumns(): void {
    const { columns, tried } = this;
    for (let at = 0; at < tried.length && tried.length < columns.length; at++) {
      const other = at + (this.nextSeed() % (columns.length - at));
      const drawn = columns[other];
      columns[other] = columns[at];
      columns[at] = drawn;
    }
  }

  private read(leaf: number, field: number): number {
    return this.steps.leaves[leafAt(leaf) + field];
  }

  private grow(): void {
    const { steps, trees, growth } = this;
    this.histograms[0] = 0;
    this.slots[0] = -1;
    steps.fill(0, 0);
    steps.findSplit(0, 0, this.nextSeed());
    let count = 1;
    for (; count < growth.leaves; count++) {
      let best = 0;
      for (let leaf = 1; leaf < count; leaf++)
        if (this.read(leaf, LEAF.gain) > this.read(best, LEAF.gain)) best = leaf;
      if (!(this.read(best, LEAF.gain) > 0)) break;
      this.addCut(best, count);
      steps.divide(best, count);
      if (count + 1 < growth.leaves) this.findSplits(best, count);
    }
    for (let leaf = 0; leaf < count; leaf++) {
      const weight = this.read(leaf, LEAF.weight) + growth.l2;
      const value = weight > 0 ? (-growth.stepSize * this.read(leaf, LEAF.gradient)) / weight : 0;
      steps.leaves[leafAt(leaf) + LEAF.value] = value;
      trees.addLeaf(this.slots[leaf], value, steps.allRows(leaf));
    }
    steps.addValues(count);
  }

  private addCut(leaf: number, right: number): void {
    const { steps, slots } = this;
    const column = this.read(leaf, LEAF.column);
    const { bins, ordered, shift } = this.plan.columns[column];
    const rule = ordered
      ? this.read(leaf, LEAF.lastLeft) << shift
      : bitSet(bins, (bin) => steps.goesRight(leaf, bin));
    slots[leaf] = this.trees.addCut(slots[leaf], column, rule, steps.goesRight(leaf, GAP_BIN));
    slots[right] = slots[leaf] + 1;
  }

  /** Of two new leaves. Only the smaller one's rows are counted: the other has the rest of the parent's histogram. */
  private findSplits(left: number, right: number): void {
    const { steps, histograms } = this;
    const heavier = Math.max(this.read(left, LEAF.weight), this.read(right, LEAF.weight));
    if (heavier < 2 * this.growth.leastWeight) return;
    const small = steps.sampledRows(left) < steps.sampledRows(right) ? left : right;
    const large = left + right - small;
    histograms[large] = histograms[left];
    histograms[small] = right;
    steps.fill(histograms[small], small);
    steps.subtract(histograms[large], histograms[small]);
    steps.findSplit(left, histograms[left], this.nextSeed());
    steps.findSplit(right, histograms[right], this.nextSeed());
  }
}
