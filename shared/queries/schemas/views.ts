/** The engine's views, in outline: the lists that a screen walks through, and the parts that views share. */

import { z } from 'zod';
import { COLUMN_KINDS, readingOptionsSchema } from '../../core/work/reading';
import { stepSchema } from '../../core/work/step';
import { taskSchema } from '../../core/work/task';
import { modelSchema, RANK_BY_IDS, reportOptionsSchema } from '../../core/work/work';
import type { SurfaceAnimation } from '../../explain/surfaces/types';
import type { PairPlot } from '../../explore/types';
import type { Evaluation } from '../../metrics/metrics';
import type { ModelInfo } from '../../models/model';
import type { ComparisonView } from '../../present/comparison';
import type { Figure } from '../../present/figures/figure';
import type { NormalsView } from '../../present/figures/normals';
import type { SamplerFigures } from '../../present/figures/sampler';
import type { Grid } from '../../present/grid';
import type { ReportSnapshot } from '../../present/report';
import type { ResultView } from '../../present/result-view';
import type { TableSummary } from '../../present/table-summary';
import type { TaskSummary } from '../../present/task-summary';
import type { FitState, Status } from '../protocol';
import { index, text, texts, warningSchema } from './common';

/** Checks the fields that it is given, whose names and types are held to the view's, and passes the others. */
export function outline<View>(fields: { [Field in keyof View]?: z.ZodType<View[Field]> }): z.ZodType<
  NoInfer<View>
> {
  return z.looseObject(fields as z.ZodRawShape) as unknown as z.ZodType<View>;
}

const isNumber = (value: unknown): boolean => typeof value === 'number';

/** A computed number may be NaN or infinite, which `z.number` refuses. */
export const number = z.custom<number>(isNumber);
/** In one pass, with no copy. */
export const numbers = z.custom<number[]>((value) => Array.isArray(value) && value.every(isNumber));
export const warnings = z.array(warningSchema);
export const int32s = z.instanceof(Int32Array);

const basis = z.enum(['training', 'held-out']);
const confusion = z.array(numbers);
export const levelCounts = z.array(z.object({ name: text, count: index }));

export const grid = outline<Grid>({ head: texts, rows: z.array(texts), nameColumns: index });
export const gridPage = z.object({ grid, total: index });

export const figure = outline<Figure>({
  title: text,
  caption: text,
  x: outline({ title: text }),
  y: outline({ title: text }),
  series: z.array(outline<Figure['series'][number]>({ name: text, x: numbers, y: numbers })),
});
export const figures = z.array(figure);

const evaluation = outline<Evaluation>({
  confusion,
  metrics: outline<Evaluation['metrics']>({ rows: index, accuracy: number, logLoss: number }),
});

export const tableSummary = outline<TableSummary>({
  name: text,
  rows: index,
  columns: z.array(
    outline<TableSummary['columns'][number]>({ name: text, kind: z.enum(COLUMN_KINDS), missing: index }),
  ),
  reading: outline<TableSummary['reading']>({ format: z.enum(['text', 'xlsx', 'arff']) }),
  warnings,
});

const taskSummary = outline<TaskSummary>({
  classes: levelCounts,
  used: levelCounts,
  positive: text.nullable(),
  problem: warningSchema.nullable(),
  warnings,
});

type StateOf<Is> = Extract<FitState, { is: Is }>;
const fitState: z.ZodType<FitState> = z.union([
  outline<StateOf<'done'>>({
    is: z.literal('done'),
    evaluation,
    cutoff: number,
    warnings: index,
    viewKey: text,
  }),
  outline<StateOf<'fitting'>>({ is: z.literal('fitting'), share: number }),
  z.object({ is: z.literal('waiting'), seconds: number, cancelled: z.boolean() }),
  z.object({ is: z.literal('failed'), problem: warningSchema }),
  z.object({ is: z.literal('blocked') }),
]);

export const status: z.ZodType<Status> = z.object({
  revision: index,
  taskKey: text,
  task: taskSummary,
  models: z.array(z.object({ id: text, key: text, state: fitState, overlaying: texts })),
});

export const modelInfo = outline<ModelInfo>({
  id: text,
  label: text,
  summary: text,
  settings: z.record(text, outline<ModelInfo['settings'][string]>({ label: text, help: text })),
});

export const resultView = outline<ResultView>({
  classes: texts,
  positive: text.nullable(),
  basis,
  warnings,
  seconds: number,
  learning: z.object({ curve: figure, weights: figure }).optional(),
  curves: figures,
});

export const confusionRanges = z.array(z.array(z.tuple([number, number])));
export const samplerFigures = outline<SamplerFigures>({ parameter: text, figures });
export const normalsView = outline<NormalsView>({ features: texts, figures });

export const pairPlot = outline<PairPlot>({
  features: z.array(
    outline<PairPlot['features'][number]>({ name: text, values: z.instanceof(Float64Array) }),
  ),
  classes: texts,
  positions: int32s,
  labels: int32s,
});

export const animation = outline<SurfaceAnimation>({
  size: index,
  basis,
  frames: z.array(
    outline<SurfaceAnimation['frames'][number]>({
      surfaces: z.array(z.object({ x: index, y: index, probabilities: z.instanceof(Uint16Array) })),
      wrong: z.instanceof(Uint8Array),
      confusion,
    }),
  ),
});

export const comparisonView = outline<ComparisonView>({
  by: z.enum(RANK_BY_IDS),
  verdict: text,
  classes: texts,
  basis,
  ranked: z.array(
    outline<ComparisonView['ranked'][number]>({ id: text, name: text, evaluation, doubts: warnings }),
  ),
  curves: z.array(z.object({ class: text, figures })),
  gains: figure.nullable(),
});

export const reportSnapshot = outline<ReportSnapshot>({
  options: reportOptionsSchema,
  task: taskSchema,
  steps: z.array(stepSchema),
  reading: readingOptionsSchema,
  table: tableSummary,
  taskSummary,
  comparison: comparisonView.nullable(),
  importance: figure.nullable(),
  models: z.array(
    outline<ReportSnapshot['models'][number]>({
      model: modelSchema,
      info: modelInfo,
      method: text,
      result: resultView,
      evaluation,
      ranges: confusionRanges.nullable(),
      keyFrames: z.object({ plot: pairPlot, animation }).nullable(),
      sampler: samplerFigures.optional(),
      normals: normalsView.optional(),
    }),
  ),
  excluded: texts,
  unfitted: texts,
  date: text,
});
