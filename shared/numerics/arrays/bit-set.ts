/** The positions from 0 to `count` that pass the test, eight to a byte. */
export function bitSet(count: number, test: (position: number) => boolean): Uint8Array {
  const bytes = new Uint8Array(Math.ceil(count / 8));
  for (let position = 0; position < count; position++)
    bytes[position >> 3] |= +test(position) << (position & 7);
  return bytes;
}

/** 1 or 0, for the set that starts at byte `start`. */
export function hasBit(bytes: Uint8Array, start: number, position: number): number {
  return (bytes[start + (position >> 3)] >> (position & 7)) & 1;
}
