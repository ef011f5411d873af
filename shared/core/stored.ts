/** Building blocks for the schemas of what a project stores; see docs/developer/project-format.md. */

import { z } from 'zod';

/** Not `z.number`, which refuses NaN and infinities: a fit that overflowed must still be saved. */
export const real = z.custom<number>((value) => typeof value === 'number');
export const count = z.int().min(0);
export const numbers = z.array(real);
export const indexes = z.array(count);
export const float64s = z.custom<Float64Array>((value) => value instanceof Float64Array);
export const int32s = z.custom<Int32Array>((value) => value instanceof Int32Array);
export const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

/** Not `z.array`, which would copy a million levels. */
export const names = z.custom<string[]>(
  (list) => Array.isArray(list) && list.every((item) => typeof item === 'string'),
);
