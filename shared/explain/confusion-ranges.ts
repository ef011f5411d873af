import { centralRange } from '../mcmc/check';
import { confusionOf, type Decision } from '../metrics/decision';
import { eachDraw, isSampled, predictEach, type Pipeline } from '../pipeline/pipeline';
import type { Dataset } from '../task/dataset';
import { allScoredPositions, splitsOf } from '../task/folds';
import { scoredRowsOf } from '../validation/fit-split';
import { rowWork } from './row-work';

/** For each cell of the confusion matrix, the central 95% of its count over the posterior draws. */
export type ConfusionRanges = [low: number, high: number][][];

const MOST_DRAWS = 200;
const FEWEST_DRAWS = 40;
/** In multiplications; about two seconds' work. */
const BUDGET = 2e9;

/**
 * Classifies the scored rows under one draw at a time, so that no draws-by-rows matrix is kept. Null for a model
 * without draws, and where even the fewest draws would take too long.
 */
export function confusionRanges(
  dataset: Dataset,
  fits: Pipeline[],
  rule: Decision,
  poll: () => void,
): ConfusionRanges | null {
  const { classes, positive, size, foldOf, validation } = dataset;
  if (!isSampled(fits[0])) return null;
  const work = allScoredPositions(foldOf, validation).length * rowWork({ ...size, sampled: true });
  const draws = Math.min(MOST_DRAWS, Math.floor(BUDGET / work));
  if (draws < FEWEST_DRAWS) return null;
  const columns = classes.length + (rule.threshold === null ? 0 : 1);
  const counts = classes.map(() => Array.from({ length: columns }, () => new Float64Array(draws)));
  const splits = splitsOf(validation).filter(({ scores }) => scores);
  fits.forEach((fit, fold) => {
    const rows = scoredRowsOf(dataset, splits[fold]);
    const own = { ...rule, cutoff: rule.foldCutoffs?.[fold] ?? rule.cutoff };
    predictEach(eachDraw(fit, draws), rows, poll, (probabilities, draw) =>
      confusionOf({ classes, positive, truth: rows.truth, probabilities }, own).forEach((row, k) =>
        row.forEach((count, predicted) => (counts[k][predicted][draw] += count)),
      ),
    );
  });
  return counts.map((row) =>
    row.map((cell) => centralRange(cell)).map(([low, high]) => [Math.floor(low), Math.ceil(high)]),
  );
}
