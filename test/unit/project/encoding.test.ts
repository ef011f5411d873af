import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ARRAY_TYPES } from '../../../electron/engine/project/blocks';
import { Decoder } from '../../../electron/engine/project/decoder';
import { Encoder } from '../../../electron/engine/project/encoder';
import { Flaw } from '../../../electron/engine/project/refusals';

function encode(value) {
  const encoder = new Encoder(value);
  const binary = Buffer.concat([...encoder.binary()]);
  return { binary, index: JSON.parse(Buffer.concat([...encoder.index()])) };
}

async function decode({ binary, index }, chunkBytes = 65_537) {
  function* chunks() {
    for (let at = 0; at < binary.length; at += chunkBytes) yield binary.subarray(at, at + chunkBytes);
  }
  return new Decoder(index, binary.length).decode(chunks());
}

const roundTrip = (value) => decode(encode(value));

describe('the encoding of plain data', () => {
  it('gives back any value exactly, wherever the chunks break', async () => {
    const key = fc.oneof(fc.string(), fc.constantFrom('$', '$$', '$x', '__proto__', 'block', 'toJSON'));
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(null, undefined, true, NaN, -0, Infinity, -Infinity, 'array', 'NaN', '\ud800'),
        fc.double(),
        fc.string({ unit: 'binary' }),
        fc.float64Array(),
        fc.int32Array(),
        fc.uint8Array(),
        fc.array(tie('value')),
        fc.dictionary(key, tie('value'), { noNullPrototype: true }),
      ),
    }));
    const holds = async (given, chunkBytes) => {
      expect(await decode(encode([given]), chunkBytes)).toStrictEqual([given]);
    };
    await fc.assert(fc.asyncProperty(value, fc.integer({ min: 1, max: 40 }), holds), {
      seed: 1,
      numRuns: 300,
    });
  });

  it('keeps fields that look like markers or prototypes as fields', async () => {
    const text = '{"$":"array","block":0,"__proto__":{"$":"undefined","polluted":true}}';
    const back = await roundTrip(JSON.parse(text));
    expect(JSON.stringify(back)).toBe(text);
    expect(back.polluted).toBeUndefined();
  });

  it('gives back every type of array, in shared memory', async () => {
    const arrays = Object.values(ARRAY_TYPES).flatMap((Type) =>
      [0, 3, 70_000 / Type.BYTES_PER_ELEMENT].map((length) => Type.from({ length }, (_, at) => at - 1.5)),
    );
    const back = await roundTrip(arrays);
    expect(back).toStrictEqual(arrays);
    for (const array of back) expect(array.buffer).toBeInstanceOf(SharedArrayBuffer);
  });

  it('stores numbers little-endian', () => {
    expect([...encode([Int32Array.of(0x01020304)]).binary]).toEqual([4, 3, 2, 1]);
  });

  it('stores a view of a longer buffer tightly, and once however often it is used', async () => {
    const long = Float64Array.from({ length: 1000 }, (_, at) => at);
    const encoded = encode({ a: long.subarray(10, 13), b: [long.subarray(10, 13)] });
    expect(encoded.binary).toHaveLength(24);
    const { a, b } = await decode(encoded);
    expect(a).toEqual(Float64Array.of(10, 11, 12));
    expect(b[0]).toBe(a);
  });

  it('gives 50,000 small arrays a few buffers between them', async () => {
    const arrays = Array.from({ length: 50_000 }, (_, at) => Int32Array.of(at, 1, 2, 3, -at));
    const back = await roundTrip(arrays);
    expect(back.map(String).join()).toBe(arrays.map(String).join());
    expect(new Set(back.map(({ buffer }) => buffer)).size).toBe(2);
  });

  it('cuts a million texts into pages, stored once', async () => {
    const levels = Array.from({ length: 1_000_000 }, (_, at) => `é"${at}`);
    const encoded = encode({ levels, again: levels });
    expect(JSON.stringify(encoded.index).length).toBeLessThan(1000);
    expect(Math.max(...encoded.index.blocks.map(([, bytes]) => bytes))).toBeLessThan(2_000_000);
    const back = await decode(encoded);
    expect(back.levels.join()).toBe(levels.join());
    expect(back.again === back.levels).toBe(true);
  });

  it('pages long lists of objects that hold arrays and long lists', async () => {
    const inner = ['x'.repeat(1 << 20), undefined];
    const nodes = Array.from({ length: 5 }, (_, at) => ({
      $: 'y'.repeat(1 << 19),
      at: Int8Array.of(at),
      inner,
    }));
    expect(await roundTrip(nodes)).toStrictEqual(nodes);
  });

  it.each([new Map(), new Date(0), () => 1, 1n])('refuses %s rather than lose it', (value) => {
    expect(() => encode({ value })).toThrow('cannot be kept');
  });

  it.each([
    ['an unknown marker', { $: 'date' }],
    ['a block that is not there', { $: 'array', block: 9 }],
    ['a page as an array', { $: 'array', block: 0 }],
    ['a page used twice', { $: 'list', pages: [0, 0] }],
    ['endless nesting', JSON.parse('['.repeat(5000) + ']'.repeat(5000))],
  ])('finds the flaw in %s', async (_, value) => {
    const encoded = { binary: Buffer.from('[1]'), index: { blocks: [['page', 3]], value } };
    await expect(decode(encoded)).rejects.toBeInstanceOf(Flaw);
  });
});
