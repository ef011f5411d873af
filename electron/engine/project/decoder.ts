import { sum } from 'd3-array';
import { z } from 'zod';
import { ARRAY_TYPES, type Block, type Index, MARKER, SPECIAL_VALUES } from './blocks';
import { Flaw, insist } from './refusals';

const ILLEGIBLE = 'its data cannot be made sense of';
/** Far deeper than any result, and far shallower than the stack. */
const MOST_DEPTH = 200;
/** Small arrays share a buffer: sending n shared buffers to another thread takes time in n squared. */
const SLAB_BYTES = 1 << 20;
const ALIGNMENT = Float64Array.BYTES_PER_ELEMENT;

const pagesSchema = z.array(z.int()).nonempty();

export function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString());
  } catch {
    throw new Flaw(ILLEGIBLE);
  }
}

const roomFor = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
const isSmallArray = ([type, bytes]: Block): boolean => type !== 'page' && bytes < SLAB_BYTES / 16;

/** Undoes `Encoder`. The bytes of `data.bin` go straight to the shared memory where they will stay. */
export class Decoder {
  /** The blocks so far. A page can refer only to these, so nothing can contain itself. */
  private readonly loaded: (ArrayBufferView | unknown[] | null)[] = [];
  private readonly longLists = new Map<string, unknown[]>();
  private slab: Uint8Array = new Uint8Array(new SharedArrayBuffer(0));
  private smallBytesLeft: number;

  constructor(
    private readonly index: Index,
    binaryBytes: number,
  ) {
    const { blocks } = index;
    // Checked before anything is allocated.
    insist(sum(blocks, ([, bytes]) => bytes) === binaryBytes, 'its arrays do not add up');
    this.smallBytesLeft = sum(blocks.filter(isSmallArray), ([, bytes]) => roomFor(bytes));
  }

  decode(binary: Iterable<Uint8Array>): unknown {
    const loader = this.load();
    loader.next();
    for (const chunk of binary) loader.next(chunk);
    return this.revive(this.index.value, 0);
  }

  /** Pauses whenever it needs another chunk. */
  private *load(): Generator<void, void, Uint8Array> {
    let chunk: Uint8Array = new Uint8Array(0);
    for (const block of this.index.blocks) {
      const bytes = this.allocate(block);
      for (let filled = 0; filled < bytes.length;) {
        if (chunk.length === 0) chunk = yield;
        const piece = chunk.subarray(0, bytes.length - filled);
        bytes.set(piece, filled);
        filled += piece.length;
        chunk = chunk.subarray(piece.length);
      }
      this.loaded.push(this.interpret(block, bytes));
    }
  }

  private allocate(block: Block): Uint8Array {
    const [type, length] = block;
    if (type === 'page') return new Uint8Array(length);
    if (!isSmallArray(block)) return new Uint8Array(new SharedArrayBuffer(length));
    if (this.slab.length < length)
      this.slab = new Uint8Array(new SharedArrayBuffer(Math.min(SLAB_BYTES, this.smallBytesLeft)));
    const bytes = this.slab.subarray(0, length);
    this.slab = this.slab.subarray(roomFor(length));
    this.smallBytesLeft -= roomFor(length);
    return bytes;
  }

  private interpret([type]: Block, bytes: Uint8Array): ArrayBufferView | unknown[] {
    if (type === 'page') {
      const items = parseJson(bytes);
      insist(Array.isArray(items), ILLEGIBLE);
      return items.map((item) => this.revive(item, 0));
    }
    const length = bytes.length / ARRAY_TYPES[type].BYTES_PER_ELEMENT;
    insist(Number.isInteger(length), ILLEGIBLE);
    const View: new (buffer: ArrayBufferLike, offset: number, length: number) => ArrayBufferView =
      ARRAY_TYPES[type];
    return new View(bytes.buffer, bytes.byteOffset, length);
  }

  private revive(json: unknown, depth: number): unknown {
    if (typeof json !== 'object' || json === null) return json;
    insist(depth < MOST_DEPTH, ILLEGIBLE);
    if (Array.isArray(json)) return json.map((item) => this.revive(item, depth + 1));
    if (MARKER in json) return this.reviveMarked(json);
    // Unlike assignment, `fromEntries` makes an ordinary field of "__proto__".
    return Object.fromEntries(
      Object.entries(json).map(([key, field]) => [
        key.startsWith(MARKER) ? key.slice(1) : key,
        this.revive(field, depth + 1),
      ]),
    );
  }

  private reviveMarked({ [MARKER]: kind, block, pages }: Record<string, unknown>): unknown {
    if (kind === 'list') return this.joinPages(pages);
    if (kind === 'array') {
      const array = typeof block === 'number' ? this.loaded[block] : null;
      insist(ArrayBuffer.isView(array), ILLEGIBLE);
      return array;
    }
    insist(typeof kind === 'string' && SPECIAL_VALUES.has(kind), ILLEGIBLE);
    return SPECIAL_VALUES.get(kind);
  }

  private joinPages(given: unknown): unknown[] {
    const pages = pagesSchema.safeParse(given).data;
    insist(pages !== undefined, ILLEGIBLE);
    const known = this.longLists.get(pages.join());
    if (known) return known;
    const list: unknown[] = [];
    for (const page of pages) {
      const items = this.loaded[page];
      insist(Array.isArray(items), ILLEGIBLE);
      // A page serves once, so that a small file cannot describe a huge list.
      this.loaded[page] = null;
      for (const item of items) list.push(item);
    }
    this.longLists.set(pages.join(), list);
    return list;
  }
}
