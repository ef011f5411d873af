import { least } from 'd3-array';
import type { RankBy } from '../core/work/work';
import { RANK_BY } from './rank-by';
import type { Interval, ScoredModel } from './types';

/** A difference below this is rounding. */
export const ROUNDING = 1e-9;
/** A gap matters if it is this share of the worse model's shortfall, */
const SHARE_OF_WORSE = 0.01;
/** and this share of guessing's, which tells among models that are all nearly perfect. */
const SHARE_OF_GUESS = 0.002;

/** How far a score is from perfect. An undefined one counts as 0. */
export function shortfall(by: RankBy, score: number | null): number {
  return RANK_BY[by].lowerIsBetter ? (score ?? 0) : 1 - (score ?? 0);
}

/** All three are shortfalls, or costs. */
export function gapMatters(better: number, worse: number, guess: number): boolean {
  return worse - better > Math.max(ROUNDING, SHARE_OF_WORSE * worse, SHARE_OF_GUESS * guess);
}

/** A clear gap is both real, by its interval, and large enough to matter. */
export function isClear([low]: Interval, better: number, worse: number, guess: number): boolean {
  return low > ROUNDING && gapMatters(better, worse, guess);
}

/**
 * The first place goes by precedence, among the models that have no gap that matters to the best score.
 * So do the later places, but only among nearly equal scores, so that the list still reads as sorted.
 * The guess takes a place only where none of them beats it at all. Undefined scores come last.
 */
export function bestFirst(models: ScoredModel[], shortfalls: (number | null)[], guess: number): number[] {
  const entries = models.map((model, index) => ({ ...model, index, short: shortfalls[index] ?? Infinity }));
  const order: number[] = [];
  let left = entries.filter(({ short }) => short < Infinity);
  while (left.length > 0) {
    const top = Math.min(...left.map(({ short }) => short));
    const isClose = (short: number): boolean =>
      order.length === 0 ? !gapMatters(top, short, guess) : short - top <= SHARE_OF_GUESS * guess;
    const close = left.filter(({ short, isGuess }) => (isGuess ? short - top < ROUNDING : isClose(short)));
    const next =
      close.find(({ isGuess }) => isGuess) ?? least(close, ({ precedence }) => precedence) ?? left[0];
    order.push(next.index);
    left = left.filter((entry) => entry !== next);
  }
  return [...order, ...[...models.keys()].filter((index) => !order.includes(index))];
}
