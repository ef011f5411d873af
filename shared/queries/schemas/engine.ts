import { z } from 'zod';
import { answerSchema } from '../../binding/change';
import { COLUMN_KINDS, readingOptionsSchema } from '../../core/work/reading';
import { stepSchema } from '../../core/work/step';
import { taskSchema } from '../../core/work/task';
import { reportOptionsSchema, workSchema } from '../../core/work/work';
import { SQL_DIALECTS } from '../../export/sql/dialects';
import { index, text } from './common';

/** A file of rows, and how to read it. */
export const newRowsSchema = workSchema.pick({ source: true, reading: true });
export type NewRows = z.infer<typeof newRowsSchema>;

/** What the work on a newly opened table starts with. The task is suggested, but for these changes. */
export const firstWorkSchema = z.object({
  task: taskSchema.partial().optional(),
  models: workSchema.shape.models,
  paper: reportOptionsSchema.shape.paper,
});
export type FirstWork = z.infer<typeof firstWorkSchema>;

/** A change of how the table is read or prepared. It applies to the work as earlier changes have left it. */
export const tableChangeSchema = z.discriminatedUnion('do', [
  z.object({ do: z.literal('read'), options: readingOptionsSchema }),
  z.object({ do: z.literal('set-kind'), column: text, kind: z.enum(COLUMN_KINDS) }),
  z.object({ do: z.literal('add-step'), step: stepSchema }),
  z.object({ do: z.literal('remove-step'), step: stepSchema, index }),
  z.object({ do: z.literal('edit-step'), step: stepSchema, index, edited: stepSchema }),
  z.object({ do: z.literal('move-step'), step: stepSchema, index, by: z.int() }),
  z.object({ do: z.enum(['undo', 'redo']), work: workSchema }),
]);
export type TableChange = z.infer<typeof tableChangeSchema>;

/** A file to put in the table's place, with the answers to what differs. */
export const replacementSchema = z.object({ file: newRowsSchema, answers: z.array(answerSchema) });
export type Replacement = z.infer<typeof replacementSchema>;

/** The rows of a file, those of the table that were scored, or those of the table whose target is blank. */
export const listedRowsSchema = z.union([newRowsSchema, z.enum(['scored', 'blank'])]);
export type ListedRows = z.infer<typeof listedRowsSchema>;

export const rowSortSchema = z.object({ column: text, descending: z.boolean() });

/** The part of a long table that is in view. */
export const rowWindowSchema = z.object({
  start: index,
  count: index.max(1_000),
  firstColumn: index,
  columnCount: index.max(1_000),
  sort: rowSortSchema.nullable(),
  search: text,
});

/** Which rows of a list are shown, and in what order. */
export const listChoiceSchema = z.object({
  filter: z.object({ predicted: index.nullable(), doubtful: z.boolean(), top: index.nullable() }),
  sort: rowSortSchema.nullable(),
  search: text,
});

export const exportSchema = z.discriminatedUnion('what', [
  z.object({ what: z.literal('ranking') }),
  z.object({ what: z.literal('model'), model: text, dialect: z.enum(SQL_DIALECTS), table: text }),
  z.object({ what: z.enum(['held-out', 'coefficients', 'draws']), model: text }),
  z.object({
    what: z.literal('predictions'),
    model: text,
    rows: listedRowsSchema,
    /** The rows as the list has them, with their reasons. Without it, all are in the file's order. */
    choice: listChoiceSchema.optional(),
  }),
]);
export type Export = z.infer<typeof exportSchema>;
