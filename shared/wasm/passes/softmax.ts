import { createProbabilityPass, type ScoreShape } from './linear-scores';

/** Turns `count` rows of scores into probabilities, in place. */
export function softmaxRows(scores: Float64Array, count: number, outcomes: number): void {
  for (let start = 0; start < count * outcomes; start += outcomes) {
    const end = start + outcomes;
    let highest = -Infinity;
    for (let at = start; at < end; at++) if (scores[at] > highest) highest = scores[at];
    let sum = 0;
    for (let at = start; at < end; at++) {
      // A new row of absurd size can overflow its scores; written so, that leaves no NaN.
      const below = scores[at] === highest ? 0 : scores[at] - highest;
      scores[at] = below <= 0 ? Math.exp(below) : Number.MIN_VALUE;
      sum += scores[at];
    }
    for (let at = start; at < end; at++) scores[at] /= sum;
  }
}

/** Rows by `width` probabilities, with each outcome's in the place that `places` gives it and 0 elsewhere. */
export function softmaxProbabilities(
  shape: ScoreShape,
  weights: Float64Array,
  places: readonly number[],
  width: number,
  poll: () => void,
): Float64Array {
  const { matrix, outcomes } = shape;
  const probabilities = new Float64Array(matrix.rows * width);
  createProbabilityPass(shape, poll, (block, first, count) => {
    for (let row = 0; row < count; row++) {
      for (let outcome = 0; outcome < outcomes; outcome++) {
        probabilities[(first + row) * width + places[outcome]] = block[row * outcomes + outcome];
      }
    }
  })(weights);
  return probabilities;
}

/** Rows by outcomes: the probabilities of a block of rows, averaged over draws of the weights. */
export function meanProbabilities(shape: ScoreShape, draws: Float64Array[], poll: () => void): Float64Array {
  const { matrix, outcomes } = shape;
  const sums = new Float64Array(matrix.rows * outcomes);
  const pass = createProbabilityPass(shape, poll, (block, first, count) => {
    const start = first * outcomes;
    for (let at = 0; at < count * outcomes; at++) sums[start + at] += block[at];
  });
  for (const weights of draws) pass(weights);
  for (let at = 0; at < sums.length; at++) sums[at] /= draws.length;
  return sums;
}
