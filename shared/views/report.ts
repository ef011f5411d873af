import type { Evaluation } from '../evaluation/metrics';
import type { Film, PairPlot } from '../explore/types';
import type { NormalsView } from '../figures/normals';
import type { SamplerFigures } from '../figures/sampler';
import type { ConfusionRanges } from '../fitting/confusion-ranges';
import type { ModelInfo } from '../models/model';
import type { Model, Work } from '../work';
import type { ResultView } from './result-view';
import type { TableSummary } from './table-summary';
import type { TaskSummary } from './task-summary';

/** A few frames of a model learning. */
export interface Strip {
  plot: PairPlot;
  film: Film;
}

export interface ReportedModel {
  strip: Strip | null;
  model: Model;
  info: ModelInfo;
  result: ResultView;
  evaluation: Evaluation;
  ranges: ConfusionRanges | null;
  sampler?: SamplerFigures;
  normals?: NormalsView;
}

/** All that a report shows, frozen, so that the preview and the PDF agree. It holds current results only. */
export interface ReportSnapshot {
  options: Work['report'];
  task: Work['task'];
  steps: Work['steps'];
  table: TableSummary;
  taskSummary: TaskSummary;
  models: ReportedModel[];
  /** The names of the models that have no current result. */
  unfitted: string[];
  /** Written out, in the user's time zone. */
  date: string;
}
