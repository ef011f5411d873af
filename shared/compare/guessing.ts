import { sum } from 'd3-array';
import { LIKELIEST } from '../metrics/decision';
import { rankScores, rowLogLoss } from '../metrics/ranking';
import type { Scored } from '../metrics/scored';
import { weighCodes, weightedMean } from '../numerics/statistics/weighted';
import { gapMatters, isClear } from './gaps';
import type { Rank, ScoredModel, Strictness } from './types';
import { meanInterval, type Units } from './units';

/** Each row gets the class shares of the other folds or, with one split, those of the scored rows. */
function classShares({ classes, truth, foldOf, weights }: Scored): Float64Array {
  const all = weighCodes(truth, classes.length, weights);
  const inFold: number[][] = [];
  foldOf?.forEach(
    (fold, row) => ((inFold[fold] ??= classes.map(() => 0))[truth[row]] += weights?.[row] ?? 1),
  );
  const sharesOf = (counts: number[]): number[] => {
    const rows = sum(counts);
    return counts.map((count) => count / rows);
  };
  const overall = sharesOf(all);
  const byFold = inFold.map((own) => sharesOf(all.map((count, k) => Math.max(0, count - own[k]))));
  const probabilities = new Float64Array(truth.length * classes.length);
  for (let row = 0; row < truth.length; row++)
    probabilities.set(foldOf ? byFold[foldOf[row]] : overall, row * classes.length);
  return probabilities;
}

/** Guessing at its best, among the models or not: it names the commonest class, whatever their cut-off. */
export function guessFor(models: ScoredModel[], poll: () => void): ScoredModel {
  const listed = models.find(({ isGuess }) => isGuess);
  if (listed) return { ...listed, rule: LIKELIEST };
  const scored = { ...models[0].scored, probabilities: classShares(models[0].scored) };
  const ranking = rankScores(scored, poll);
  return {
    name: 'Guessing',
    yardstick: true,
    isGuess: true,
    precedence: 0,
    complexity: 0,
    scored,
    ranking,
    rule: LIKELIEST,
  };
}

/** A row of a class that its fit never saw has no loss here, since only the clipping would set it. */
function judgedLosses({ scored, ranking }: ScoredModel): Float64Array {
  return new Float64Array(scored.truth.length).map((_, row) =>
    ranking.unjudged.includes(scored.truth[row]) ? 0 : rowLogLoss(scored, row),
  );
}

/** How each model's log-loss stands to guessing's. */
export function againstGuess(
  models: ScoredModel[],
  guess: ScoredModel,
  { units, strictness }: { units: Units; strictness: Strictness },
  poll: () => void,
): Rank['againstGuess'][] {
  const guessed = judgedLosses(guess);
  const guessLoss = weightedMean(guessed, units.weights);
  return models.map((model) => {
    poll();
    if (model.isGuess) return null;
    const losses = judgedLosses(model);
    const loss = weightedMean(losses, units.weights);
    if (gapMatters(guessLoss, loss, guessLoss)) return 'worse';
    const gap = meanInterval(
      losses.map((own, row) => guessed[row] - own),
      units,
      strictness,
    );
    return isClear(gap, loss, guessLoss, guessLoss) ? 'better' : 'tied';
  });
}
