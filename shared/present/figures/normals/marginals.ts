import erfc from '@stdlib/math-base-special-erfc';
import { range, sum } from 'd3-array';
import type { Normals } from '../../../models/normal/normals';
import type { Ink, Series } from '../figure';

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
