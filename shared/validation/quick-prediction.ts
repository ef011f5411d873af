/** For views that predict many times over: what a prediction costs, and one from few draws. */

import { LIMITS } from '../core/limits';
import type { ModelKind } from '../models/model';
import type { DesignMatrix } from '../wasm/matrix/design-matrix';
import { addScaled } from '../numerics/algebra/vectors';

/** An exponential, and the passes that normalise and average a probability. */
const CLASS_WORK = 25;
/** Reading a row afresh for each draw. */
const DRAW_WORK = 80;

/**
 * The multiplications, of about a nanosecond each, in predicting one row once. A sampled model may have a
 * covariance to apply too.
 */
export function rowWork({
  terms,
  classes,
  sampled,
}: {
  terms: number;
  classes: number;
  sampled: boolean;
}): number {
  const covariance = sampled && terms <= LIMITS.covarianceFeatures ? terms ** 2 + DRAW_WORK : 0;
  return classes * (terms + CLASS_WORK) + covariance;
}

/** Probabilities for the rows of a matrix. Where it is one `part` of `parts` to be averaged, each uses other draws. */
export type QuickPrediction = (matrix: DesignMatrix, part?: number, parts?: number) => Float64Array;

/** A sampled model's `predict` takes thousands of draws; this averages `draws` of them. */
export function quickPrediction(
  kind: ModelKind,
  parameters: unknown,
  draws: number,
  poll: () => void,
): QuickPrediction {
  return (matrix, part = 0, parts = 1) => {
    if (!kind.predictDraw) return kind.predict(parameters, matrix, poll);
    let mean: Float64Array | undefined;
    for (let draw = 0; draw < draws; draw++) {
      const one = kind.predictDraw(parameters, (draw + (part + 0.5) / parts) / draws, matrix, poll);
      addScaled((mean ??= new Float64Array(one.length)), 1 / draws, one);
    }
    return mean ?? new Float64Array(0);
  };
}
