import { z } from 'zod';
import { taskSchema } from '../core/work/task';
import { sourceSchema, workSchema } from '../core/work/work';
import type { EngineApi, EngineEvents, MainApi, PathApi } from './protocol';
import { checked, index, text, texts, warningSchema } from './schemas/common';
import { keptSchema } from './schemas/main';
import { reportSnapshot, status } from './schemas/views';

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
const newRows = workSchema.pick({ source: true, reading: true });

const rowRange = z.object({
  start: index,
  count: index.max(1_000),
  firstColumn: index,
  columnCount: index.max(1_000),
  sort: z.object({ column: text, descending: z.boolean() }).nullable(),
});

const exported = z.discriminatedUnion('what', [
  z.object({ what: z.literal('ranking') }),
  z.object({ what: z.enum(['held-out', 'coefficients', 'draws']), model }),
  z.object({ what: z.literal('predictions'), model, rows: newRows }),
]);

export const ENGINE_CALLS: Schemas<EngineApi> = {
  openTable: z.tuple([workSchema.pick({ source: true, reading: true, steps: true }), taskSchema.nullable()]),
  reconcileTask: z.tuple([taskSchema]),
  cancelFileWork: none,
  firstRows: z.tuple([newRows]),
  rows: z.tuple([rowRange]),
  suggestTask: z.tuple([text]),
  findLevels: z.tuple([text, text]),
  catalogue: none,
  sync: z.tuple([workSchema, index]),
  blame: z.tuple([texts, texts]),
  fit: z.tuple([model]),
  fitAll: z.tuple([z.number()]),
  cancel: z.tuple([model]),
  result: z.tuple([model]),
  cellRows: z.tuple([model, z.object({ truth: index, predicted: index }), index]),
  confusionRanges: z.tuple([model]),
  samplerFigures: z.tuple([model, text.nullable()]),
  normals: z.tuple([
    model,
    z.object({ feature: index, second: index, below: z.number().nullable() }).partial(),
  ]),
  memberships: z.tuple([model, index]),
  overview: none,
  pairPlot: z.tuple([texts]),
  distribution: z.tuple([text.nullable()]),
  animation: z.tuple([model, texts, z.enum(['follow', 'average'])]),
  comparison: none,
  hardRows: z.tuple([z.enum(['disagreed', 'allWrong']), index]),
  importance: z.tuple([model]),
  inputFields: none,
  predictRow: z.tuple([model, texts]),
  predictFile: z.tuple([model, newRows, index]),
  exportTable: z.tuple([exported, sourceSchema]),
  openProject: z.tuple([sourceSchema]),
  saveProject: z.tuple([sourceSchema]),
  recover: z.tuple([workSchema]),
  reportSnapshot: none,
};

export const ENGINE_EVENTS: Schemas<EngineEvents> = {
  status: z.tuple([status]),
  fileProgress: z.tuple([z.number()]),
};

export const PATH_CALLS: Schemas<PathApi> = { pathOf: z.tuple([z.uuid(), z.enum(['read', 'write'])]) };

export const MAIN_CALLS: Schemas<MainApi> = {
  version: none,
  ready: none,
  quit: none,
  chooseSource: z.tuple([z.enum(['table', 'table or project'])]),
  chooseTarget: z.tuple([text, z.enum(['csv', 'xlsx', 'sepal'])]),
  exampleSource: z.tuple([text]),
  pastedSource: z.tuple([text]),
  paste: none,
  keepWork: z.tuple([keptSchema.nullable()]),
  keptWork: none,
  askAboutUnsaved: none,
  recentProjects: none,
  noteProject: z.tuple([sourceSchema]),
  exportPdf: z.tuple([reportSnapshot]),
  savePicture: z.tuple([text, z.enum(['png', 'gif']), z.instanceof(Uint8Array)]),
  showLastSaved: none,
  printJob: none,
  printReady: z.tuple([warningSchema.nullable()]),
};
