import type { RankBy } from '../core/work/work';
import { ROUNDING } from '../metrics/least-gap';
import { evaluate } from '../metrics/metrics';
import { judgeAim } from './aim';
import { bootstrapUncertainty } from './bootstrap';
import { caveatsOf } from './caveats';
import { isClear, recommendedFirst, shortfall } from './gaps';
import { againstGuess, guessFor } from './guessing';
import { RANK_BY } from './rank-by';
import { rowUncertainty } from './row-scores';
import type { CompareOptions, Comparison, Findings, Interval, Rank, ScoredModel, Strictness } from './types';
import { unitsOf } from './units';
import { inBrief, verdictOf } from './verdict';

export type { CompareOptions, Comparison, ScoredModel, Rank } from './types';

export const ALPHA = 0.05;
/**
 * Under cross-validation each row helps to predict the others, so their losses are correlated. Where two
 * models differ only in the noise that they fit, that doubles the variance of their difference.
 */
export const SHARED_TRAINING = 2;
/** AUC also sets the rows of one fold's fit against those of another's. Simulations show that 2 is too little. */
const SHARED_TRAINING_AUC = 3;

/** Any pair might have come out as the best and another, so the level is shared among all pairs (Bonferroni). */
function strictnessFor(by: RankBy, models: number, crossValidated: boolean): Strictness {
  const pairs = Math.max(1, (models * (models - 1)) / 2);
  const shared = by === 'auc' ? SHARED_TRAINING_AUC : SHARED_TRAINING;
  return { alpha: ALPHA / pairs, inflation: crossValidated ? shared : 1 };
}

/**
 * Each rival's gap to the best. A model that is beaten leaves, and the level is shared again among those that remain,
 * as in Holm's method and Hansen's model confidence set. So weak models do not hide the gaps among good ones.
 */
function stepDown(
  rivals: number[],
  gapTo: (index: number, among: number) => Interval,
  isBeaten: (index: number, gap: Interval) => boolean,
  poll: () => void,
): Map<number, Interval> {
  const gaps = new Map<number, Interval>();
  for (let left = rivals, among = Infinity; left.length + 1 < among;) {
    among = left.length + 1;
    left = left.filter((index) => {
      poll();
      const gap = gapTo(index, among);
      gaps.set(index, gap);
      return !isBeaten(index, gap);
    });
  }
  return gaps;
}

/** Null where the rows show no spread, as when every one is right: that is not certainty. */
function possiblePart([low, high]: Interval, by: RankBy): Interval | null {
  if (high - low < ROUNDING) return null;
  const highest = by === 'logLoss' ? Infinity : by === 'brier' ? 2 : 1;
  return [Math.max(low, by === 'mcc' ? -1 : 0), Math.min(high, highest)];
}

/** Ranks models that were scored on the same rows, and says which of them are clearly worse than the best. */
export function compare(models: ScoredModel[], options: CompareOptions, poll: () => void): Comparison {
  const { by, basis, seed, aim } = options;
  if (models.length === 0) return { by, ranks: [], ...inBrief('No model has been fitted yet.'), caveats: [] };
  const { classes, truth, groups, foldOf, weights } = models[0].scored;
  if (models.some(({ scored }) => scored.truth.length !== truth.length))
    throw new Error('The models were scored on different rows');

  // Guessing is scored after the models, and is not ranked.
  const guess = models.length;
  const all = [...models, guessFor(models, poll)];
  const metrics = all.map(({ scored, ranking, rule }) => {
    poll();
    return evaluate(scored, ranking, rule).metrics;
  });
  const scores = metrics.map((own) => own[by]);
  const shortfalls = scores.map((score) => shortfall(by, score));
  const defined = models.map((_, index) => (scores[index] === null ? null : shortfalls[index]));
  const order = recommendedFirst(models, defined, shortfalls[guess]);
  const [best] = order;
  const units = unitsOf(truth.length, groups, weights);
  const isTested = basis === 'held-out' && units.count > 1;

  const crossValidated = foldOf !== undefined;
  const withGuess = 1 + models.filter(({ isGuess }) => !isGuess).length;
  const byRows = { units, strictness: strictnessFor('logLoss', withGuess, crossValidated) };
  const toGuess = isTested ? againstGuess(models, all[guess], byRows, poll) : [];
  const conclude = (ranks: Rank[], beatsGuess: boolean | null): Comparison => {
    const ranked = order.map((index) => models[index]);
    const findings: Findings = {
      by,
      basis,
      models,
      metrics,
      ranks,
      beatsGuess,
      groups: groups ? units.count : null,
      aim: aim && isTested && classes.length === 2 ? judgeAim(ranked, aim, byRows, poll) : null,
    };
    return { by, ranks, ...verdictOf(findings), caveats: caveatsOf(findings) };
  };
  const bare = (index: number): Rank => ({
    index,
    score: scores[index],
    interval: null,
    behind: null,
    standing: null,
    againstGuess: toGuess.at(index) ?? null,
  });
  if (!isTested || scores[best] === null) return conclude(order.map(bare), null);

  const known = scores.map((score) => score ?? 0);
  const uncertainty =
    by === 'logLoss' || by === 'brier' || by === 'accuracy'
      ? rowUncertainty(all, by, units, poll)
      : bootstrapUncertainty(all, known, { by, seed, units }, poll);
  const gapTo = (index: number, among: number): Interval => {
    const [first, second] = RANK_BY[by].lowerIsBetter ? [index, best] : [best, index];
    return uncertainty.difference(first, second, strictnessFor(by, among, crossValidated));
  };
  const isBeaten = (index: number, gap: Interval): boolean =>
    isClear(gap, shortfalls[best], shortfalls[index], shortfalls[guess]);
  const rivals = order.slice(1).filter((index) => scores[index] !== null);
  const gaps = stepDown(rivals, gapTo, isBeaten, poll);
  // A fit that stopped short gives way to the exact one, unless the held-out rows show it to be clearly better.
  const isAhead = ([index, [low, high]]: [number, Interval]): boolean =>
    models[index].stopsShort === true &&
    isClear([-high, -low], shortfalls[index], shortfalls[best], shortfalls[guess]);
  if ([...gaps].some(isAhead))
    return compare(
      models.map((model) => ({ ...model, stopsShort: false })),
      options,
      poll,
    );
  const ranks = order.map((index): Rank => {
    poll();
    if (scores[index] === null) return bare(index);
    const rank = { ...bare(index), interval: possiblePart(uncertainty.interval(index), by) };
    const interval = gaps.get(index);
    if (!interval) return { ...rank, standing: models.length > 1 ? 'best' : null };
    const behind = { by: shortfalls[index] - shortfalls[best], interval };

    return { ...rank, behind, standing: isBeaten(index, interval) ? 'worse' : 'tied' };
  });
  return conclude(
    ranks,
    by === 'logLoss' ? toGuess[best] === 'better' : isBeaten(guess, gapTo(guess, withGuess)),
  );
}
