import type { Confusion } from '../evaluation/decision';
import type { Curve } from '../evaluation/ranking';
import type { Figure } from '../figures/figure';

export interface PairFeature {
  name: string;
  /** The ends of its axis, and of every surface along it: the least and greatest value of the task's rows, moved apart if they are equal. */
  min: number;
  max: number;
  /** One for each drawn row; NaN where it is missing. */
  values: Float64Array;
  /** One for each class, from `min` to `max`. */
  densities: Curve[];
}

export interface PairPlot {
  features: PairFeature[];
  classes: string[];
  /** The drawn rows, as positions in the task's dataset, in rising order. */
  positions: Int32Array;
  labels: Int32Array;
  /** How many rows the task has; more than are drawn where those are a stratified sample. */
  total: number;
}

export interface Correlations {
  features: string[];
  /** Pearson's, over the rows where both are present; null where one does not vary. */
  values: (number | null)[][];
  /** Says what was left out or sampled, if anything. */
  caption: string;
}

export interface Overview {
  /** The task's number features, those that separate the classes best first. */
  ranked: string[];
  balance: Figure;
  correlations: Correlations;
}

/** What happens to the features that are not on a panel. */
export type SurfaceMode = 'follow' | 'average';

export const FULL_PROBABILITY = 65_535;

/** A model's probabilities on a square grid over the features `x` and `y` of a pair plot, with `x` below `y`. */
export interface Surface {
  x: number;
  y: number;
  /** Class `k` at point `i` of `x` and `j` of `y` is at `(k * size + j) * size + i`, out of `FULL_PROBABILITY`. */
  probabilities: Uint16Array;
}

export interface Frame {
  /** Null for a model without a history. */
  step: number | null;
  /** Summed over the training rows. */
  logLikelihood: number | null;
  surfaces: Surface[];
  /** 1 for each of the pair plot's drawn rows that is classified wrongly. */
  wrong: Uint8Array;
  confusion: Confusion;
}

export interface Film {
  /** Grid points along each side of a surface. */
  size: number;
  /** The last is the fitted model. One with a history has more, crowded towards its first steps. */
  frames: Frame[];
  /** The rows that the confusion matrices count. */
  basis: 'training' | 'held-out';
  /** Says how the other features were dealt with. */
  caption: string;
}
