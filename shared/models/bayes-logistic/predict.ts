import { mean, range } from 'd3-array';
import { parameterDraws, thinnedDraws } from '../../mcmc/chains';
import { drawsToPredict, PILOT_DRAWS, scoreVariance } from '../../mcmc/prediction-draws';
import type { Draws } from '../../mcmc/types';
import { evenlySpread } from '../../numerics/arrays/positions';
import type { Design } from '../../preprocess/design/encoding';
import type { DesignMatrix } from '../../wasm/matrix/design-matrix';
import { forEachBlock, rowsOf } from '../../wasm/matrix/row-source';
import { meanProbabilities } from '../../wasm/passes/softmax';
import { probabilityWork } from '../cost';
import { predictLinear, type LinearModel } from '../linear/linear-model';
import type { GroupedDraw } from './chain';
import { inNewGroups } from './new-group';

/** A final fit's whole run. */
export interface Run {
  /** Of the weights on the standardised terms, and then of any spread of groups. */
  draws: Draws;
  divergences: number;
  cutShort: number;
  /** For the criteria and the check. A project does not store them. */
  groupedDraws?: GroupedDraw[];
}

export interface SampledModel extends Omit<LinearModel, 'weights'> {
  vectors: number;
  /** Evenly thinned draws of a `LinearModel`'s weights, one after another. */
  thinned: Float64Array;
  /** Where groups have intercepts: their standard deviation under each of those draws. */
  spreads?: Float64Array;
  /** Null in a fold. */
  run: Run | null;
}

const PREDICTION_DRAWS = 1000;
/** One draw's probabilities are averaged over so many new groups. */
const GROUPS_A_DRAW = 32;

/** What predictions need of a run whose first parameters are so many `weights`. */
export function predictionDraws(draws: Draws, weights: number): Pick<SampledModel, 'thinned' | 'spreads'> {
  const thinned = thinnedDraws({ ...draws, names: draws.names.slice(0, weights) }, PREDICTION_DRAWS);
  if (draws.names.length === weights) return { thinned };
  const spread = { ...draws, names: draws.names.slice(weights), values: parameterDraws(draws, weights) };
  return { thinned, spreads: thinnedDraws(spread, PREDICTION_DRAWS) };
}

function drawCount({ vectors, thinned }: SampledModel, matrix: DesignMatrix): number {
  return thinned.length / (vectors * (matrix.columns + 1));
}

function weightsOf({ vectors, thinned }: SampledModel, matrix: DesignMatrix, draw: number): Float64Array {
  const size = vectors * (matrix.columns + 1);
  return thinned.subarray(draw * size, (draw + 1) * size);
}

/** The mean probabilities under some draws, each in a new group where the model has groups. */
function averageOver(
  model: SampledModel,
  picks: number[],
  matrix: DesignMatrix,
  poll: () => void,
): Float64Array {
  const { classCount, outcomeClasses, vectors, spreads } = model;
  const outcomes = outcomeClasses.length;
  const weights = picks.map((draw) => weightsOf(model, matrix, draw));
  const draws = spreads
    ? inNewGroups(
        weights,
        picks.map((draw) => spreads[draw]),
        vectors,
      )
    : weights;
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

export function predictMean(model: SampledModel, { matrix }: Design, poll: () => void): Float64Array {
  const { vectors, spreads } = model;
  const kept = drawCount(model, matrix);
  const pilot = evenlySpread(kept, PILOT_DRAWS).map((draw) => weightsOf(model, matrix, draw));
  const variance = scoreVariance(pilot, matrix.columns + 1) + (mean(spreads ?? [], (sd) => sd ** 2) ?? 0);
  const wanted = drawsToPredict(variance, probabilityWork(matrix.columns, vectors));
  if (!spreads) return averageOver(model, evenlySpread(kept, wanted), matrix, poll);
  // A short run's draws are used again, in other groups.
  const count = Math.min(wanted, PREDICTION_DRAWS);
  return averageOver(
    model,
    range(count).map((at) => Math.floor((at * kept) / count)),
    matrix,
    poll,
  );
}

export function predictDraw(
  model: SampledModel,
  position: number,
  { matrix }: Design,
  poll: () => void,
): Float64Array {
  const draw = Math.floor(position * drawCount(model, matrix));
  if (model.spreads) return averageOver(model, range(GROUPS_A_DRAW).fill(draw), matrix, poll);
  return predictLinear({ ...model, weights: weightsOf(model, matrix, draw) }, matrix, poll);
}
