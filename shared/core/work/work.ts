import { z } from 'zod';
import { readingOptionsSchema } from './reading';
import { recalibrationSchema } from './recalibration';
import { sourceSchema, tableFileSchema, type Source, type TableFile } from './source';
import { stepSchema } from './step';
import { taskSchema, type Task } from './task';
import { modelTermSchema } from './term';
import { unitSchema } from './units';

export { sourceSchema, type Source } from './source';

export function isProject(fileName: string): boolean {
  return fileName.toLowerCase().endsWith('.sepal');
}

export const modelSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.string(),
  settings: z.record(z.string(), z.union([z.number(), z.boolean(), z.string(), z.null()])),
  /** Other values of the setting whose runs are drawn beside this model's learning curve. */
  overlay: z.array(z.number()),
  /** The task's features that this model leaves out. */
  without: z.array(z.string()).optional(),
  terms: z.array(modelTermSchema).optional(),
  /** The id of the model that it is a duplicate of, which may have been deleted since. */
  copyOf: z.string().optional(),
  units: z.array(unitSchema).optional(),
  recalibration: recalibrationSchema.optional(),
});
export type Model = z.infer<typeof modelSchema>;

export const RANK_BY_IDS = ['logLoss', 'accuracy', 'balancedAccuracy', 'auc', 'brier', 'mcc'] as const;
export type RankBy = (typeof RANK_BY_IDS)[number];

/** What follows the first page. `models` is the chosen model. */
export const MAIN_SECTIONS = ['comparison', 'models', 'data', 'methods'] as const;
/** `others` are the models that were not chosen. */
export const APPENDIX_SECTIONS = ['others', 'diagnostics'] as const;

export const reportOptionsSchema = z.object({
  title: z.string(),
  author: z.string(),
  notes: z.string(),
  paper: z.enum(['A4', 'Letter']),
  /** Without one, the report is a brief for a manager. */
  preset: z.literal('journal').optional(),
  sections: z.array(z.enum([...MAIN_SECTIONS, ...APPENDIX_SECTIONS])),
  /** The columns whose segments are reported; without any, Sepal picks one. */
  segments: z.array(z.string()).optional(),
  /** The ids of the models that the report leaves out. */
  without: z.array(z.string()),
});
export type ReportOptions = z.infer<typeof reportOptionsSchema>;

/** All that the user has decided, as one small document. Everything else is computed from it. */
export const workSchema = z.object({
  source: sourceSchema,
  reading: readingOptionsSchema,
  steps: z.array(stepSchema),
  task: taskSchema,
  models: z.array(modelSchema),
  rankBy: z.enum(RANK_BY_IDS),
  /** The id of the chosen model; without one, the ranking decides. */
  predictor: z.string().optional(),
  /** A file that every model is scored on. No fit, cut-off or ranking reads it. */
  test: tableFileSchema.optional(),
  /** The warnings that were answered “That is fine”, word for word: one whose facts change is raised again. */
  accepted: z.array(z.string()).optional(),
  report: reportOptionsSchema,
});
export type Work = z.infer<typeof workSchema>;

/** What makes the table. */
export type Recipe = Pick<Work, 'source' | 'reading' | 'steps'>;

export function stemOf(fileName: string): string {
  return fileName.replace(/\.[^.]+$/, '');
}

export const defaultTitle = ({ name }: Source): string => `Classification of ${stemOf(name)}`;

export function startWork(
  recipe: Recipe,
  task: Task,
  models: Model[],
  paper: ReportOptions['paper'] = 'A4',
): Work {
  const title = defaultTitle(recipe.source);
  const report = { title, author: '', notes: '', paper, sections: [...MAIN_SECTIONS], without: [] };
  return { ...recipe, task, models, rankBy: 'logLoss', report };
}

/** The work's sources beyond the table itself. Reading, saving and recovery know of them through this list alone. */
export function furtherFiles({ steps, test }: Pick<Work, 'steps' | 'test'>): TableFile[] {
  return [...steps.flatMap((step) => ('file' in step ? [step.file] : [])), ...(test ? [test] : [])];
}

/** The work with other files in the places of `furtherFiles`. */
export function withFurtherFiles(work: Work, files: TableFile[]): Work {
  let next = 0;
  return {
    ...work,
    steps: work.steps.map((step) => ('file' in step ? { ...step, file: files[next++] } : step)),
    ...(work.test && { test: files[next] }),
  };
}
