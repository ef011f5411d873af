import type { DesignMatrix } from '../matrix/design-matrix';
import { chunkRowsFor, Pass } from './pass';

/**
 * A linear score for each row and outcome. Weights come vector after vector, each an intercept and then a
 * slope for each column. An outcome past the last vector scores 0, so a binary model is two outcomes with
 * one vector.
 */
export interface ScoreShape {
  matrix: DesignMatrix;
  outcomes: number;
  vectors: number;
}

export interface LabelledRows extends ScoreShape {
  /** Each row's outcome. */
  labels: Int32Array;
  /** Multiply each row's log-likelihood. They have a mean of 1, so that a preconditioner may do without them. */
  rowWeights?: Float64Array;
}

/** `values` holds `count` rows from row `first` on, by outcomes, and may be written over. */
export type BlockVisitor = (values: Float64Array, first: number, count: number) => void;

export function weightCount({ matrix, vectors }: ScoreShape): number {
  return vectors * (matrix.columns + 1);
}

/** Rows that take a pass some tens of microseconds: enough to be worth handing to another thread. */
export function lightChunkRows(shape: ScoreShape): number {
  return chunkRowsFor(weightCount(shape) + 16 * shape.outcomes, 2 ** 17);
}

function createRowPass(
  kernel: 'scores' | 'probabilities',
  shape: ScoreShape,
  poll: () => void,
  visit: BlockVisitor,
): (weights: Float64Array) => void {
  const chunkRows = lightChunkRows(shape);
  const pass = new Pass({ kernel, shape, chunkRows, outputs: chunkRows * shape.outcomes }, poll);
  return (weights) => pass.each(weights, visit);
}

/** A pass over the rows that hands `visit` their scores, block by block. */
export function createScorePass(
  shape: ScoreShape,
  poll: () => void,
  visit: BlockVisitor,
): (weights: Float64Array) => void {
  return createRowPass('scores', shape, poll, visit);
}

/** As `createScorePass`, with the softmax of the scores. Scores that overflow leave no NaN. */
export function createProbabilityPass(
  shape: ScoreShape,
  poll: () => void,
  visit: BlockVisitor,
): (weights: Float64Array) => void {
  return createRowPass('probabilities', shape, poll, visit);
}
