import { sharedInt32 } from './shared-arrays';

export function allPositions(count: number): Int32Array {
  const positions = new Int32Array(count);
  for (let position = 0; position < count; position++) positions[position] = position;
  return positions;
}

/** The positions from 0 to `count` that pass the test. */
export function positionsWhere(count: number, test: (position: number) => boolean): Int32Array {
  const positions = new Int32Array(count);
  let found = 0;
  for (let position = 0; position < count; position++) if (test(position)) positions[found++] = position;
  return positions.subarray(0, found);
}

/** At most `most` of the positions 0 to `total` - 1, evenly spread. */
export function evenlySpread(total: number, most: number): number[] {
  const count = Math.min(total, most);
  return Array.from({ length: count }, (_, i) => Math.floor(((i + 0.5) * total) / count));
}

/** `source` at each position, in shared memory. */
export function gather(source: Int32Array, positions: Int32Array): Int32Array {
  const gathered = sharedInt32(positions.length);
  for (let at = 0; at < positions.length; at++) gathered[at] = source[positions[at]];
  return gathered;
}

/** `gather` for numbers. Unless `into` is shared, the window can be sent them. */
export function valuesAt(
  values: Float64Array,
  rows: Int32Array,
  into: Float64Array = new Float64Array(rows.length),
): Float64Array {
  for (let at = 0; at < rows.length; at++) into[at] = values[rows[at]];
  return into;
}
