import type { Model, ReportOptions, Work } from '../../core/work/work';
import type { ConfusionRanges } from '../../explain/confusion-ranges';
import type { Decisions } from '../../explain/decisions';
import type { OddsRatios } from '../../explain/odds/odds-ratios';
import type { SurfaceAnimation } from '../../explain/surfaces/types';
import type { ByClass } from '../../explore/by-class';
import type { PairPlot } from '../../explore/types';
import type { Evaluation } from '../../metrics/metrics';
import type { ModelInfo } from '../../models/model';
import type { ComparisonView } from '../comparison';
import type { DecisionsView } from '../explain/decisions';
import type { DriversView } from '../explain/drivers';
import type { SegmentsView } from '../explain/segments';
import type { NormalsView } from '../figures/normals';
import type { SamplerFigures } from '../figures/sampler';
import type { Grid } from '../grid';
import type { DriftView } from '../monitor/drift-view';
import type { TestEntry } from '../monitor/test-view';
import type { ResultView } from '../result-view';
import type { TableSummary } from '../table-summary';
import type { TaskSummary } from '../task-summary';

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
  /** How its curves and bands were made. */
  termMethods: string;
  result: ResultView;
  /** An earlier version of Sepal fitted it. */
  earlier: boolean;
  evaluation: Evaluation;
  ranges: ConfusionRanges | null;
  odds: OddsRatios | null;
  sampler?: SamplerFigures;
  normals?: NormalsView;
}

export interface ReportedTest {
  file: string;
  /** Null where none of its rows can be scored. */
  hash: string | null;
  /** Of the model that the report follows. */
  own: TestEntry['view'];
  /** Of every reported model. */
  grid: Grid;
  drift: DriftView | null;
}

/** All that a report shows, frozen, so that the preview and the PDF agree. It holds current results only. */
export interface ReportSnapshot {
  options: Work['report'];
  task: Work['task'];
  steps: Work['steps'];
  /** On a rare class that the report's model hardly finds. */
  missedClass: string | null;
  reading: Work['reading'];
  table: TableSummary;
  taskSummary: TaskSummary;
  byClass: ByClass | null;
  /** Null where no model has a result to report. */
  comparison: ComparisonView | null;
  /** Of the first of `models`. */
  drivers: DriversView | null;
  /** With two classes. `topRate` is the share of the positive class in the likeliest fifth of the rows. */
  decisions:
    (DecisionsView & Pick<Decisions, 'auc' | 'calibration'> & { topRate: number; rate: number }) | null;
  /** A sentence on the segment that it serves worst, if there clearly is one. */
  worstSegment: string | null;
  test: ReportedTest | null;
  segments: SegmentsView[];
  /** The one that the report follows comes first, and then the others, best first. */
  models: ReportedModel[];
  /** The name of the user's chosen model, where the report cannot follow it. */
  passedOver: string | null;
  /** Each long name as it is printed, and in full. */
  abbreviations: string[][];
  /** The names of the fitted models that the user left out. */
  excluded: string[];
  /** The names of the models that have no current result. */
  unfitted: string[];
  /** Written out, in the user's time zone. */
  date: string;
}

/** How much a report lists. A brief stays within six pages, and a journal gets what a paper's tables would hold. */
export const REPORT_ROOM = {
  brief: { coefficients: 14, rules: 8, features: 14, classes: 16, notes: 4 },
  journal: { coefficients: 100, rules: 40, features: 80, classes: 30, notes: 50 },
};

type ReportRoom = typeof REPORT_ROOM.brief;

export function roomOf({ preset }: Pick<ReportOptions, 'preset'>): ReportRoom {
  return REPORT_ROOM[preset ?? 'brief'];
}
