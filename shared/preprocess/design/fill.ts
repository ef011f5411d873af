import { medianOf } from '../../numerics/statistics/median';
import type { NumericColumn } from '../../table/table';
import type { NumberCoding } from '../coding';

/** The median or, in a column of one value and gaps, another value. `buffer` is as long as `rows`. */
export function learnFill(
  { values }: NumericColumn,
  rows: Int32Array,
  buffer: Float64Array = new Float64Array(rows.length),
): Pick<NumberCoding, 'fill' | 'gaps' | 'ticked'> {
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    if (!Number.isNaN(values[rows[at]])) buffer[count++] = values[rows[at]];
  }
  if (count === 0) return { fill: 0 };
  const present = buffer.subarray(0, count);
  if (count === rows.length) return { fill: medianOf(present) };
  const gaps = rows.length - count;
  if (present.every((value) => value === present[0]))
    return { fill: present[0] === 0 ? 1 : 0, gaps, ticked: true };
  return { fill: medianOf(present), gaps };
}
