import { z } from 'zod';
import { float64s, indexes } from '../../core/stored';
import { dot } from '../../numerics/algebra/vectors';
import { countCodes } from '../../table/classes';
import { readRow, type DesignMatrix } from '../../wasm/matrix/design-matrix';
import type { TrainingData } from '../model';
import { logProbability, type OrderedRows } from './likelihood';

export interface OrdinalModel {
  classCount: number;
  /** The classes that have training rows, lowest first. Any other has probability 0. */
  outcomeClasses: number[];
  /** The cut-points between them, and then the slopes of the standardised terms. */
  point: Float64Array;
  /** 0, unless the classes are separable. */
  l2: number;
}

export const storedOrdinal = z.object({
  classCount: z.int(),
  outcomeClasses: indexes,
  point: float64s,
  l2: z.number(),
});

export function orderedRows(
  { matrix, labels, classes, weights }: TrainingData,
  poll: () => void,
): OrderedRows & Pick<OrdinalModel, 'outcomeClasses'> {
  const counts = countCodes(labels, classes.length);
  const outcomeClasses = [...classes.keys()].filter((label) => counts[label] > 0);
  const outcomeOf = classes.map((_, label) => outcomeClasses.indexOf(label));
  const outcomes = labels.map((label) => outcomeOf[label]);
  return { matrix, outcomes, cuts: outcomeClasses.length - 1, outcomeClasses, weights, poll };
}

/** Further out, the cut-points would be lost in rounding, and one class has all the probability anyway. */
const LARGEST_SCORE = 1e6;

export function predictOrdinal(model: OrdinalModel, matrix: DesignMatrix, poll: () => void): Float64Array {
  const { classCount, outcomeClasses, point } = model;
  const cuts = outcomeClasses.length - 1;
  const [edges, slopes] = [[-Infinity, ...point.subarray(0, cuts), Infinity], point.subarray(cuts)];
  const probabilities = new Float64Array(matrix.rows * classCount);
  const cells = new Float64Array(matrix.columns);
  for (let row = 0; row < matrix.rows; row++) {
    if (row % 256 === 0) poll();
    readRow(matrix, row, cells);
    const score = Math.max(-LARGEST_SCORE, Math.min(LARGEST_SCORE, dot(cells, slopes) || 0));
    outcomeClasses.forEach((label, k) => {
      probabilities[row * classCount + label] = Math.exp(
        logProbability(edges[k + 1] - score, edges[k] - score),
      );
    });
  }
  return probabilities;
}
