import { max } from 'd3-array';
import { formatCount, plural } from '../../format';
import { dampedCholesky } from '../../numerics/cholesky';
import { type DesignMatrix, readRow } from '../../numerics/design-matrix';
import { sharedFloat64 } from '../../numerics/shared-arrays';
import { divideByLower, logDeterminant, rowTimes } from '../../numerics/triangular';
import { Problem } from '../../problem';
import type { Term, TrainingData } from '../model';
import { checkedSize, type NormalSettings, USE_SUM } from './settings';
import { type Points, ROWS_BETWEEN_POLLS, sumOfSquares } from './tally';

/** How a row of the design matrix becomes standardised features x, each being (file value - center) / scale. */
interface Features {
  columns: number[];
  /** Where the one feature is the columns' sum: what each counts for in x. */
  shares: number[] | null;
  names: string[];
  centers: number[];
  scales: number[];
}

/** The samplers work on whitened values y, with x = `root` y. */
export interface Space extends Features {
  /** The lower Cholesky factor of the features' correlations. */
  root: Float64Array;
}

const SUM_NAME = 'Sum of the features';
/** A new row further out than this many standard deviations counts as this far, and so stays finite. */
const FURTHEST = 1e6;
/** Keeps the whitening finite for features that are all but collinear. */
const RIDGE = 1e-12;

export function numberColumns(terms: Term[]): number[] {
  return [...terms.keys()].filter((column) => terms[column].kind === 'number');
}

/** Gives a row's standardised features, in an array that the next call overwrites. */
export function featureReader(features: Features, matrix: DesignMatrix): (row: number) => Float64Array {
  const { columns, shares, names } = features;
  const cells = new Float64Array(matrix.columns);
  const x = new Float64Array(names.length);
  return (row) => {
    readRow(matrix, row, cells);
    x[0] = 0;
    for (let j = 0; j < columns.length; j++) {
      const value = Math.max(-FURTHEST, Math.min(FURTHEST, cells[columns[j]]));
      if (shares) x[0] += shares[j] * value;
      else x[j] = value;
    }
    return x;
  };
}

export function whitenedReader(space: Space, matrix: DesignMatrix): (row: number) => Float64Array {
  const read = featureReader(space, matrix);
  return (row) => {
    const y = read(row);
    divideByLower(space.root, y);
    return y;
  };
}

function readPoints(
  rows: number,
  size: number,
  read: (row: number) => Float64Array,
  poll: () => void,
): Points {
  const values = sharedFloat64(rows * size);
  for (let row = 0; row < rows; row++) {
    if (row % ROWS_BETWEEN_POLLS === 0) poll();
    values.set(read(row), row * size);
  }
  return { rows, size, values };
}

function jointFeatures({ terms, matrix }: TrainingData, columns: number[]): Features {
  if (matrix.rows <= columns.length) {
    const message = `The covariance of ${plural(columns.length, 'number feature')} needs more training rows than features, and there are ${formatCount(matrix.rows)}. Choose fewer features, or model their sum if they share a unit.`;
    throw new Problem('too-few-rows', message, USE_SUM);
  }
  const used = columns.map((column) => terms[column]);
  return {
    columns,
    shares: null,
    names: used.map(({ name }) => name),
    centers: used.map(({ center }) => center),
    scales: used.map(({ scale }) => scale),
  };
}

function summedFeatures({ terms, matrix }: TrainingData, columns: number[], poll: () => void): Features {
  const used = columns.map((column) => terms[column]);
  const widest = max(used, ({ scale }) => scale) ?? 1;
  const sumIn = (unit: number): Features => ({
    columns,
    shares: used.map(({ scale }) => scale / unit),
    names: [SUM_NAME],
    centers: [used.reduce((sum, { center }) => sum + center, 0)],
    scales: [unit],
  });
  const sums = readPoints(matrix.rows, 1, featureReader(sumIn(widest), matrix), poll);
  const variance = sumOfSquares(sums, poll)[0] / matrix.rows;
  if (variance < RIDGE) {
    const message = 'The number features add up to the same value in every row, so their sum tells nothing.';
    const settings = { inputs: 'all', priors: 'scaled' };
    throw new Problem('constant-sum', message, { label: 'Model the features jointly', settings });
  }
  return sumIn(widest * Math.sqrt(variance));
}

/** Learns the whitening of the given columns from the training rows, and applies it to them. */
export function learnSpace(
  data: TrainingData,
  columns: number[],
  settings: NormalSettings,
  poll: () => void,
): { space: Space; points: Points } {
  const { matrix } = data;
  const size = checkedSize(columns.length, settings);
  const features =
    settings.inputs === 'sum' ? summedFeatures(data, columns, poll) : jointFeatures(data, columns);
  const points = readPoints(matrix.rows, size, featureReader(features, matrix), poll);
  const correlations = sumOfSquares(points, poll).map((sum) => sum / matrix.rows);
  const root = dampedCholesky(correlations, new Float64Array(size).fill(RIDGE), poll).lower;
  for (let row = 0; row < matrix.rows; row++) {
    if (row % ROWS_BETWEEN_POLLS === 0) poll();
    divideByLower(root, points.values.subarray(row * size, (row + 1) * size));
  }
  return { space: { ...features, root }, points };
}

/** One feature, in the file's units, of the whitened point that starts at `from`. */
export function inFileUnits(space: Space, feature: number, whitened: Float64Array, from: number): number {
  const x = rowTimes(space.root, space.names.length, feature, whitened, from);
  return space.centers[feature] + space.scales[feature] * x;
}

/** What to add to a whitened log density to have it in the file's units. */
export function logJacobian({ root, scales }: Space): number {
  return -logDeterminant(root, scales.length) - scales.reduce((sum, scale) => sum + Math.log(scale), 0);
}
