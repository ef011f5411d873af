import type { Spellings } from '@shared/table/raw-column';

const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

/** A copy with twice the room. */
function doubled<T extends Int32Array | Float64Array>(array: T): T {
  const larger = new (array.constructor as new (length: number) => T)(2 * array.length);
  larger.set(array);
  return larger;
}

/** A column's distinct cells, kept as bytes: a repeated label costs one hash look-up and no string. */
export class ByteSpellings implements Spellings {
  size = 0;
  counts = new Int32Array(8);
  lines = new Int32Array(8);

  private hashes = new Int32Array(8);
  /** Where each spelling ends in `store`, which is where the next starts. */
  private ends = new Float64Array(8);
  private store = Buffer.alloc(64);
  /** Open addressing, at most half full. A slot holds a spelling's index plus one. */
  private slots = new Int32Array(16);

  text(index: number): string {
    return this.store.toString('utf8', this.start(index), this.ends[index]);
  }

  addText(text: string, line: number): number {
    const bytes = Buffer.from(text);
    return this.add(bytes, 0, bytes.length, line);
  }

  /** Counts a cell, and returns the index of its spelling. */
  add(bytes: Buffer, start: number, end: number, line: number): number {
    let hash = FNV_OFFSET;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], FNV_PRIME);
    hash ^= hash >>> 15;
    const mask = this.slots.length - 1;
    let slot = hash & mask;
    for (; this.slots[slot] > 0; slot = (slot + 1) & mask) {
      const index = this.slots[slot] - 1;
      if (this.hashes[index] === hash && this.holds(index, bytes, start, end)) {
        this.counts[index]++;
        return index;
      }
    }

    const index = this.size++;
    this.slots[slot] = this.size;
    this.hashes[index] = hash;
    this.counts[index] = 1;
    this.lines[index] = line;
    this.keep(index, bytes, start, end);
    if (this.size === this.counts.length) this.grow();
    return index;
  }

  private start(index: number): number {
    return index === 0 ? 0 : this.ends[index - 1];
  }

  private holds(index: number, bytes: Buffer, start: number, end: number): boolean {
    let stored = this.start(index);
    if (this.ends[index] - stored !== end - start) return false;
    for (let at = start; at < end; at++) if (this.store[stored++] !== bytes[at]) return false;
    return true;
  }

  private keep(index: number, bytes: Buffer, start: number, end: number): void {
    let stored = this.start(index);
    this.ends[index] = stored + end - start;
    if (this.ends[index] > this.store.length) {
      const larger = Buffer.allocUnsafe(Math.ceil(1.5 * this.ends[index]));
      this.store.copy(larger);
      this.store = larger;
    }
    for (let at = start; at < end; at++) this.store[stored++] = bytes[at];
  }

  private grow(): void {
    this.counts = doubled(this.counts);
    this.lines = doubled(this.lines);
    this.hashes = doubled(this.hashes);
    this.ends = doubled(this.ends);
    this.slots = new Int32Array(2 * this.slots.length);
    const mask = this.slots.length - 1;
    for (let index = 0; index < this.size; index++) {
      let slot = this.hashes[index] & mask;
      while (this.slots[slot] > 0) slot = (slot + 1) & mask;
      this.slots[slot] = index + 1;
    }
  }
}
