import type { Settings } from '../core/work/settings';
import type { Criteria, Posterior } from '../mcmc/types';
import type { Figure } from '../present/figures/figure';
import type { Grid } from '../present/grid';
import type { Normals } from './normal/normals';

export const INTERCEPT = '(intercept)';

/** How an iterative fit went. Step 0 is the state before the first update. */
export interface History {
  /** Summed over the training rows, at every step. */
  logLikelihood: Float64Array;
  /** The steps whose weights were kept: all of a short run, else thinned on a logarithmic scale. */
  steps: Int32Array;
  /** One for each weight; `class` is null in a binary model. */
  names: { class: string | null; term: string }[];
  /** Kept step after kept step, on the scale that the model climbs on. */
  weights: Float64Array;
  standardized: boolean;
}

/** In the file's own units, on the log-odds scale. Null stands for what does not exist. */
export interface Coefficient {
  class: string;
  term: string;
  estimate: number;
  se: number | null;
  /** The 95% interval. */
  interval: [number, number] | null;
  p: number | null;
}

export interface Coefficients {
  rows: Coefficient[];
  /** The class that the odds are against; null where every class has its own weights, summing to zero. */
  against: string | null;
  /** False where the classes are separable, so that an estimate's size means nothing. */
  finite: boolean;
  /** Where the intervals come from, or why there are none. */
  caption: string;
}

/** The data beside tables that were simulated from the fit. */
export interface PredictiveCheck {
  verdict: { passed: boolean; message: string };
  figures: Figure[];
  statistics: Grid;
}

/** The settings that a model chose for itself, and the curve that it chose them from. */
export interface Tuning {
  chosen: Settings;
  figure: Figure;
}

/** What a model may have to show. A view is written once for a part, and serves every model with it. */
export interface Parts {
  /** Summed over the training rows. */
  logLikelihood?: number;
  aic?: number;
  history?: History;
  coefficients?: Coefficients;
  posterior?: Posterior;
  criteria?: Criteria;
  check?: PredictiveCheck;
  normals?: Normals;
  tuning?: Tuning;
}
