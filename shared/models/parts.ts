import type { CheckedStatistic, Criteria, Posterior } from '../mcmc/types';
import type { Normals } from './normal/normals';

export const INTERCEPT = '(intercept)';
/** The standard deviation of the groups' random intercepts. */
export const GROUP_SPREAD = '(spread of groups)';

/** How an iterative fit went. Iteration 0 is the state before the first update. */
export interface History {
  /** Summed over the training rows, at every iteration. */
  logLikelihood: Float64Array;
  /** The iterations whose weights were kept: all of a short run, else thinned on a logarithmic scale. */
  iterations: Int32Array;
  /** One for each weight; `class` is null in a binary model. */
  names: { class: string | null; term: string }[];
  /** All the weights of each kept iteration in turn, standardised or in the file's units. */
  weights: Float64Array;
  standardized: boolean;
  /** Where the model can choose it for itself. */
  stepSize?: number;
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
  /** The term separates some rows, so its estimate would grow for ever, and is where the fit stopped. */
  unbounded?: true;
}

/** Where the coefficients' intervals come from, or why there are none. */
export type IntervalSource =
  | 'wald'
  | 'firth-wald'
  | 'none-tuned'
  | 'penalized-wald'
  | 'shrunk-levels'
  | 'credible'
  | 'none-separation'
  | 'none-lasso'
  | 'none-too-many-weights'
  | 'none-shrunk-levels'
  | 'none-not-identified'
  | 'none-gradient-ascent';

export interface Coefficients {
  rows: Coefficient[];
  /** The class that the odds are against; null where every class has its own weights, summing to zero. */
  against: string | null;
  /** The slopes are of a higher class against a lower one, and each intercept is the cut-point that its `class` names. */
  ordered?: true;
  /** False where the classes are separable, so that no estimate's size means anything. */
  finite: boolean;
  intervals: IntervalSource;
  /** How many groups the errors are cluster-robust over. */
  groups?: number;
  /** The errors allow for survey weights. */
  survey?: true;
}

/** The share of a class among the rows in each bin of its predicted probability. */
export interface CalibrationCheck {
  /** Null where the bins pool all of three or more classes. */
  class: string | null;
  /** `simulated` is the central 95% over the simulated tables. */
  bins: { predicted: number; observed: number; simulated: [number, number] }[];
}

/** One feature's kernel density at the values `at`, in the data and in a few simulated tables. */
export interface DensityCheck {
  feature: string;
  at: number[];
  observed: number[];
  simulated: number[][];
}

/** The data beside tables that were simulated from the fit. */
export interface PredictiveCheck {
  statistics: CheckedStatistic[];
  calibration: CalibrationCheck | null;
  densities: DensityCheck[];
}

/** The settings that a model chose for itself, and the cross-validated log-losses that it chose them by. */
export interface Tuning {
  chosen: Record<string, number>;
  /** Those of them that a rule gave from the table's size, with no trial. */
  ruled?: string[];
  /** At the chosen settings. */
  loss: number;
  /** 0 where out-of-bag rows took the place of folds. */
  folds: number;
  /** The setting that varies along a curve. */
  setting: 'l2' | 'iterations' | 'leaf' | 'leaves';
  /** Gradient ascent has one for each step size. */
  curves: { stepSize: number | null; values: number[]; losses: number[] }[];
}

/** What one number adds to each class's score, or to the log-odds of the one class given, at the values `at`. */
export interface FeatureCurve {
  feature: string;
  at: number[];
  /** `at` is in days since 1970. */
  date?: true;
  scores: { class: string; values: number[] }[];
}

export interface MemberWeight {
  name: string;
  weight: number;
}

/** A number meets it within `range`, whose null ends are open; without a range, no number does. */
export interface RangeCondition {
  feature: string;
  range: { above: number | null; upTo: number | null } | null;
  /** A gap meets it. Never said of a feature that had no gap in training. */
  missing: boolean;
  /** The range is in days since 1970. */
  date: boolean;
}

/** These levels meet it or, with `except`, all others do. A gap is a level. */
export interface LevelCondition {
  feature: string;
  levels: string[];
  except: boolean;
}

export type Condition = RangeCondition | LevelCondition;

export interface TreeNode {
  /** What sends a row here from the parent. */
  condition: Condition | null;
  /** The training rows of each class. */
  counts: number[];
  probabilities: number[];
  /** Two indexes among the nodes, or none of a leaf. */
  children: number[];
}

/** What a model may have to show, as numbers. `present/` words and draws each part, for every model that has it. */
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
  curves?: FeatureCurve[];
  /** Of a blend, the largest first. */
  weights?: MemberWeight[];
  /** The root comes first. */
  tree?: TreeNode[];
}
