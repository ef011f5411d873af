/**
 * A softmax ignores what is added to every class's weights, so the sampler works on Helmert contrasts: one
 * vector fewer, for weights that sum to zero over the classes. The contrasts are orthonormal, so independent
 * normal priors on the weights are the same priors on them, and the predictions are exactly the full model's.
 *
 * Contrast c is (w[0] + … + w[c] - (c + 1) w[c + 1]) / sqrt((c + 1)(c + 2)).
 */

import type { LabelledRows } from '../../wasm/passes/linear-scores';
import { isBinary } from '../linear/linear-model';

export interface Contrasts {
  size: number;
  toWeights: (contrasts: Float64Array, into: Float64Array) => void;
  /** The transpose of `toWeights`, which is what a gradient needs. */
  fromWeights: (weights: Float64Array, into: Float64Array) => void;
}

/** For `sets` of weights, one after another, in each of which a vector has `width`. */
export function contrastsFor(rows: LabelledRows, width = rows.matrix.columns + 1, sets = 1): Contrasts {
  if (isBinary(rows)) {
    const copy = (from: Float64Array, into: Float64Array): void => into.set(from);
    return { size: sets * width, toWeights: copy, fromWeights: copy };
  }
  const count = rows.vectors - 1;
  const norms = Float64Array.from({ length: count }, (_, c) => 1 / Math.sqrt((c + 1) * (c + 2)));
  return {
    size: sets * count * width,
    toWeights(contrasts, into) {
      for (let set = 0; set < sets; set++) {
        for (let j = 0; j < width; j++) {
          const contrast = set * count * width + j;
          const weight = contrast + set * width;
          let later = 0;
          for (let c = count - 1; c >= 0; c--) {
            const part = norms[c] * contrasts[contrast + c * width];
            into[weight + (c + 1) * width] = later - (c + 1) * part;
            later += part;
          }
          into[weight] = later;
        }
      }
    },
    fromWeights(weights, into) {
      for (let set = 0; set < sets; set++) {
        for (let j = 0; j < width; j++) {
          const contrast = set * count * width + j;
          const weight = contrast + set * width;
          let earlier = 0;
          for (let c = 0; c < count; c++) {
            earlier += weights[weight + c * width];
            into[contrast + c * width] = norms[c] * (earlier - (c + 1) * weights[weight + (c + 1) * width]);
          }
        }
      }
    },
  };
}

/** Q'HQ, from the lower triangle of a symmetric H over `weights` weights. */
export function contrastCurvature(
  { size, fromWeights }: Contrasts,
  curvature: Float64Array,
  weights: number,
  poll: () => void,
): Float64Array {
  const line = new Float64Array(weights);
  const half = new Float64Array(weights * size);
  for (let i = 0; i < weights; i++) {
    poll();
    for (let j = 0; j < weights; j++) line[j] = curvature[j <= i ? i * weights + j : j * weights + i];
    fromWeights(line, half.subarray(i * size, (i + 1) * size));
  }
  const result = new Float64Array(size * size);
  for (let j = 0; j < size; j++) {
    poll();
    for (let i = 0; i < weights; i++) line[i] = half[i * size + j];
    fromWeights(line, result.subarray(j * size, (j + 1) * size));
  }
  return result;
}
