import { max } from 'd3-array';
import { formatCount, plural } from '../../core/format';
import { Problem } from '../../core/problem';
import { dampedCholesky } from '../../numerics/algebra/cholesky';
import { divideByLower, logDeterminant, rowTimes } from '../../numerics/algebra/triangular';
import type { Term } from '../../preprocess/design/term';
import { readRow, type DesignMatrix } from '../../wasm/matrix/design-matrix';
import { crossProductsOf, type RowSource } from '../../wasm/matrix/row-source';
import type { TrainingData } from '../model';
import { checkedSize, USE_ALL, USE_SUM, type NormalSettings } from './settings';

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

export function whitenedRows(space: Space, matrix: DesignMatrix): RowSource {
  const readFeatures = featureReader(space, matrix);
  const read = (row: number): Float64Array => {
    const y = readFeatures(row);
    divideByLower(space.root, y);
    return y;
  };
  return { rows: matrix.rows, columns: space.names.length, read };
}

/** The mean of x x' over the rows. */
function meanSquares(features: Features, matrix: DesignMatrix, poll: () => void): Float64Array {
  const source = { rows: matrix.rows, columns: features.names.length, read: featureReader(features, matrix) };
  return crossProductsOf(source, poll).map((sum) => sum / matrix.rows);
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
  const [variance] = meanSquares(sumIn(widest), matrix, poll);
  if (variance < RIDGE) {
    const message = 'The number features add up to the same value in every row, so their sum tells nothing.';
    throw new Problem('constant-sum', message, matrix.rows > columns.length ? USE_ALL : undefined);
  }
  return sumIn(widest * Math.sqrt(variance));
}

/** Learns the whitening of the given columns from the training rows. */
export function learnSpace(
  data: TrainingData,
  columns: number[],
  settings: NormalSettings,
  poll: () => void,
): Space {
  const size = checkedSize(columns.length, settings);
  const features =
    settings.inputs === 'sum' ? summedFeatures(data, columns, poll) : jointFeatures(data, columns);
  const correlations = meanSquares(features, data.matrix, poll);
  return { ...features, root: dampedCholesky(correlations, new Float64Array(size).fill(RIDGE), poll).lower };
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
