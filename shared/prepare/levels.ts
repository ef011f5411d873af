import { sharedInt32 } from '../numerics/shared-arrays';
import type { LabelColumn } from '../table/table';
import { countCodes } from '../task/classes';

/** A missing cell stays missing. */
export function recode(codes: Int32Array, newCodes: ArrayLike<number>): Int32Array {
  const recoded = sharedInt32(codes.length);
  for (let row = 0; row < codes.length; row++) recoded[row] = codes[row] < 0 ? -1 : newCodes[codes[row]];
  return recoded;
}

export function withoutUnusedLevels(column: LabelColumn): LabelColumn {
  const counts = countCodes(column.codes, column.levels.length);
  if (!counts.includes(0)) return column;
  const levels: string[] = [];
  const newCodes = counts.map((count, code) => (count > 0 ? levels.push(column.levels[code]) - 1 : -1));
  return { ...column, levels, codes: recode(column.codes, newCodes) };
}
