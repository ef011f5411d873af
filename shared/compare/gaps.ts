import { least, sort } from 'd3-array';
import type { RankBy } from '../core/work/work';
import { leastGap, ROUNDING } from '../metrics/least-gap';
import { RANK_BY } from './rank-by';
import type { Interval, Rank, ScoredModel } from './types';

/** How far a score is from perfect. An undefined one counts as 0. */
export function shortfall(by: RankBy, score: number | null): number {
  return RANK_BY[by].lowerIsBetter ? (score ?? 0) : 1 - (score ?? 0);
}

/** All three are shortfalls, or costs. */
export function gapMatters(better: number, worse: number, guess: number): boolean {
  return worse - better > leastGap(worse, guess);
}

/** A clear gap is both real, by its interval, and large enough to matter. */
export function isClear([low]: Interval, better: number, worse: number, guess: number): boolean {
  return low > ROUNDING && gapMatters(better, worse, guess);
}

/**
 * The model to recommend, and then the rest by their scores, undefined ones last. The choice goes by precedence, among
 * the models that have no gap that matters to the best score. The guess is chosen only where none beats it at all.
 */
export function recommendedFirst(
  models: ScoredModel[],
  shortfalls: (number | null)[],
  guess: number,
): number[] {
  const entries = sort(
    models.map((model, index) => ({ ...model, index, short: shortfalls[index] ?? Number.MAX_VALUE })),
    ({ short }) => short,
  );
  const eligible = entries.filter(({ index, stopsShort }) => shortfalls[index] !== null && !stopsShort);
  const top = eligible.at(0)?.short ?? 0;
  const close = eligible.filter(({ short, isGuess }) =>
    isGuess ? short - top < ROUNDING : !gapMatters(top, short, guess),
  );
  const first =
    close.find(({ isGuess }) => isGuess) ??
    least(
      sort(close, ({ index }) => index),
      ({ precedence }) => precedence,
    ) ??
    entries[0];
  return [first, ...entries.filter((entry) => entry !== first)].map(({ index }) => index);
}

/** Those whose scores, as they are shown, are better than the first's. The best comes first. */
export function aheadOfFirst<Own extends Pick<Rank, 'score'>>(by: RankBy, [first, ...rest]: Own[]): Own[] {
  return rest.filter(
    ({ score }) =>
      score !== null &&
      shortfall(by, score) < shortfall(by, first.score) &&
      RANK_BY[by].format(score) !== RANK_BY[by].format(first.score),
  );
}
