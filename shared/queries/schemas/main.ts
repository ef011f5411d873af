/** What the main process sends. */

import { z } from 'zod';
import { reportOptionsSchema, sourceSchema, workSchema } from '../../core/work/work';
import type { ReportSnapshot } from '../../present/report/snapshot';
import { SCREENS, type MainApi, type PathApi } from '../protocol';
import { outcomeOf, text, type Replies } from './common';

const nothing = z.void();
const savedName = outcomeOf(text.nullable());

/** What main keeps of the window's state. `project` is the file that Save writes to. */
export const keptSchema = z.object({
  work: workSchema,
  unsaved: z.boolean(),
  project: sourceSchema.nullable(),
  /** Of that file, as it was opened or last saved. */
  stamp: text.optional(),
});
export type Kept = z.infer<typeof keptSchema>;

/** Main reads only a report's options. The rest is the engine's, and passes through to a sandboxed page. */
export const reportSchema = z.looseObject({
  options: reportOptionsSchema,
}) as unknown as z.ZodType<ReportSnapshot>;

export const PATH_REPLIES: Replies<PathApi> = { pathOf: text.min(1) };

export const MAIN_REPLIES: Replies<MainApi> = {
  version: text,
  ready: nothing,
  quit: nothing,
  chooseSource: sourceSchema.nullable(),
  chooseTarget: outcomeOf(sourceSchema.nullable()),
  exampleSource: sourceSchema,
  renewSource: outcomeOf(sourceSchema),
  pastedSource: outcomeOf(sourceSchema),
  paste: nothing,
  keepWork: nothing,
  keptWork: keptSchema.extend({ recovered: z.boolean() }).nullable(),
  askAboutUnsaved: z.enum(['save', 'discard', 'cancel']),
  askAboutChanged: z.enum(['save-as', 'overwrite', 'cancel']),
  recentProjects: z.array(z.object({ source: sourceSchema, folder: text })),
  noteProject: nothing,
  exportPdf: savedName,
  savePicture: savedName,
  showLastSaved: nothing,
  showManual: nothing,
  printJob: reportSchema,
  printReady: nothing,
};

/** What could not be written to the recovery folder, and why. */
const recoveryFailureSchema = z.object({ risk: z.enum(['work', 'results', 'file']), cause: text });
export type RecoveryFailure = z.infer<typeof recoveryFailureSchema>;

export const commandSchema = z.discriminatedUnion('name', [
  z.object({
    name: z.enum([
      'open',
      'replace-table',
      'save',
      'save-as',
      'save-and-quit',
      'export-pdf',
      'undo',
      'redo',
      'start-screen',
    ]),
  }),
  z.object({ name: z.literal('open-source'), source: sourceSchema }),
  z.object({ name: z.literal('recovery-failed'), failure: recoveryFailureSchema }),
  z.object({ name: z.literal('show'), screen: z.enum(SCREENS) }),
]);
export type Command = z.infer<typeof commandSchema>;
