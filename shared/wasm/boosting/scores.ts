import { claim, kernelsFor, type KernelMemory } from '../memory/kernel-memory';
import { MOST_BINS } from './layout';

/** In the order of `EnsembleJob` in kernels/ensemble.ts. */
const ARRAYS = ['columns', 'rules', 'gapsRight', 'sets', 'links', 'values', 'roots'] as const;

/** A block of rows goes through one tree at a time, so that both stay in the cache. */
const BLOCK_ROWS = 1_024;
const TREES_BETWEEN_POLLS = 512;

/** The scores of some rows, to which an ensemble's trees are added in order. */
export class EnsembleScores {
  /** Row `r` has its score `k` at `k * stride + r`. */
  readonly scores: Float64Array;
  readonly stride: number;
  private readonly job: number;
  private added = 0;

  constructor(
    private readonly memory: KernelMemory,
    ensemble: Record<(typeof ARRAYS)[number], ArrayBufferView> & { start: number[] },
    { rows, codes }: { rows: number; codes: Uint16Array },
    private readonly poll: () => void,
  ) {
    const { start } = ensemble;
    const stride = (this.stride = 16 * Math.ceil(rows / 16));
    const columns = rows && codes.length / rows;
    const sizes = [stride * columns, 8 * stride * start.length, BLOCK_ROWS, MOST_BINS, 8 * MOST_BINS];
    const addresses = sizes.map((bytes) => claim(memory, bytes));
    for (const name of ARRAYS) {
      const { buffer, byteOffset, byteLength } = ensemble[name];
      const address = claim(memory, byteLength);
      new Uint8Array(memory.buffer, address).set(new Uint8Array(buffer, byteOffset, byteLength));
      addresses.push(address);
    }
    const fields = [stride, start.length, ...addresses];
    this.job = claim(memory, 4 * fields.length);
    new Uint32Array(memory.buffer, this.job).set(fields);

    this.scores = new Float64Array(memory.buffer, addresses[1], stride * start.length);
    start.forEach((score, k) => this.scores.fill(score, k * stride, (k + 1) * stride));
    const byColumn = new Uint8Array(memory.buffer, addresses[0]);
    for (let row = 0, at = 0; row < rows; row++)
      for (let column = 0; column < columns; column++) byColumn[column * stride + row] = codes[at++];
  }

  /** Adds those of the first so many trees that are not yet in the scores. */
  addUpTo(trees: number): void {
    const kernels = kernelsFor(this.memory);
    for (let first = 0; first < this.stride; first += BLOCK_ROWS) {
      const count = Math.min(BLOCK_ROWS, this.stride - first);
      for (let tree = this.added; tree < trees; tree += TREES_BETWEEN_POLLS) {
        this.poll();
        kernels.addTrees(this.job, tree, Math.min(trees, tree + TREES_BETWEEN_POLLS), first, count);
      }
    }
    this.added = trees;
  }
}
