import { range } from 'd3-array';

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

const GRID_POINTS = 100;

/** A group is drawn out to this many standard deviations, where its density is lost in the axis. */
const REACH = 3.5;

const MOST_CURVES = 10;

export function fittedMean({ fitted, features }: Normals, group: number, feature: number): number {
  return fitted.means[group * features.length + feature];
}

export function fittedSd({ fitted, features }: Normals, feature: number): number {
  return Math.sqrt(fitted.covariance[feature * features.length + feature]);
}

/** The indexes of the largest few of `sizes` that are above zero, in their own order. */
export function largestFew(sizes: ArrayLike<number>): number[] {
  return range(sizes.length)
    .filter((index) => sizes[index] > 0)
    .sort((a, b) => sizes[b] - sizes[a])
    .slice(0, MOST_CURVES)
    .sort((a, b) => a - b);
}

/** Where to evaluate densities: evenly over the histogram, and closely round any group too narrow for that. */
export function densityGrid(part: Normals, feature: number): number[] {
  const { edges } = part.histograms[feature];
  const margin = (edges[edges.length - 1] - edges[0]) / 12;
  const step = (14 * margin) / GRID_POINTS;
  const even = range(GRID_POINTS + 1).map((at) => edges[0] - margin + at * step);
  const sd = fittedSd(part, feature);
  if (sd > 2 * step) return even;
  const close = largestFew(part.fitted.weights).flatMap((group) =>
    range(-REACH, REACH + 0.1, 0.5).map((z) => fittedMean(part, group, feature) + z * sd),
  );
  return [...even, ...close].sort((a, b) => a - b);
}

export function sampleValues({ sample, features }: Normals, feature: number): number[] {
  return Array.from(sample.labels, (_, row) => sample.values[row * features.length + feature]);
}
