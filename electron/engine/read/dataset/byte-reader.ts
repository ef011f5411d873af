import { damagedFile } from '../refusals';

/** No row, record or text of a sound file is longer. */
const MOST_BYTES = 50_000_000;

/** Reads a binary file's fields in order. A field that runs past the end makes the file damaged. */
export class ByteReader {
  /** Bytes taken so far. */
  taken = 0;
  private readonly chunks: Iterator<Buffer>;
  private chunk: Buffer = Buffer.alloc(0);
  private at = 0;

  constructor(
    chunks: Iterable<Buffer>,
    readonly file: string,
    public isLittleEndian: boolean = true,
  ) {
    this.chunks = chunks[Symbol.iterator]();
  }

  isAtEnd(): boolean {
    while (this.at === this.chunk.length) {
      const next = this.chunks.next();
      if (next.done) return true;
      [this.chunk, this.at] = [Buffer.from(next.value), 0];
    }
    return false;
  }

  bytes(length: number): Buffer {
    this.insist(length >= 0 && length <= MOST_BYTES);
    if (this.at + length <= this.chunk.length) {
      this.taken += length;
      return this.chunk.subarray(this.at, (this.at += length));
    }
    const pieces: Buffer[] = [];
    for (let left = length; left > 0; left -= pieces[pieces.length - 1].length) {
      this.insist(!this.isAtEnd());
      pieces.push(this.bytes(Math.min(left, this.chunk.length - this.at)));
    }
    return Buffer.concat(pieces);
  }

  /** Of 1 to 6 bytes, or of 8. */
  unsigned(length: number): number {
    const bytes = this.bytes(length);
    if (length === 8) return Number(this.isLittleEndian ? bytes.readBigUInt64LE() : bytes.readBigUInt64BE());
    return this.isLittleEndian ? bytes.readUIntLE(0, length) : bytes.readUIntBE(0, length);
  }

  int32(): number {
    return this.unsigned(4) | 0;
  }

  ascii(length: number): string {
    return this.bytes(length).toString('latin1');
  }

  expect(text: string): void {
    this.insist(this.ascii(text.length) === text);
  }

  /** `count` fields, where the count comes from the file and so allocates nothing ahead. */
  list<T>(count: number, read: () => T): T[] {
    this.insist(count >= 0 && count <= 1_000_000);
    const items: T[] = [];
    while (items.length < count) items.push(read());
    return items;
  }

  insist(isSound: boolean): void {
    if (!isSound) throw damagedFile(this.file);
  }
}

export function viewOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
