/** What the engine answers. */

import { z } from 'zod';
import type { Overview } from '../explore/types';
import type { InputField } from '../predict/inputs';
import type { RowPrediction } from '../predict/predict';
import type { EngineApi } from '../protocol';
import { taskSchema } from '../task/task';
import type { CellRows } from '../views/cell-rows';
import type { PredictionsView } from '../views/predictions';
import { workSchema } from '../work';
import { index, outcomeOf, type Replies, text, texts } from './common';
import * as view from './views';

const { outline, number, numbers } = view;
const nothing = z.void();
const row = z.object({ number: index, cells: z.array(text.nullable()) });

export const ENGINE_REPLIES: Replies<EngineApi> = {
  openTable: outcomeOf(z.object({ table: view.tableSummary, task: taskSchema })),
  reconcileTask: taskSchema,
  cancelFileWork: nothing,
  firstRows: view.grid.nullable(),
  rows: z.array(row),
  suggestTask: taskSchema,
  findLevels: z.object({ distinct: index, commonest: view.levelCounts }),
  catalogue: z.array(view.modelInfo),
  sync: nothing,
  blame: nothing,
  fit: nothing,
  fitAll: nothing,
  cancel: nothing,
  result: view.resultView.nullable(),
  cellRows: outline<CellRows>({
    total: index,
    columns: texts,
    rows: z.array(row.extend({ probability: number, unseenLevel: z.boolean() })),
  }).nullable(),
  confusionRanges: view.confusionRanges.nullable(),
  samplerFigures: view.samplerFigures.nullable(),
  normals: z
    .object({
      choice: z.object({ feature: number, second: number, below: number.nullable() }),
      view: view.normalsView,
    })
    .nullable(),
  memberships: view.gridPage.nullable(),
  overview: outline<Overview>({
    ranked: texts,
    balance: view.figure,
    correlations: outline<Overview['correlations']>({
      features: texts,
      values: z.array(z.array(number.nullable())),
    }),
  }).nullable(),
  pairPlot: view.pairPlot.and(z.object({ rowNumbers: view.int32s })).nullable(),
  distribution: view.figures.nullable(),
  film: outcomeOf(view.film).nullable(),
  comparison: view.comparisonView.nullable(),
  hardRows: view.gridPage.nullable(),
  importance: view.figure.nullable(),
  inputFields: z.array(outline<InputField>({ name: text, typical: text, levels: texts.optional() })),
  predictRow: outline<RowPrediction>({
    probabilities: numbers,
    predicted: number,
    remarks: texts,
    faults: z.array(text.nullable()),
  }).nullable(),
  predictFile: outcomeOf(
    outline<PredictionsView>({ ...view.gridPage.shape, warnings: view.warnings }),
  ).nullable(),
  exportTable: outcomeOf(text),
  openProject: outcomeOf(z.object({ work: workSchema, table: view.tableSummary, keys: texts })),
  saveProject: outcomeOf(texts),
  recover: nothing,
  reportSnapshot: view.reportSnapshot,
};
