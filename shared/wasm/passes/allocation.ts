import { lightChunkRows, type ScoreShape, weightCount } from './linear-scores';
import { Pass } from './pass';
import type { Random } from '../../numerics/random/random';

/**
 * A pass that gives each row to the outcomes by the softmax of its scores: with `random` to one that is drawn,
 * and without it in shares. It returns each outcome's count and column sums, laid out like the weights, and after
 * them the rows' sum of log Σ exp(score). Every outcome needs a vector.
 */
export function createAllocation(
  shape: ScoreShape,
  random: Random | null,
  poll: () => void,
): (weights: Float64Array) => Float64Array {
  const size = weightCount(shape);
  const kernel = random ? 'drawnAllocation' : 'sharedAllocation';
  const pass = new Pass({ kernel, shape, chunkRows: lightChunkRows(shape), outputs: size + 1 }, poll);
  return (weights) => pass.sum(weights, random?.uniform());
}
