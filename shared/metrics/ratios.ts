import { mean } from 'd3-array';
import { Z_95 } from '../numerics/statistics/moments';

/** Null, which is shown as "undefined", where the denominator is 0. */
export function ratio(numerator: number, denominator: number): number | null {
  return denominator === 0 ? null : numerator / denominator;
}

/** Over the classes whose score is defined, which one without rows is not. */
export function meanScore(scores: (number | null)[]): number | null {
  return mean(scores) ?? null;
}

/** Wilson's 95% interval, without continuity correction. */
export function wilsonInterval(successes: number, trials: number): [number, number] {
  const z2 = Z_95 ** 2;
  const center = (successes + z2 / 2) / (trials + z2);
  const half = (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + z2 / 4)) / (trials + z2);
  return [successes === 0 ? 0 : center - half, successes === trials ? 1 : center + half];
}
