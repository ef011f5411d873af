/** What the engine answers. */

import { z } from 'zod';
import { taskSchema } from '../../core/work/task';
import { workSchema } from '../../core/work/work';
import type { InputField } from '../../predict/inputs';
import type { RowPrediction } from '../../predict/predict';
import type { CellRows } from '../../present/cell-rows';
import type { OverviewView } from '../../present/explore/overview';
import type { PredictionsView } from '../../present/predictions';
import type { EngineApi } from '../protocol';
import { index, outcomeOf, text, texts, type Replies } from './common';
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
  overview: outline<OverviewView>({
    ranked: texts,
    balance: view.figure,
    correlations: outline<OverviewView['correlations']>({
      features: texts,
      values: z.array(z.array(number.nullable())),
    }),
  }).nullable(),
  pairPlot: view.pairPlot.and(z.object({ rowNumbers: view.int32s })).nullable(),
  distribution: view.figures.nullable(),
  animation: outcomeOf(view.animation).nullable(),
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
