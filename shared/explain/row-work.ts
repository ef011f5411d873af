import { LIMITS } from '../core/limits';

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
  extra = 0,
}: {
  terms: number;
  classes: number;
  sampled: boolean;
  extra?: number;
}): number {
  const covariance = sampled && terms <= LIMITS.covarianceFeatures ? terms ** 2 + DRAW_WORK : 0;
  return classes * (terms + CLASS_WORK) + covariance + extra;
}
