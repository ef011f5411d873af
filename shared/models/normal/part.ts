import { median, nice, range, ticks } from 'd3-array';
import { multiplyLower, rowProduct } from '../../numerics/algebra/triangular';
import { sampleRows } from '../../numerics/random/draw-positions';
import type { Random } from '../../numerics/random/random';
import { clamp } from '../../numerics/scalars/clamp';
import { countCodes } from '../../table/classes';
import type { FitContext, TrainingData } from '../model';
import type { NormalFit } from './chain';
import type { ClassHistogram, Normals } from './normals';
import { countReported, createReporter } from './reported';
import { featureReader, type Space } from './space';
import { thinStates, type State } from './state';
import { ROWS_BETWEEN_POLLS } from './tally';

export const SAMPLE_ROWS = 1000;
/** Draws times groups: what a view can draw in a few milliseconds. */
const CURVES = 1500;
const BINS = { least: 8, most: 40 };
/** Standardising and back can leave a value that was on an edge this share of a bin short of it. */
const ROUNDING = 1e-6;

function createConverter(space: Space): (state: State) => Normals['draws'][number] {
  const report = createReporter(space);
  return (state) => {
    const values = new Float64Array(countReported(state));
    report(state, values);
    const { length } = state.means;
    const [means, sds] = [values.slice(0, length), values.slice(length, length + state.size)];
    return { means, sds, weights: state.weights.slice() };
  };
}

function covarianceOf({ root, scales }: Space, state: State): Float64Array {
  const { size } = state;
  const product = new Float64Array(size * size);
  multiplyLower(root, state.root, size, product);
  return product.map((_, at) => {
    const [i, j] = [Math.floor(at / size), at % size];
    return scales[i] * scales[j] * rowProduct(product, size, i, j);
  });
}

/** By the variance between the groups over that within them. */
function rankFeatures({ means, sds, weights }: Normals['draws'][number], centers: number[]): number[] {
  const apart = centers.map((center, j) =>
    weights.reduce(
      (sum, weight, k) => sum + weight * ((means[k * centers.length + j] - center) / sds[j]) ** 2,
      0,
    ),
  );
  return range(centers.length).sort((a, b) => apart[b] - apart[a]);
}

function forEachValue(
  space: Space,
  { matrix }: TrainingData,
  poll: () => void,
  visit: (value: number, feature: number, row: number) => void,
): void {
  const read = featureReader(space, matrix);
  for (let row = 0; row < matrix.rows; row++) {
    if (row % ROWS_BETWEEN_POLLS === 0) poll();
    const x = read(row);
    for (let j = 0; j < x.length; j++) visit(space.centers[j] + space.scales[j] * x[j], j, row);
  }
}

function binEdges(low: number, high: number, rows: number): number[] {
  const wanted = clamp(1.5 * Math.sqrt(rows), BINS.least, BINS.most);
  const slack = (ROUNDING * (high - low)) / (2 * BINS.most);
  const edges = ticks(...nice(low + slack, high - slack, wanted), wanted);
  // Values that differ only in their last digits have no round numbers between them.
  const rising = edges.length > 1 && edges.every((edge, at) => at === 0 || edge > edges[at - 1]);
  return rising ? edges : [low, Math.max(high, low + Math.abs(low) * 1e-12)];
}

function classHistograms(space: Space, data: TrainingData, poll: () => void): ClassHistogram[] {
  const [lows, highs] = [[...space.centers], [...space.centers]];
  forEachValue(space, data, poll, (value, j) => {
    lows[j] = Math.min(lows[j], value);
    highs[j] = Math.max(highs[j], value);
  });
  const histograms = lows.map((low, j) => {
    const edges = binEdges(low, highs[j], data.matrix.rows);
    return { edges, counts: new Int32Array(data.classes.length * (edges.length - 1)) };
  });
  forEachValue(space, data, poll, (value, j, row) => {
    const { edges, counts } = histograms[j];
    const bins = edges.length - 1;
    const bin = Math.floor((bins * (value - edges[0])) / (edges[bins] - edges[0]) + ROUNDING);
    counts[data.labels[row] * bins + Math.max(0, Math.min(bins - 1, bin))]++;
  });
  return histograms;
}

function sampleOf(space: Space, { matrix, labels }: TrainingData, random: Random): Normals['sample'] {
  const positions = sampleRows(matrix.rows, SAMPLE_ROWS, random);
  const read = featureReader(space, matrix);
  const size = space.names.length;
  const values = new Float64Array(positions.length * size);
  positions.forEach((row, at) => {
    const inFile = read(row).map((x, j) => space.centers[j] + space.scales[j] * x);
    values.set(inFile, at * size);
  });
  return { positions, labels: positions.map((row) => labels[row]), values };
}

export function normalsPart(
  { space, states }: NormalFit,
  fitted: State,
  data: TrainingData,
  own: Pick<Normals, 'groups' | 'holdings'>,
  { random, poll }: FitContext,
): Normals {
  const convert = createConverter(space);
  const mean = convert(fitted);
  const sample = sampleOf(space, data, random);
  return {
    ...own,
    features: space.names,
    bestFeatures: rankFeatures(mean, space.centers),
    classes: data.classes,
    classCounts: countCodes(data.labels, data.classes.length),
    draws: thinStates(states, Math.ceil(CURVES / states.groups)).map((state) => {
      poll();
      return convert(state);
    }),
    fitted: { means: mean.means, covariance: covarianceOf(space, fitted), weights: mean.weights },
    histograms: classHistograms(space, data, poll),
    sample,
    medians: space.centers.map((center, j) => {
      const middle = median(sample.positions, (_, at) => sample.values[at * states.size + j]) ?? center;
      // Sheds the noise of standardising and back.
      return Number(middle.toPrecision(12));
    }),
  };
}
