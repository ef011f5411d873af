import type { Figure } from '../figures/figure';
import type { Normals } from '../figures/normals/types';
import type { Grid } from '../views/grid';
import type { Settings } from './settings';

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

/** A sampler's kept draws, in the file's own units. */
export interface Draws {
  names: string[];
  chains: number;
  /** Draws in each chain, after the warm-up. */
  length: number;
  /** Draw `d` of chain `c` of parameter `p` is at `(p * chains + c) * length + d`. */
  values: Float64Array;
}

/** Null stands for what cannot be computed. */
export interface ParameterSummary {
  name: string;
  mean: number | null;
  sd: number | null;
  /** The central 95% of the draws. */
  interval: [number, number] | null;
  /** The Monte Carlo error of the mean. */
  mcse: number | null;
  rhat: number | null;
  essBulk: number | null;
  essTail: number | null;
}

export interface Posterior {
  draws: Draws;
  /** In the order of the draws' names. */
  parameters: ParameterSummary[];
  /** What the parameters' names stand for, in a sentence or two. */
  glossary: string;
  /** One line on whether the sampler can be trusted. */
  verdict: { passed: boolean; message: string };
}

/** On the deviance scale, so lower is better. */
export interface Criterion {
  value: number;
  se: number | null;
  effectiveParameters: number;
}

export interface Criteria {
  /** What the likelihood describes, such as "the class, given the features". */
  outcome: string;
  /** Equal for two fits to one task exactly when their criteria can be compared. */
  outcomeKey: string;
  dic: Criterion;
  waic: Criterion;
  loo: Criterion;
  /** The rows whose Pareto k is above `limit`, of those that were checked. */
  paretoK: { high: number; checked: number; limit: number };
  /** Where a large table's criteria were scaled up from a sample of rows: the standard error that this adds. */
  subsample: { rows: number; se: number } | null;
  /** Other settings that are worth a fit to compare with this one. */
  rivals: { label: string; name: string; settings: Settings }[];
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
