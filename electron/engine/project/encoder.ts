import { ARRAY_TYPE_NAMES, ARRAY_TYPES, MARKER, type Block } from './blocks';

/** A list is cut into pages of about this many characters, so that no text nears V8's limit on a string. */
const PAGE_CHARACTERS = 1 << 20;

/** Yields the bytes of new blocks, and returns the JSON that stands for the value. */
type Encoding<T = string> = Generator<Uint8Array, T>;

const marked = (kind: string, rest: object = {}): string => JSON.stringify({ [MARKER]: kind, ...rest });

function encodePrimitive(value: unknown): string {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return JSON.stringify(value);
  if (value === undefined) return marked('undefined');
  if (typeof value !== 'number') throw new TypeError(`A ${typeof value} cannot be kept in a project`);
  if (Object.is(value, -0)) return marked('-0');
  return Number.isFinite(value) ? String(value) : marked(String(value));
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** Turns plain data into the two files that docs/developer/project-format.md describes, without copying its arrays. */
export class Encoder {
  private readonly blocks: Block[] = [];
  private readonly views = new Map<ArrayBufferLike, Map<string, string>>();
  private readonly longLists = new Map<unknown[], string>();
  private json = '';

  constructor(private readonly value: object) {}

  *binary(): Generator<Uint8Array> {
    this.json = yield* this.encode(this.value);
  }

  /** Complete once `binary` has run to its end. */
  *index(): Generator<Uint8Array> {
    yield Buffer.from(`{"blocks":${JSON.stringify(this.blocks)},"value":${this.json}}`);
  }

  private encode(value: object): Encoding {
    if (Array.isArray(value)) return this.encodeList(value);
    return ArrayBuffer.isView(value) ? this.encodeArray(value) : this.encodeRecord(value);
  }

  private *store(type: Block[0], bytes: Uint8Array): Encoding<number> {
    yield bytes;
    return this.blocks.push([type, bytes.length]) - 1;
  }

  private *encodeArray(array: ArrayBufferView): Encoding {
    const type = ARRAY_TYPE_NAMES.find((name) => array instanceof ARRAY_TYPES[name]);
    if (!type) throw new TypeError(`A ${array.constructor.name} cannot be kept in a project`);
    const { buffer, byteOffset, byteLength } = array;
    const known = this.views.get(buffer) ?? new Map<string, string>();
    const view = `${type} ${byteOffset} ${byteLength}`;
    const json =
      known.get(view) ??
      marked('array', { block: yield* this.store(type, new Uint8Array(buffer, byteOffset, byteLength)) });
    this.views.set(buffer, known.set(view, json));
    return json;
  }

  private *encodeList(list: unknown[]): Encoding {
    const known = this.longLists.get(list);
    if (known) return known;
    const pages: number[] = [];
    let items: string[] = [];
    let characters = 0;
    for (const item of list) {
      if (characters >= PAGE_CHARACTERS) {
        pages.push(yield* this.storePage(items));
        [items, characters] = [[], 0];
      }
      const json = isObject(item) ? yield* this.encode(item) : encodePrimitive(item);
      items.push(json);
      characters += json.length + 1;
    }
    if (pages.length === 0 && characters < PAGE_CHARACTERS) return `[${items.join()}]`;
    pages.push(yield* this.storePage(items));
    const json = marked('list', { pages });
    this.longLists.set(list, json);
    return json;
  }

  private storePage(items: string[]): Encoding<number> {
    return this.store('page', Buffer.from(`[${items.join()}]`));
  }

  private *encodeRecord(record: object): Encoding {
    const prototype: unknown = Object.getPrototypeOf(record);
    if (prototype !== Object.prototype && prototype !== null)
      throw new TypeError(`A ${record.constructor.name} cannot be kept in a project`);
    const fields: string[] = [];
    for (const [key, field] of Object.entries(record) as [string, unknown][]) {
      const json = isObject(field) ? yield* this.encode(field) : encodePrimitive(field);
      fields.push(`${JSON.stringify(key.startsWith(MARKER) ? MARKER + key : key)}:${json}`);
    }
    return `{${fields.join()}}`;
  }
}
