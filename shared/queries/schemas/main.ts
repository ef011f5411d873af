/** What the main process sends. */

import { z } from 'zod';
import { type Command, type MainApi, type PathApi, SCREENS } from '../protocol';
import { sourceSchema, workSchema } from '../../core/work/work';
import { outcomeOf, type Replies, text } from './common';
import { reportSnapshot } from './views';

const nothing = z.void();
const savedName = outcomeOf(text.nullable());

export const keptSchema = z.object({
  work: workSchema,
  unsaved: z.boolean(),
  project: sourceSchema.nullable(),
});

export const PATH_REPLIES: Replies<PathApi> = { pathOf: text.min(1) };

export const MAIN_REPLIES: Replies<MainApi> = {
  version: text,
  ready: nothing,
  quit: nothing,
  chooseSource: sourceSchema.nullable(),
  chooseTarget: outcomeOf(sourceSchema.nullable()),
  exampleSource: sourceSchema,
  pastedSource: sourceSchema,
  paste: nothing,
  keepWork: nothing,
  keptWork: keptSchema.extend({ recovered: z.boolean() }).nullable(),
  askAboutUnsaved: z.enum(['save', 'discard', 'cancel']),
  recentProjects: z.array(z.object({ source: sourceSchema, folder: text })),
  noteProject: nothing,
  exportPdf: savedName,
  savePicture: savedName,
  showLastSaved: nothing,
  printJob: reportSnapshot,
  printReady: nothing,
};

export const commandSchema: z.ZodType<Command> = z.discriminatedUnion('name', [
  z.object({
    name: z.enum(['open', 'save', 'save-as', 'save-and-quit', 'export-pdf', 'undo', 'redo', 'start-screen']),
  }),
  z.object({ name: z.literal('open-source'), source: sourceSchema }),
  z.object({ name: z.literal('show'), screen: z.enum(SCREENS) }),
]);
