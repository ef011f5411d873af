import type { Curve } from '../core/curve';
import { valuesAt } from '../numerics/arrays/positions';
import type { Dataset } from '../task/dataset';
import { stratifiedSample, type Sample } from '../task/sample';
import { axisOf, shareAlong, valueAlong, type Axis } from './axis';
import type { PairPlot } from './types';
import { classDensities, densitySample, findNumberFeature } from './values';

const MOST_DRAWN = 1_500;
const FEWEST_OF_A_CLASS = 40;

/** The rows of a pair plot, whatever its features. */
export function drawnRows(dataset: Dataset): Sample {
  return stratifiedSample(dataset, MOST_DRAWN, FEWEST_OF_A_CLASS);
}

/** On a skewed feature's axis, these are the densities of the places along it. */
function densitiesAlong(axis: Axis, values: Float64Array, sample: Sample): Curve[] {
  if (axis.knee === undefined) return classDensities(values, sample, axis);
  const shares = new Float64Array(values.length);
  for (const row of sample.rows) shares[row] = shareAlong(axis, values[row]);
  return classDensities(shares, sample, { min: 0, max: 1 }).map(({ x, y }) => ({
    x: x.map((share) => valueAlong(axis, share)),
    y,
  }));
}

export function pairPlot(dataset: Dataset, featureNames: string[], poll: () => void): PairPlot {
  const { positions, rows, labels } = drawnRows(dataset);
  poll();
  const smoothed = densitySample(dataset);
  const features = featureNames.map((name) => {
    poll();
    const { values } = findNumberFeature(dataset, name);
    const axis = axisOf(values, dataset.rows);
    return {
      name,
      ...axis,
      values: valuesAt(values, rows),
      densities: densitiesAlong(axis, values, smoothed),
    };
  });
  // Shared memory cannot be sent to the window.
  return {
    features,
    classes: dataset.classes,
    positions,
    labels: Int32Array.from(labels),
    total: dataset.rows.length,
  };
}
