import { cellsOf, type Column } from '../table/table';

const ROWS_BETWEEN_POLLS = 4096;
const float = new Float64Array(1);
const words = new Int32Array(float.buffer);

/** MurmurHash3's finaliser. */
function mix(word: number): number {
  const a = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return b ^ (b >>> 16);
}

/**
 * Adds a 40-bit hash of each row's cell to `sums`. The sum over the widest table is exact in a float64, so
 * that a column can be taken out of it again. `place` sets one column's hashes apart from another's.
 */
export function addCellHashes(column: Column, place: number, rows: Int32Array, sums: Float64Array): void {
  const cells = cellsOf(column);
  const salt = mix(place + 1);
  for (let at = 0; at < rows.length; at++) {
    const cell = cells[rows[at]];
    // Zero and NaN each have more than one pattern of bits.
    float[0] = Number.isNaN(cell) ? Infinity : cell + 0;
    const first = mix(words[1] ^ salt);
    const second = mix(words[0] ^ first);
    sums[at] += (second >>> 0) + 2 ** 32 * (first & 0xff);
  }
}

export function rowHashes(columns: Column[], rows: Int32Array, poll: () => void): Float64Array {
  const sums = new Float64Array(rows.length);
  columns.forEach((column, place) => {
    poll();
    addCellHashes(column, place, rows, sums);
  });
  return sums;
}

/** For each position in `rows`, the first position whose row has the same cells: its own, unless it is a copy. */
export function firstCopies(columns: Column[], rows: Int32Array, poll: () => void): Int32Array {
  const hashes = rowHashes(columns, rows, poll);
  const arrays = columns.map(cellsOf);
  const same = (a: number, b: number): boolean =>
    arrays.every((cells) => cells[a] === cells[b] || (Number.isNaN(cells[a]) && Number.isNaN(cells[b])));
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * rows.length + 1))).fill(-1);
  const mask = slots.length - 1;
  const first = new Int32Array(rows.length);
  for (let at = 0; at < rows.length; at++) {
    if (at % ROWS_BETWEEN_POLLS === 0) poll();
    let slot = hashes[at] & mask;
    while (slots[slot] >= 0 && !(hashes[slots[slot]] === hashes[at] && same(rows[slots[slot]], rows[at]))) {
      slot = (slot + 1) & mask;
    }
    if (slots[slot] < 0) slots[slot] = at;
    first[at] = slots[slot];
  }
  return first;
}
