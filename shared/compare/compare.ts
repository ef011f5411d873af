import type { RankBy } from '../core/work/work';
import { evaluate } from '../metrics/metrics';
import { bootstrapUncertainty } from './bootstrap';
import { caveatsOf } from './caveats';
import { RANK_BY } from './rank-by';
import { rowUncertainty } from './row-scores';
import type { CompareOptions, Comparison, Interval, Rank, ScoredModel, Strictness } from './types';
import { unitsOf } from './units';
import { verdictOf, type Findings } from './verdict';

export type { CompareOptions, Comparison, ScoredModel, Rank } from './types';

const ALPHA = 0.05;
/**
 * Under cross-validation each row helps to predict the others, so their losses are correlated. Where two
 * models differ only in the noise that they fit, that doubles the variance of their difference.
 */
const SHARED_TRAINING = 2;
/** AUC also sets the rows of one fold's fit against those of another's. Simulations show that 2 is too little. */
const SHARED_TRAINING_AUC = 3;
/** A difference below this is rounding. */
const ROUNDING = 1e-9;

/** Any pair might have come out as the best and another, so the level is shared among all pairs (Bonferroni). */
function strictnessFor(by: RankBy, models: number, crossValidated: boolean): Strictness {
  const pairs = Math.max(1, (models * (models - 1)) / 2);
  const shared = by === 'auc' ? SHARED_TRAINING_AUC : SHARED_TRAINING;
  return { alpha: ALPHA / pairs, inflation: crossValidated ? shared : 1 };
}

/** Of equal scores the guess comes first, since nothing has beaten it, and the other yardsticks last. */
function bestFirst(models: ScoredModel[], scores: (number | null)[], sign: number): number[] {
  const merit = scores.map((score) => (score === null ? -Number.MAX_VALUE : sign * score));
  const precedence = models.map(({ isGuess, yardstick }) => (isGuess ? -1 : Number(yardstick)));
  return [...scores.keys()].sort((a, b) => merit[b] - merit[a] || precedence[a] - precedence[b]);
}

/** Null where the rows show no spread, as when every one is right: that is not certainty. */
function possiblePart([low, high]: Interval, by: RankBy): Interval | null {
  if (high - low < ROUNDING) return null;
  const highest = by === 'logLoss' ? Infinity : by === 'brier' ? 2 : 1;
  return [Math.max(low, by === 'mcc' ? -1 : 0), Math.min(high, highest)];
}

/** Ranks models that were scored on the same rows, and says which of them are clearly worse than the best. */
export function compare(models: ScoredModel[], options: CompareOptions, poll: () => void): Comparison {
  const { by, basis, seed } = options;
  if (models.length === 0) return { by, ranks: [], verdict: 'No model has been fitted yet.', caveats: [] };
  const { truth, groups, foldOf } = models[0].scored;
  if (models.some(({ scored }) => scored.truth.length !== truth.length))
    throw new Error('The models were scored on different rows');

  const metrics = models.map(({ scored, ranking, rule }) => {
    poll();
    return evaluate(scored, ranking, rule).metrics;
  });
  const scores = metrics.map((all) => all[by]);
  const sign = RANK_BY[by].lowerIsBetter ? -1 : 1;
  const order = bestFirst(models, scores, sign);
  const [best] = order;
  const units = unitsOf(truth.length, groups);
  const conclude = (ranks: Rank[], beatsGuess: boolean | null): Comparison => {
    const groupCount = groups ? units.count : null;
    const findings: Findings = { by, basis, models, metrics, ranks, beatsGuess, groups: groupCount };
    return { by, ranks, verdict: verdictOf(findings), caveats: caveatsOf(findings) };
  };
  const bare = (index: number): Rank => ({
    index,
    score: scores[index],
    interval: null,
    behind: null,
    standing: null,
  });
  if (basis === 'training' || scores[best] === null || units.count < 2)
    return conclude(order.map(bare), null);

  const known = scores.map((score) => score ?? 0);
  const uncertainty =
    by === 'logLoss' || by === 'brier' || by === 'accuracy'
      ? rowUncertainty(models, by, units, poll)
      : bootstrapUncertainty(models, known, { by, seed, units }, poll);
  const strictness = strictnessFor(by, models.length, foldOf !== undefined);
  const gapTo = (index: number): Interval =>
    sign > 0
      ? uncertainty.difference(best, index, strictness)
      : uncertainty.difference(index, best, strictness);
  const ranks = order.map((index): Rank => {
    poll();
    if (scores[index] === null) return bare(index);
    const rank = { ...bare(index), interval: possiblePart(uncertainty.interval(index), by) };
    if (index === best) return { ...rank, standing: models.length > 1 ? 'best' : null };
    poll();
    const behind = { by: Math.abs(known[best] - known[index]), interval: gapTo(index) };
    return { ...rank, behind, standing: behind.interval[0] > ROUNDING ? 'worse' : 'tied' };
  });
  // The guess has no MCC, but counts as 0 here.
  const guess = models.findIndex(({ isGuess }) => isGuess);
  return conclude(ranks, guess < 0 ? null : gapTo(guess)[0] > ROUNDING);
}
