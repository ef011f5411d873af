import betainc from '@stdlib/math-base-special-betainc';
import { wilsonInterval } from '../metrics/ratios';
import type { Interval, Strictness } from './types';

const HALVINGS = 50;

/** The chance of at least `wins` in `wins + losses` tosses. The counts need not be whole. */
function upperTail(wins: number, losses: number, chance: number): number {
  return wins === 0 ? 1 : betainc(chance, wins, losses + 1);
}

/** Clopper and Pearson's lower limit. At a half, its tail is that of the exact McNemar test. */
function lowestChance(wins: number, losses: number, alpha: number): number {
  let [low, high] = [0, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (upperTail(wins, losses, middle) < alpha / 2) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * Of one accuracy less another, from the rows that only one of the two got right. It excludes zero just
 * when the exact McNemar test rejects. The difference is the share of such rows times the lead among them,
 * and the errors of the two factors add in squares.
 */
export function mcNemarInterval(
  onlyFirst: number,
  onlySecond: number,
  rows: number,
  strictness: Strictness,
): Interval {
  if (onlyFirst < onlySecond) {
    const [low, high] = mcNemarInterval(onlySecond, onlyFirst, rows, strictness);
    return [-high, -low];
  }
  if (onlyFirst === 0) return [0, 0];
  const { alpha, inflation } = strictness;
  const [wins, losses] = [onlyFirst / inflation, onlySecond / inflation];
  const lead = (wins - losses) / (wins + losses);
  const leastLead = 2 * lowestChance(wins, losses, alpha) - 1;
  const mostLead = 1 - 2 * lowestChance(losses, wins, alpha);
  const share = (onlyFirst + onlySecond) / rows;
  const [leastShare, mostShare] = wilsonInterval(wins + losses, rows / inflation);
  // On a logarithmic scale a positive limit stays positive.
  const low =
    leastLead > 0
      ? lead * share * Math.exp(-Math.hypot(Math.log(lead / leastLead), Math.log(share / leastShare)))
      : leastLead * share;
  return [low, lead * share + Math.hypot((mostLead - lead) * share, lead * (mostShare - share))];
}
