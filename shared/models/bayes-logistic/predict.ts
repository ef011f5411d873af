import type { DesignMatrix } from '../../numerics/design-matrix';
import { createProbabilityPass } from '../../numerics/linear-scores';
import { evenlySpread } from '../../sampling/chains';
import { predictLinear, type LinearModel } from '../linear/linear-model';
import { workFor } from '../linear/work';
import type { Draws } from '../parts';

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
const FEWEST_PREDICTION_DRAWS = 100;
/** Multiplications, about a second's worth, past which a prediction takes fewer draws. */
const PREDICTION_WORK = 4e9;

function drawCount({ vectors, thinned }: SampledModel, matrix: DesignMatrix): number {
  return thinned.length / (vectors * (matrix.columns + 1));
}

function weightsOf({ vectors, thinned }: SampledModel, matrix: DesignMatrix, draw: number): Float64Array {
  const size = vectors * (matrix.columns + 1);
  return thinned.subarray(draw * size, (draw + 1) * size);
}

export function predictMean(model: SampledModel, matrix: DesignMatrix, poll: () => void): Float64Array {
  const { classCount, outcomeClasses, vectors } = model;
  const outcomes = outcomeClasses.length;
  const affordable = Math.floor(PREDICTION_WORK / workFor(matrix.rows, matrix.columns, vectors).pass);
  const picks = evenlySpread(drawCount(model, matrix), Math.max(affordable, FEWEST_PREDICTION_DRAWS));
  const sums = new Float64Array(matrix.rows * classCount);
  const pass = createProbabilityPass({ matrix, outcomes, vectors }, poll, (block, first, count) => {
    for (let row = 0; row < count; row++) {
      for (let outcome = 0; outcome < outcomes; outcome++) {
        sums[(first + row) * classCount + outcomeClasses[outcome]] += block[row * outcomes + outcome];
      }
    }
  });
  for (const draw of picks) pass(weightsOf(model, matrix, draw));
  for (let i = 0; i < sums.length; i++) sums[i] /= picks.length;
  return sums;
}

export function predictDraw(
  model: SampledModel,
  position: number,
  matrix: DesignMatrix,
  poll: () => void,
): Float64Array {
  const weights = weightsOf(model, matrix, Math.floor(position * drawCount(model, matrix)));
  return predictLinear({ ...model, weights }, matrix, poll);
}
