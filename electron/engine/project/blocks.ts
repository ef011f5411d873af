import { z } from 'zod';

/** Their bytes are stored as they lie in memory, which is little-endian wherever Electron runs. */
export const ARRAY_TYPES = {
  float64: Float64Array,
  float32: Float32Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int8: Int8Array,
  uint8: Uint8Array,
} as const;
export type ArrayType = keyof typeof ARRAY_TYPES;
export const ARRAY_TYPE_NAMES = Object.keys(ARRAY_TYPES) as ArrayType[];

/** Electron cannot allocate more at once. */
const MOST_BLOCK_BYTES = 2 ** 31;

/** A typed array, or a page of a long list. Blocks follow each other in `data.bin` without gaps. */
const blockSchema = z.tuple([z.enum([...ARRAY_TYPE_NAMES, 'page']), z.int().min(0).max(MOST_BLOCK_BYTES)]);
export type Block = z.infer<typeof blockSchema>;

/** What `data.json` holds. */
export const indexSchema = z.object({ blocks: z.array(blockSchema), value: z.unknown() });
export type Index = z.infer<typeof indexSchema>;

/** The key of an object that stands for something JSON lacks. Other keys that start with it get one more. */
export const MARKER = '$';

/** The values that JSON would lose or change. */
export const SPECIAL_VALUES = new Map<string, number | undefined>([
  ['undefined', undefined],
  ['NaN', NaN],
  ['Infinity', Infinity],
  ['-Infinity', -Infinity],
  ['-0', -0],
]);
