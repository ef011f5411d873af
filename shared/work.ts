import { z } from 'zod';
import { stepSchema } from './prepare/step';
import { readingOptionsSchema } from './table/reading';
import { taskSchema } from './task/task';

/** A file that the user chose. Only the main process knows the path behind `id`. */
export const sourceSchema = z.object({ id: z.string(), name: z.string() });
export type Source = z.infer<typeof sourceSchema>;

export const modelSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.string(),
  settings: z.record(z.string(), z.union([z.number(), z.boolean(), z.string(), z.null()])),
  /** Other values of the setting whose runs are drawn beside this model's learning curve. */
  overlay: z.array(z.number()),
});
export type Model = z.infer<typeof modelSchema>;

export const reportOptionsSchema = z.object({
  title: z.string(),
  author: z.string(),
  notes: z.string(),
  paper: z.enum(['A4', 'Letter']),
});
export type ReportOptions = z.infer<typeof reportOptionsSchema>;

/** All that the user has decided, as one small document. Everything else is computed from it. */
export const workSchema = z.object({
  source: sourceSchema,
  reading: readingOptionsSchema,
  steps: z.array(stepSchema),
  task: taskSchema,
  models: z.array(modelSchema),
  report: reportOptionsSchema,
});
export type Work = z.infer<typeof workSchema>;

/** What makes the table. */
export type Recipe = Pick<Work, 'source' | 'reading' | 'steps'>;
