import { range } from 'd3-array';
import { axisOf, valueAlong } from '../../explore/axis';
import { findNumberFeature } from '../../explore/values';
import { addScaled } from '../../numerics/algebra/vectors';
import { allPositions } from '../../numerics/arrays/positions';
import { isSampled, predictEach, withDraws, type Pipeline } from '../../pipeline/pipeline';
import type { Preprocessing } from '../../preprocess/preprocessor';
import type { FeatureColumn } from '../../preprocess/rows';
import type { Dataset } from '../../task/dataset';
import type { OtherFeatures, Plane } from './other-features';

/** One side of a panel. */
export interface Side {
  /** Its feature's index among the fit's, or -1 where the fit does not use it. */
  source: number;
  /** The grid's points, in the file's units. */
  points: number[];
}

export function sourceOf({ codings, unused }: Preprocessing, feature: string): number {
  return unused.includes(feature) ? -1 : codings.findIndex((coding) => coding.feature === feature);
}

export function sideOf(dataset: Dataset, preprocessing: Preprocessing, feature: string, size: number): Side {
  const axis = axisOf(findNumberFeature(dataset, feature).values, dataset.rows);
  const points = range(size).map((at) => valueAlong(axis, at / (size - 1)));
  return { source: sourceOf(preprocessing, feature), points };
}

function writePlane({ base, alongX, alongY }: Plane, x: Side, y: Side, values: Float64Array): Float64Array {
  if (alongX === 0 && alongY === 0) return values.fill(base);
  const size = x.points.length;
  for (let j = 0; j < size; j++) {
    const start = base + alongY * y.points[j];
    for (let i = 0; i < size; i++) values[j * size + i] = start + alongX * x.points[i];
  }
  return values;
}

/**
 * For each of a fit's `frames`, the probability of class `k` at point `i` of `x` and `j` of `y`, at
 * `(j * size + i) * classes + k`. A sampled fit averages `draws` draws in each scenario, and others in the next.
 */
export function panelProbabilities(
  x: Side,
  y: Side,
  others: OtherFeatures,
  frames: Pipeline[],
  draws: number,
  poll: () => void,
): Float64Array[] {
  const { classes, preprocessing } = frames[0];
  const scenarios = others(x.source, y.source);
  const index = allPositions(x.points.length ** 2);
  const means = frames.map(() => new Float64Array(index.length * classes.length));
  const buffers: Float64Array[] = [];
  scenarios.forEach((scenario, at) => {
    let used = 0;
    const overPanel = (plane: Plane): Float64Array =>
      writePlane(plane, x, y, (buffers[used++] ??= new Float64Array(index.length)));
    const columns = scenario.map((setTo, source): FeatureColumn => {
      const name = preprocessing.codings[source].feature;
      if (Array.isArray(setTo))
        return {
          kind: 'shares',
          name,
          parts: setTo.map((plane) => ({ group: plane.group, shares: overPanel(plane) })),
        };
      const own = { base: 0, alongX: Number(source === x.source), alongY: Number(source === y.source) };
      return { kind: 'number', name, values: overPanel(own.alongX || own.alongY ? own : setTo) };
    });
    const fits = isSampled(frames[0])
      ? frames.map((fit) => withDraws(fit, draws, (at + 0.5) / scenarios.length))
      : frames;
    predictEach(fits, { columns, index }, poll, (probabilities, frame) =>
      addScaled(means[frame], 1 / scenarios.length, probabilities),
    );
  });
  return means;
}
