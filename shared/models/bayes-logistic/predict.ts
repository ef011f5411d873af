import { drawsToPredict, PILOT_DRAWS, scoreVariance } from '../../mcmc/prediction-draws';
import type { Draws } from '../../mcmc/types';
import { evenlySpread } from '../../numerics/arrays/positions';
import type { Design } from '../../preprocess/design/encoding';
import type { DesignMatrix } from '../../wasm/matrix/design-matrix';
import { forEachBlock, rowsOf } from '../../wasm/matrix/row-source';
import { meanProbabilities } from '../../wasm/passes/softmax';
import { probabilityWork } from '../cost';
import { predictLinear, type LinearModel } from '../linear/linear-model';

/** A final fit's whole run. */
export interface Run {
  /** Of the weights on the standardised terms. */
  draws: Draws;
  divergences: number;
  cutShort: number;
}

export interface SampledModel extends Omit<LinearModel, 'weights'> {
  vectors: number;
  /** Evenly thinned draws of a `LinearModel`'s weights, one after another. */
  thinned: Float64Array;
  /** Null in a fold. */
  run: Run | null;
}

export const PREDICTION_DRAWS = 1000;

function drawCount({ vectors, thinned }: SampledModel, matrix: DesignMatrix): number {
  return thinned.length / (vectors * (matrix.columns + 1));
}

function weightsOf({ vectors, thinned }: SampledModel, matrix: DesignMatrix, draw: number): Float64Array {
  const size = vectors * (matrix.columns + 1);
  return thinned.subarray(draw * size, (draw + 1) * size);
}

export function predictMean(model: SampledModel, { matrix }: Design, poll: () => void): Float64Array {
  const { classCount, outcomeClasses, vectors } = model;
  const outcomes = outcomeClasses.length;
  const thin = (most: number): Float64Array[] =>
    evenlySpread(drawCount(model, matrix), most).map((draw) => weightsOf(model, matrix, draw));
  const variance = scoreVariance(thin(PILOT_DRAWS), matrix.columns + 1);
  const draws = thin(drawsToPredict(variance, probabilityWork(matrix.columns, vectors)));
  const probabilities = new Float64Array(matrix.rows * classCount);
  forEachBlock(rowsOf(matrix), poll, (block, start) => {
    const means = meanProbabilities({ matrix: block, outcomes, vectors }, draws, poll);
    for (let row = 0; row < block.rows; row++) {
      for (let outcome = 0; outcome < outcomes; outcome++)
        probabilities[(start + row) * classCount + outcomeClasses[outcome]] = means[row * outcomes + outcome];
    }
  });
  return probabilities;
}

export function predictDraw(
  model: SampledModel,
  position: number,
  { matrix }: Design,
  poll: () => void,
): Float64Array {
  const weights = weightsOf(model, matrix, Math.floor(position * drawCount(model, matrix)));
  return predictLinear({ ...model, weights }, matrix, poll);
}
