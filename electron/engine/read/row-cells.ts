import {
  claim,
  claimedBytes,
  createMemory,
  kernelsFor,
  type KernelMemory,
} from '@shared/wasm/memory/kernel-memory';

/** The kernel reads 16 bytes at a time, so it looks past the end of the text. */
const OVERREAD_BYTES = 32;
const FIRST_ROOM = 64;
/** A memory reserves gigabytes of addresses, so scanners share one until they have used this much of it. */
const SHARED_BYTES = 2 ** 22;

let sharedMemory: KernelMemory | undefined;

function memoryWithRoom(): KernelMemory {
  if (!sharedMemory || claimedBytes(sharedMemory) > SHARED_BYTES) sharedMemory = createMemory();
  return sharedMemory;
}

/**
 * A stretch of text and the cells of one row of it, where kernels/numbers.ts can reach them. Cell `i` lies
 * between `starts[i]` and `ends[i]` in `bytes`, and `numbers[i]` is its value or NaN.
 */
export class RowCells {
  bytes: Buffer = Buffer.alloc(0);
  starts: Int32Array = new Int32Array(0);
  ends: Int32Array = new Int32Array(0);
  numbers: Float64Array = new Float64Array(0);

  private readonly memory = memoryWithRoom();
  private readonly kernels = kernelsFor(this.memory);
  /** The address of the kernel's `Cells`. */
  private readonly record = claim(this.memory, 20);

  /** Makes `rest` and then `chunk` the text, and returns where it starts in `bytes`. */
  load(rest: Buffer, chunk: Buffer): number {
    // V8 copies to shared memory a byte at a time, unless the place is a multiple of eight.
    const joint = Math.ceil(rest.length / 8) * 8;
    const length = joint + chunk.length;
    if (length > this.bytes.length) {
      const at = claim(this.memory, 2 * length + OVERREAD_BYTES);
      this.bytes = Buffer.from(this.memory.buffer, at, 2 * length);
      this.publish();
    }
    this.bytes.set(rest, joint - rest.length);
    this.bytes.set(chunk, joint);
    return joint - rest.length;
  }

  text(cell: number): string {
    return this.bytes.toString('utf8', this.starts[cell], this.ends[cell]);
  }

  /**
   * Reads cells from `first` on, and returns the last. All but that are plain numbers followed by `separator`; it
   * ends where its number stops, if it starts with one. The values equal Number()'s.
   */
  scanNumbers(start: number, first: number, separator: number, mark: number): number {
    if (first === this.starts.length) this.grow();
    const last = this.kernels.scanNumbers(this.record, start, first, separator, mark);
    if (Math.abs(this.numbers[last]) === Infinity) {
      const value = Number(this.text(last).replace(',', '.'));
      this.numbers[last] = Number.isFinite(value) ? value : NaN;
    }
    return last;
  }

  setEmpty(cell: number): void {
    if (cell === this.starts.length) this.grow();
    this.starts[cell] = this.ends[cell] = 0;
    this.numbers[cell] = NaN;
  }

  private grow(): void {
    const { starts, ends, numbers } = this;
    const room = Math.max(FIRST_ROOM, 2 * starts.length);
    const at = claim(this.memory, 16 * room);
    const { buffer } = this.memory;
    (this.starts = new Int32Array(buffer, at, room)).set(starts);
    (this.ends = new Int32Array(buffer, at + 4 * room, room)).set(ends);
    (this.numbers = new Float64Array(buffer, at + 8 * room, room)).set(numbers);
    this.publish();
  }

  private publish(): void {
    const addresses = [this.bytes, this.starts, this.ends, this.numbers].map(({ byteOffset }) => byteOffset);
    new Uint32Array(this.memory.buffer, this.record).set([this.starts.length, ...addresses]);
  }
}
