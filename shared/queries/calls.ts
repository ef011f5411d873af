import { z } from 'zod';
import { sourceSchema, workSchema } from '../core/work/work';
import { MANUAL_TOPICS, type EngineApi, type MainApi, type PathApi } from './protocol';
import { checked, index, text, warningSchema } from './schemas/common';
import {
  exportSchema,
  firstWorkSchema,
  newRowsSchema,
  replacementSchema,
  tableChangeSchema,
} from './schemas/engine';
import { keptSchema, reportSchema } from './schemas/main';

/** A schema for the arguments of each call; the type checker sees that none is forgotten. */
type Schemas<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => unknown ? z.ZodType<Args> : never;
};

/** The API with each call's arguments checked, and nothing else that could be called. */
export function validated<Api extends object>(api: Api, schemas: Schemas<Api>): Api {
  const methods = Object.entries<z.ZodType<unknown[]>>(schemas).map(([name, schema]) => {
    const method = api[name as keyof Api] as (...args: unknown[]) => unknown;
    return [name, (...args: unknown[]): unknown => method(...checked(schema, args, `The call of ${name}`))];
  });
  return Object.assign(Object.create(null), Object.fromEntries(methods)) as Api;
}

const none = z.tuple([]);
const model = text;

export const ENGINE_CALLS: Schemas<EngineApi> = {
  open: z.tuple([newRowsSchema, firstWorkSchema]),
  changeTable: z.tuple([tableChangeSchema]),
  hasSameColumns: z.tuple([sourceSchema]),
  previewReplacement: z.tuple([replacementSchema]),
  replaceTable: z.tuple([replacementSchema]),
  forgetReplacement: none,
  save: z.tuple([sourceSchema, text.optional()]),
  recover: z.tuple([workSchema]),
  firstRows: z.tuple([newRowsSchema]),
  exportTable: z.tuple([exportSchema, sourceSchema]),
  cancelOpening: none,
  cancelFileWork: none,
  catalogue: none,
  sync: z.tuple([workSchema, index]),
  fit: z.tuple([model]),
  fitAll: z.tuple([z.number()]),
  cancel: z.tuple([model]),
  // The name and the arguments are then checked against the query's own entry.
  ask: z.tuple([text, z.unknown()]),
};

export const PATH_CALLS: Schemas<PathApi> = { pathOf: z.tuple([z.uuid(), z.enum(['read', 'write'])]) };

export const MAIN_CALLS: Schemas<MainApi> = {
  version: none,
  ready: none,
  quit: none,
  chooseSource: z.tuple([z.enum(['table', 'table or project'])]),
  chooseTarget: z.tuple([text, z.enum(['csv', 'xlsx', 'sql', 'sepal'])]),
  exampleSource: z.tuple([text]),
  renewSource: z.tuple([sourceSchema]),
  pastedSource: z.tuple([text]),
  paste: none,
  keepWork: z.tuple([keptSchema.nullable()]),
  keptWork: none,
  askAboutUnsaved: none,
  askAboutChanged: z.tuple([sourceSchema]),
  recentProjects: none,
  noteProject: z.tuple([sourceSchema]),
  exportPdf: z.tuple([reportSchema]),
  savePicture: z.tuple([text, z.enum(['png', 'gif']), z.instanceof(Uint8Array)]),
  showLastSaved: none,
  showManual: z.tuple([z.enum(MANUAL_TOPICS)]),
  printJob: none,
  printReady: z.tuple([warningSchema.nullable()]),
};
