import { valuesAt } from '../numerics/arrays/positions';
import type { Dataset } from '../task/dataset';
import type { PairPlot } from './types';
import { type Sample, stratifiedSample } from '../task/sample';
import { classDensities, densitySample, findNumberFeature, spanOf } from './values';

const MOST_DRAWN = 1_500;
const FEWEST_OF_A_CLASS = 40;

/** The rows of a pair plot, whatever its features. */
export function drawnRows(dataset: Dataset): Sample {
  return stratifiedSample(dataset, MOST_DRAWN, FEWEST_OF_A_CLASS);
}

export function pairPlot(dataset: Dataset, featureNames: string[], poll: () => void): PairPlot {
  const { positions, rows, labels } = drawnRows(dataset);
  poll();
  const smoothed = densitySample(dataset);
  const features = featureNames.map((name) => {
    poll();
    const { values } = findNumberFeature(dataset, name);
    const span = spanOf(values, dataset.rows);
    return {
      name,
      ...span,
      values: valuesAt(values, rows),
      densities: classDensities(values, smoothed, span),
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
