import { totalmem } from 'node:os';
import { formatCount } from '@shared/core/format';
import { Problem } from '@shared/core/problem';

/** In bytes. A container's limit counts in both. */
export interface Machine {
  total(): number;
  free(): number;
}

const THIS_MACHINE: Machine = {
  total: () => Math.min(totalmem(), process.constrainedMemory() || Infinity),
  // macOS counts its file cache as used, and so reports next to nothing as free.
  free: () => (process.platform === 'darwin' ? totalmem() / 2 : process.availableMemory()),
};

/** The engine with one thread, before it holds a table. */
const ENGINE_BYTES = 150e6;
/** The rest is for garbage, and for what the estimates miss. */
const USABLE_SHARE = 0.7;
/** A smaller job never waits, so that a slider stays quick beside a large fit. */
const SMALL_BYTES = 8e6;

/** Shares the machine's memory among the jobs of all pools. */
export class MemoryBudget {
  private reserved = 0;
  /** What was free when no job held any. Later readings would miss what a started job has yet to take. */
  private room = 0;
  private readonly listeners = new Set<() => void>();

  constructor(private readonly machine: Machine = THIS_MACHINE) {}

  /** Refuses a fit that, with its table, would not fit even if nothing else ran. */
  check(bytes: number): void {
    const [needed, total] = [ENGINE_BYTES + bytes, this.machine.total()];
    if (needed <= total) return;
    throw new Problem(
      'too-large',
      `This fit would need about ${formatCount(Math.ceil(needed / 1e6))} MB of memory, and there are ${formatCount(Math.floor(total / 1e6))} MB here. Choose fewer features or rows, or another model.`,
    );
  }

  /** A job that would run alone always may. */
  allows(bytes: number): boolean {
    return bytes < SMALL_BYTES || this.reserved === 0 || this.reserved + bytes <= this.room;
  }

  reserve(bytes: number): void {
    if (bytes < SMALL_BYTES) return;
    if (this.reserved === 0) this.room = USABLE_SHARE * this.machine.free();
    this.reserved += Math.ceil(bytes);
  }

  release(bytes: number): void {
    if (bytes < SMALL_BYTES) return;
    this.reserved -= Math.ceil(bytes);
    for (const listener of this.listeners) listener();
  }

  /** Returns the function that ends the listening. */
  onRelease(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export const MACHINE_MEMORY = new MemoryBudget();
