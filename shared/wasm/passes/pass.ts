import { PANEL_ROWS, siteOf, type Site } from '../matrix/design-matrix';
import type { Frame } from '../matrix/frame';
import { claim, kernelsFor, LINE_BYTES, type Kernels } from '../memory/kernel-memory';
import { LANES, leadWave } from '../memory/work-sharing';
import type { ScoreShape } from './linear-scores';

/** In the order of `Kernel` in kernels/index.ts. */
const KERNELS = [
  'likelihood',
  'gramProduct',
  'crossProducts',
  'pairs',
  'contestedPairs',
  'diagonal',
  'samples',
  'sharedAllocation',
  'drawnAllocation',
  'scores',
  'probabilities',
  'exponentials',
  'triangularScores',
] as const;

/** `BLOCK` in kernels/job.ts. */
const BLOCK_ROWS = 32;
/** Between what two threads write. Any nearer, and each one's prefetcher keeps taking the other's cache lines. */
const GAP_BYTES = 4096;
const MOST_SLOTS = 256;
/** The sums of the chunks of one wave take about this many values at most. */
const WAVE_VALUES = 2 ** 20;

export interface PassPlan {
  kernel: (typeof KERNELS)[number];
  shape: ScoreShape;
  /** A multiple of `BLOCK_ROWS` that depends on the shape alone, so that sums come out the same every time. */
  chunkRows: number;
  /** How many values a chunk gives. */
  outputs: number;
  labels?: Int32Array;
  /** Of a kernel in kernels/curvature.ts. */
  frame?: Frame;
  given?: Float64Array;
}

/** The rows of a chunk of about `products` multiplications. */
export function chunkRowsFor(productsARow: number, products: number): number {
  return BLOCK_ROWS * Math.ceil(products / (BLOCK_ROWS * Math.max(1, productsARow)));
}

function wholeLines(values: number): number {
  return Math.ceil((8 * values) / LINE_BYTES) * LINE_BYTES;
}

/** A pass as it lies in a site's scratch. */
interface Placed {
  site: Site;
  kernels: Kernels;
  job: number;
  slots: number;
  /** Followed by a seed. */
  weights: Float64Array;
  /** Slot 0. */
  output: Float64Array;
}

function place(plan: PassPlan, site: Site, chunks: number): Placed {
  const { kernel, shape, chunkRows, outputs, labels, frame, given } = plan;
  const { matrix, outcomes, vectors } = shape;
  const { rows, columns } = matrix;
  const weightCount = vectors * (columns + 1);
  const panels = frame ? 1 + (kernel === 'samples' ? vectors : 0) : 0;
  const gap = site.leads ? GAP_BYTES : 0;
  const scratchBytes = wholeLines(BLOCK_ROWS * (outcomes + 1) + panels * PANEL_ROWS * (columns + 3)) + gap;
  const slots = site.leads ? Math.min(chunks, MOST_SLOTS, Math.max(2, Math.floor(WAVE_VALUES / outputs))) : 1;
  const sizes = [
    LINE_BYTES,
    wholeLines(weightCount + 1),
    wholeLines(labels ? (rows + PANEL_ROWS) / 2 : 0),
    wholeLines(frame ? 2 * columns : 0),
    wholeLines(given?.length ?? 0),
    wholeLines(outputs) * (1 + slots) + gap,
    scratchBytes * (site.leads ? LANES : 1),
  ];
  const bytes = sizes.reduce((sum, size) => sum + size);
  if (site.scratch.bytes < bytes) {
    const more = Math.max(bytes, 2 * site.scratch.bytes);
    site.scratch = { at: claim(site.memory, more), bytes: more };
  }
  let next = site.scratch.at;
  const [job, ...addresses] = sizes.map((size) => (next += size) - size);
  const [weightsAt, labelsAt, frameAt, givenAt, outputAt] = addresses;

  const { buffer } = site.memory;
  const counts = [rows, columns, outcomes, vectors, chunkRows, wholeLines(outputs), scratchBytes];
  new Uint32Array(buffer, job).set([KERNELS.indexOf(kernel), ...counts, site.cells, ...addresses]);
  if (labels) new Int32Array(buffer, labelsAt, rows + PANEL_ROWS).fill(0, rows).set(labels);
  if (frame) new Float64Array(buffer, frameAt).set([...frame.origin, ...frame.unit.map((unit) => 1 / unit)]);
  if (given) new Float64Array(buffer, givenAt).set(given);
  return {
    site,
    kernels: kernelsFor(site.memory),
    job,
    slots,
    weights: new Float64Array(buffer, weightsAt, weightCount + 1),
    output: new Float64Array(buffer, outputAt, outputs),
  };
}

/** A kernel, run over a matrix chunk by chunk. What it gives is valid until another pass runs on the thread. */
export class Pass {
  private readonly chunks: number;
  private placed: Placed | null = null;

  constructor(
    private readonly plan: PassPlan,
    private readonly poll: () => void,
  ) {
    this.chunks = Math.ceil(plan.shape.matrix.rows / plan.chunkRows);
  }

  /** The chunks' sums, added in order. The bits of `seed` are for a kernel that draws at random. */
  sum(weights: Float64Array, seed = 0): Float64Array {
    const { chunks, poll } = this;
    const { site, kernels, job, slots, output, weights: inputs } = this.load(weights);
    inputs[weights.length] = seed;
    output.fill(0);
    for (let first = 0; first < chunks; first += slots) {
      const wave = Math.min(slots, chunks - first);
      if (wave > 1) leadWave(site.memory, job, first, wave, poll);
      else {
        poll();
        kernels.runChunk(job, first, 1, 0);
      }
      kernels.addSlots(job, wave);
    }
    return output;
  }

  /** Hands `visit` each chunk's output. It must not run another pass. */
  each(weights: Float64Array, visit: (output: Float64Array, first: number, count: number) => void): void {
    const { chunkRows, shape } = this.plan;
    const { kernels, job, output } = this.load(weights);
    for (let chunk = 0; chunk < this.chunks; chunk++) {
      this.poll();
      kernels.runChunk(job, chunk, 0, 0);
      visit(output, chunk * chunkRows, Math.min(chunkRows, shape.matrix.rows - chunk * chunkRows));
    }
  }

  private load(weights: Float64Array): Placed {
    const site = siteOf(this.plan.shape.matrix);
    if (this.placed?.site !== site || site.tenant !== this) this.placed = place(this.plan, site, this.chunks);
    site.tenant = this;
    this.placed.weights.set(weights);
    return this.placed;
  }
}
