import { z } from 'zod';
import { readingOptionsSchema } from './reading';

/** A file that the user chose. Only the main process knows the path behind `id`. */
export const sourceSchema = z.object({ id: z.uuid(), name: z.string() });
export type Source = z.infer<typeof sourceSchema>;

/** A file of rows, and how to read it. */
export const tableFileSchema = z.object({ source: sourceSchema, reading: readingOptionsSchema });
export type TableFile = z.infer<typeof tableFileSchema>;
