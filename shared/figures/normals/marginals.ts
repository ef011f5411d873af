import erfc from '@stdlib/math-base-special-erfc';
import { range, sum } from 'd3-array';
import type { Ink, Series } from '../figure';
import type { Normals } from './types';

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

/** A group's posterior predictive density; `weighted`, it is that group's part of the overall density. */
export function predictiveDensity(
  { draws, features }: Normals,
  group: number,
  feature: number,
  grid: number[],
  weighted: boolean,
): number[] {
  const density = grid.map(() => 0);
  for (const { means, sds, weights } of draws) {
    const [mean, sd] = [means[group * features.length + feature], sds[feature]];
    const height = (weighted ? weights[group] : 1) / (sd * Math.sqrt(2 * Math.PI) * draws.length);
    for (let at = 0; at < grid.length; at++) {
      const z = (grid[at] - mean) / sd;
      if (Math.abs(z) < 8) density[at] += height * Math.exp(-0.5 * z * z);
    }
  }
  return density;
}

/** Under each draw, the probability that a new value of the group lies below `value`. */
export function probabilitiesBelow(part: Normals, group: number, feature: number, value: number): number[] {
  return part.draws.map(({ means, sds }) => {
    const z = (value - means[group * part.features.length + feature]) / sds[feature];
    return erfc(-z / Math.SQRT2) / 2;
  });
}

export function addCurves(curves: number[][]): number[] {
  return curves[0].map((_, at) => sum(curves, (curve) => curve[at]));
}

/** The histogram of the given classes' rows together, with an area of 1. */
export function histogramSeries(
  part: Normals,
  feature: number,
  of: number[],
  name: string,
  ink: Ink,
): Series {
  const { edges, counts } = part.histograms[feature];
  const bins = edges.length - 1;
  const rows = sum(of, (k) => part.classCounts[k]);
  const y = range(bins).map(
    (bin) => sum(of, (k) => counts[k * bins + bin]) / (rows * (edges[bin + 1] - edges[bin])),
  );
  return { name, kind: 'histogram', ink, x: edges, y };
}

export function sampleValues({ sample, features }: Normals, feature: number): number[] {
  return Array.from(sample.labels, (_, row) => sample.values[row * features.length + feature]);
}

/** A point for each row of the sample, in a series for each class. */
export function pointsByClass({ classes, sample }: Normals, x: number[], y: number[]): Series[] {
  const series = classes.map((name): Series => ({
    name,
    kind: 'points',
    ink: { class: name },
    x: [],
    y: [],
  }));
  sample.labels.forEach((label, row) => {
    series[label].x.push(x[row]);
    series[label].y.push(y[row]);
  });
  return series.filter((one) => one.x.length > 0);
}

/** What a chart of single rows shows, for its caption. */
export function rowsShown({ sample, classCounts }: Normals): string {
  return sample.labels.length < sum(classCounts) ? 'a sample of the training rows' : 'the training rows';
}
