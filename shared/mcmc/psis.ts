/** Pareto-smoothed importance sampling (Vehtari, Gelman and Gabry, 2017), as R's `loo` does it with r_eff 1. */

import { quickselect } from 'd3-array';
import { decay } from '../numerics/scalars/decay';
import { logSumExp } from '../numerics/statistics/moments';

const SHORTEST_TAIL = 5;
/** Importance ratios that differ by less than this are all but equal, and have no tail that matters. */
const FLAT = 1e-8;

/** Factors are multiplied up to this size, so that many share one logarithm. */
const WIDEST_PRODUCT = 1e20;

/** Zhang and Stephens's (2009) fit of a generalised Pareto distribution to values in rising order. */
function fitPareto(excesses: Float64Array): { k: number; sigma: number } {
  const count = excesses.length;
  const shapeAt = (theta: number): number => {
    let sum = 0;
    let product = 1;
    for (let i = 0; i < count; i++) {
      product *= 1 - theta * excesses[i];
      if (product < WIDEST_PRODUCT && product > 1 / WIDEST_PRODUCT) continue;
      sum += Math.log(product);
      product = 1;
    }
    return (sum + Math.log(product)) / count;
  };
  const points = 30 + Math.floor(Math.sqrt(count));
  const quartile = excesses[Math.floor(count / 4 + 0.5) - 1];
  const grid = new Float64Array(points).map(
    (_, j) => 1 / excesses[count - 1] + (1 - Math.sqrt(points / (j + 0.5))) / (3 * quartile),
  );
  const profile = grid.map((theta) => {
    const k = shapeAt(theta);
    return count * (Math.log(-theta / k) - k - 1);
  });
  const total = logSumExp(profile);
  const theta = grid.reduce((sum, value, j) => sum + value * Math.exp(profile[j] - total), 0);
  const k = shapeAt(theta);
  // A weak prior, worth ten values, pulls k towards 0.5.
  return { k: (k * count + 5) / (count + 10), sigma: -k / theta };
}

/**
 * One row's log predictive density had it been left out, from its log-likelihood under each draw, which is
 * reordered. k is Infinity where no tail can be fitted.
 */
export function leaveOneOut(logLikelihoods: Float64Array): { elpd: number; k: number } {
  const draws = logLikelihoods.length;
  const tailLength = Math.ceil(Math.min(0.2 * draws, 3 * Math.sqrt(draws)));
  // A draw's importance ratio is 1 / likelihood, so the tail is the lowest log-likelihoods.
  quickselect(logLikelihoods, tailLength);
  const tail = logLikelihoods.subarray(0, tailLength).sort().reverse();
  const lowest = tail[tailLength - 1];
  const cutoff = Math.exp(lowest - logLikelihoods[tailLength]);
  const flat = 1 - cutoff < FLAT;
  const fit =
    flat || tailLength < SHORTEST_TAIL
      ? null
      : fitPareto(tail.map((value) => Math.exp(lowest - value) - cutoff));
  const smooth = fit && Number.isFinite(fit.k) ? fit : null;

  // Ratios are relative to the largest. An unsmoothed ratio times its likelihood is exp(lowest).
  let ratios = 0;
  for (let i = tailLength; i < draws; i++) ratios += decay(logLikelihoods[i] - lowest);
  const products = new Float64Array(tailLength + 1).fill(Math.log(draws - tailLength) + lowest);
  for (let i = 0; i < tailLength; i++) {
    const logSurvival = Math.log1p(-(i + 0.5) / tailLength);
    const logRatio = smooth
      ? Math.min(0, Math.log(cutoff + (smooth.sigma * Math.expm1(-smooth.k * logSurvival)) / smooth.k))
      : lowest - tail[i];
    ratios += Math.exp(logRatio);
    products[i] = logRatio + tail[i];
  }
  return { elpd: logSumExp(products) - Math.log(ratios), k: flat ? 0 : (smooth?.k ?? Infinity) };
}

/** Above this k, the estimate from so many draws is unreliable. */
export function paretoLimit(draws: number): number {
  return Math.min(1 - 1 / Math.log10(draws), 0.7);
}
