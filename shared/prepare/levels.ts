import { range } from 'd3-array';
import { sharedInt32 } from '../numerics/arrays/shared-arrays';
import { countCodes } from '../table/classes';
import { sortLevels, type LabelColumn } from '../table/table';

/** The code of a value, which is the next free one if it is new. */
export function codeFor<Value>(codes: Map<Value, number>, value: Value): number {
  const known = codes.get(value);
  if (known !== undefined) return known;
  codes.set(value, codes.size);
  return codes.size - 1;
}

/** A missing cell stays missing. */
export function recode(codes: Int32Array, newCodes: ArrayLike<number>): Int32Array {
  const recoded = sharedInt32(codes.length);
  for (let row = 0; row < codes.length; row++) recoded[row] = codes[row] < 0 ? -1 : newCodes[codes[row]];
  return recoded;
}

/** Drops the levels that no longer occur, and puts the rest in the order that a `LabelColumn` promises. */
export function tidyLevels(column: LabelColumn): LabelColumn {
  const { kind, levels, codes } = column;
  const counts = countCodes(codes, levels.length);
  const kept = range(levels.length).filter((code) => counts[code] > 0);
  if (!column.keepsOrder) sortLevels(kind, kept, levels);
  const newCodes = new Int32Array(levels.length);
  kept.forEach((code, place) => (newCodes[code] = place));
  return { ...column, levels: kept.map((code) => levels[code]), codes: recode(codes, newCodes) };
}
