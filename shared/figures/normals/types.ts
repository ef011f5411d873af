import type { Grid } from '../../views/grid';
import type { Figure } from '../figure';

/** Of all the training rows. */
export interface ClassHistogram {
  edges: number[];
  /** Class after class, with a count for each bin. */
  counts: Int32Array;
}

/**
 * A fit of normal groups (a mixture's components, or the classes) that share one covariance. It is bounded
 * whatever the table's size, and in the file's own units.
 */
export interface Normals {
  features: string[];
  /** Indexes into `features`; those that set the groups furthest apart come first. */
  bestFeatures: number[];
  classes: string[];
  classCounts: number[];
  groups: string[];
  /** Of a mixture: the training rows' memberships summed by class, component after component. */
  holdings: number[][] | null;
  /** Thinned. Within a draw, `means` runs group after group with a value for each feature. */
  draws: { means: Float64Array; sds: Float64Array; weights: Float64Array }[];
  /** Posterior means; the covariance is features by features. */
  fitted: { means: Float64Array; covariance: Float64Array; weights: Float64Array };
  histograms: ClassHistogram[];
  /** Training rows from all through the table: their places among them, classes and values (row after row). */
  sample: { positions: Int32Array; labels: Int32Array; values: Float64Array };
  /** Of each feature, over the sample. */
  medians: number[];
}

/** `feature` and `second` index the view's `features`. */
export interface NormalsChoice {
  feature: number;
  second: number;
  /** Null stands for the feature's median. */
  below: number | null;
}

export interface NormalsView {
  features: string[];
  usesSecond: boolean;
  figures: Figure[];
  grids: { title: string; caption: string; grid: Grid }[];
  /** The probability that a new value lies below `value`; null for the mixture. */
  below: { value: number; grid: Grid } | null;
}
