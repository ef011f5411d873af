/**
 * Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), as R's `posterior` computes it. A parameter's draws
 * come chain after chain, without the warm-up.
 */

import { mean, quantileSorted, variance } from '../numerics/statistics/moments';
import { autocovariance } from './autocovariance';
import { byChain } from './chains';
import { rankNormalize, sortedCopy } from './ranks';
import type { ParameterSummary } from './types';

/** Why draws have no diagnostics. */
export type DrawFault = 'not-finite' | 'constant' | 'stuck' | 'too-few';

/** Each half of a chain needs three lags beyond the first pair. */
const FEWEST_DRAWS = 10;

function isConstant(values: Float64Array): boolean {
  return values.every((value) => value === values[0]);
}

export function drawFault(values: Float64Array, chains: number): DrawFault | null {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return 'not-finite';
  if (values.length < FEWEST_DRAWS * chains) return 'too-few';
  if (isConstant(values)) return 'constant';
  return byChain(values, chains).some(isConstant) ? 'stuck' : null;
}

/** Leaves out the middle draw of an odd chain, so that the result reads as twice as many chains. */
function splitChains(values: Float64Array, chains: number): Float64Array {
  const half = Math.floor(values.length / chains / 2);
  const split = new Float64Array(2 * chains * half);
  byChain(values, chains).forEach((chain, c) => {
    split.set(chain.subarray(0, half), 2 * c * half);
    split.set(chain.subarray(chain.length - half), (2 * c + 1) * half);
  });
  return split;
}

function basicRhat(chains: Float64Array[]): number {
  const { length } = chains[0];
  return Math.sqrt(variance(chains.map(mean)) / mean(chains.map(variance)) + (length - 1) / length);
}

/** By Geyer's initial monotone sequence: pairs of autocorrelations are summed while they stay positive. */
function basicEss(chains: Float64Array[], poll: () => void): number {
  const { length } = chains[0];
  const covariance = autocovariance(chains, poll);
  const within = (covariance(0) * length) / (length - 1);
  const pooled = covariance(0) + variance(chains.map(mean));
  const correlation = (lag: number): number => 1 - (within - covariance(lag)) / pooled;

  let even = 1;
  let pair = even + correlation(1);
  let smallestPair = pair;
  let sum = 0;
  for (let lag = 2; lag < length - 3 && pair > 0; lag += 2) {
    smallestPair = Math.min(smallestPair, pair);
    sum += smallestPair;
    even = correlation(lag);
    pair = even + correlation(lag + 1);
  }
  if (Number.isNaN(pair)) return NaN;
  // Chains too short for any pair to be summed count as in R, at half their draws.
  const time = 2 * (sum > 0 ? sum : 1) - 1 + (pair >= 0 || even > 0 ? even : 0);
  const count = chains.length * length;
  return count / Math.max(time, 1 / Math.log10(count));
}

function finiteOrNull(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}

/** Each value put through `change`; several times quicker than a typed array's own `map`. */
function mapped(values: Float64Array, change: (value: number) => number): Float64Array {
  const result = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) result[i] = change(values[i]);
  return result;
}

export function summarizeParameter(
  name: string,
  values: Float64Array,
  chains: number,
  poll: () => void,
): ParameterSummary {
  const undiagnosed = { mcse: null, rhat: null, essBulk: null, essTail: null };
  const fault = drawFault(values, chains);
  if (fault === 'not-finite') return { name, mean: null, sd: null, interval: null, ...undiagnosed };

  const sorted = sortedCopy(values);
  // Dividing by a power of two is exact, and keeps squares in range whatever the file's units.
  const unit = 2 ** Math.floor(Math.log2(Math.max(-sorted[0], sorted[sorted.length - 1]) || 1));
  const scaled = mapped(values, (value) => value / unit);
  const sd = Math.sqrt(variance(scaled)) * unit;
  const interval: [number, number] = [quantileSorted(sorted, 0.025), quantileSorted(sorted, 0.975)];
  const described = { name, mean: finiteOrNull(mean(scaled) * unit), sd: finiteOrNull(sd), interval };
  if (fault) return { ...described, ...undiagnosed };

  poll();
  const split = splitChains(scaled, chains);
  const halves = (series: Float64Array): Float64Array[] => byChain(series, 2 * chains);
  const [low, median, high] = [0.05, 0.5, 0.95].map((share) => quantileSorted(sorted, share) / unit);
  const bulk = halves(rankNormalize(split));
  poll();
  const folded = halves(rankNormalize(mapped(split, (value) => Math.abs(value - median))));
  const essBelow = (bound: number): number =>
    basicEss(halves(mapped(split, (value) => Number(value <= bound))), poll);
  return {
    ...described,
    mcse: finiteOrNull(sd / Math.sqrt(basicEss(halves(split), poll))),
    rhat: finiteOrNull(Math.max(basicRhat(bulk), basicRhat(folded))),
    essBulk: finiteOrNull(basicEss(bulk, poll)),
    essTail: finiteOrNull(Math.min(essBelow(low), essBelow(high))),
  };
}
