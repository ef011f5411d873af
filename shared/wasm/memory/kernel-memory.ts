/** Shared WebAssembly memory: the kernels' constants, a few counters, and then whatever is claimed. */

import binary from './kernel-binary';

export interface KernelMemory {
  readonly buffer: SharedArrayBuffer;
  grow(pages: number): number;
}

/** What kernels/index.ts exports. */
export interface Kernels {
  storeConstants(): void;
  runChunk(job: number, chunk: number, slot: number, lane: number): void;
  addSlots(job: number, slots: number): void;
  addPartials(job: number): void;
  subtractHistogram(job: number, whole: number, part: number): void;
  findSplit(job: number, leaf: number, histogram: number, seed: number): void;
  addTrees(job: number, firstTree: number, endTree: number, firstRow: number, rows: number): void;
  addShapleyValues(job: number): void;
  scanNumbers(cells: number, start: number, cell: number, separator: number, mark: number): number;
  divideByLower(lower: number, size: number, b: number): void;
  divideByTransposed(lower: number, size: number, b: number): void;
}

// TypeScript declares this only along with the DOM.
declare const WebAssembly: {
  Memory: new (limits: { initial: number; maximum: number; shared: true }) => KernelMemory;
  Module: new (binary: Uint8Array) => object;
  Instance: new (module: object, imports: { env: { memory: KernelMemory } }) => { exports: Kernels };
};

const PAGE_BYTES = 2 ** 16;
const MOST_PAGES = 2 ** 16;
/** Claims are whole cache lines, so that threads do not write to the same one. */
export const LINE_BYTES = 64;
const CLAIMED_LINES_AT = 256;
export const BOARD_AT = 320;
const HEADER_BYTES = 1536;

let compiled: object | undefined;
const instances = new WeakMap<KernelMemory, Kernels>();

export function kernelsFor(memory: KernelMemory): Kernels {
  let kernels = instances.get(memory);
  if (!kernels) {
    compiled ??= new WebAssembly.Module(binary);
    kernels = new WebAssembly.Instance(compiled, { env: { memory } }).exports;
    instances.set(memory, kernels);
  }
  return kernels;
}

function claimedLines(memory: KernelMemory): Int32Array {
  return new Int32Array(memory.buffer, CLAIMED_LINES_AT, 1);
}

export function claimedBytes(memory: KernelMemory): number {
  return Atomics.load(claimedLines(memory), 0) * LINE_BYTES;
}

/** Makes all of the memory free to claim again. */
export function forgetClaims(memory: KernelMemory): KernelMemory {
  Atomics.store(claimedLines(memory), 0, HEADER_BYTES / LINE_BYTES);
  return memory;
}

export function createMemory(): KernelMemory {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared: true });
  kernelsFor(memory).storeConstants();
  return forgetClaims(memory);
}

/** The address of `bytes` that nothing else uses, on any thread. They may hold anything. */
export function claim(memory: KernelMemory, bytes: number): number {
  const lines = Math.ceil(bytes / LINE_BYTES);
  const start = Atomics.add(claimedLines(memory), 0, lines) * LINE_BYTES;
  // Growing by nothing brings this thread up to date with what others have grown.
  const missing = Math.ceil((start + lines * LINE_BYTES) / PAGE_BYTES) - memory.grow(0);
  if (missing > 0) memory.grow(missing);
  return start;
}
