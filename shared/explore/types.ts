import type { Curve } from '../core/curve';
import type { Axis } from './axis';

export interface PairFeature extends Axis {
  name: string;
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
  correlations: Correlations;
}
