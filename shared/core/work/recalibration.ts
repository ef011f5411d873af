import { z } from 'zod';

export const MOST_SHIFT = 50;

/** What a model learned from the outcomes of a later file. */
export const recalibrationSchema = z.object({
  /** Added to the logarithm of each class's probability. */
  shifts: z.array(z.number().min(-MOST_SHIFT).max(MOST_SHIFT)),
  /** Of the fit that they belong to. */
  signature: z.string(),
  /** The file's name, its SHA-256, the rows that were used, and hashes of some of them. */
  file: z.string(),
  hash: z.string(),
  rows: z.int(),
  marks: z.array(z.number()),
});
export type Recalibration = z.infer<typeof recalibrationSchema>;
