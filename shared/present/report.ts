import type { Model, Work } from '../core/work/work';
import type { ConfusionRanges } from '../explain/confusion-ranges';
import type { OddsRatios } from '../explain/odds/odds-ratios';
import type { SurfaceAnimation } from '../explain/surfaces/types';
import type { ByClass } from '../explore/by-class';
import type { PairPlot } from '../explore/types';
import type { Evaluation } from '../metrics/metrics';
import type { ModelInfo } from '../models/model';
import type { ComparisonView } from './comparison';
import type { DriversView } from './explain/drivers';
import type { NormalsView } from './figures/normals';
import type { SamplerFigures } from './figures/sampler';
import type { ResultView } from './result-view';
import type { TableSummary } from './table-summary';
import type { TaskSummary } from './task-summary';

/** A few frames of a model learning. */
export interface KeyFrames {
  plot: PairPlot;
  animation: SurfaceAnimation;
}

export interface ReportedModel {
  keyFrames: KeyFrames | null;
  model: Model;
  info: ModelInfo;
  method: string;
  /** How it departs from the task's features; empty where it does not. */
  ownTerms: string;
  result: ResultView;
  /** An earlier version of Sepal fitted it. */
  earlier: boolean;
  evaluation: Evaluation;
  ranges: ConfusionRanges | null;
  odds: OddsRatios | null;
  sampler?: SamplerFigures;
  normals?: NormalsView;
}

/** All that a report shows, frozen, so that the preview and the PDF agree. It holds current results only. */
export interface ReportSnapshot {
  options: Work['report'];
  task: Work['task'];
  steps: Work['steps'];
  reading: Work['reading'];
  table: TableSummary;
  taskSummary: TaskSummary;
  byClass: ByClass | null;
  /** Null where no model has a result to report. */
  comparison: ComparisonView | null;
  /** Of the best model. */
  drivers: DriversView | null;
  /** Best first. */
  models: ReportedModel[];
  /** The names of the fitted models that the user left out. */
  excluded: string[];
  /** The names of the models that have no current result. */
  unfitted: string[];
  /** Written out, in the user's time zone. */
  date: string;
}
