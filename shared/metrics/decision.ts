import type { DecisionRule } from '../core/work/task';
import type { Scored } from './scored';

/** A row for each true class and a column for each predicted one; with a threshold, a last for the undecided. */
export type Confusion = number[][];

/** Every row goes to its likeliest class. */
export const LIKELIEST: DecisionRule = { cutoff: 0.5, threshold: null };

/** A rule whose cut-off is the final fit's, which is the one shown and the one for new rows. */
export interface Decision extends DecisionRule {
  /** Where each fold chose a cut-off of its own: those, for rows that say which fold scored them. */
  foldCutoffs?: number[];
}

type Predictions = Omit<Scored, 'truth' | 'groups'>;

/** Each row's predicted class; `classes.length` stands for undecided. The first class wins a tie. */
export function decide(
  { classes, positive, probabilities, foldOf }: Predictions,
  rule: Decision,
): Int32Array {
  const width = classes.length;
  const predicted = new Int32Array(probabilities.length / width);
  for (let row = 0; row < predicted.length; row++) {
    const start = row * width;
    const cutoff = foldOf && rule.foldCutoffs ? rule.foldCutoffs[foldOf[row]] : rule.cutoff;
    let best = 0;
    for (let k = 1; k < width; k++) if (probabilities[start + k] > probabilities[start + best]) best = k;
    if (rule.threshold !== null && probabilities[start + best] <= rule.threshold) predicted[row] = width;
    else if (width === 2) predicted[row] = probabilities[start + positive] > cutoff ? positive : 1 - positive;
    else predicted[row] = best;
  }
  return predicted;
}

export function confusionOf(scored: Omit<Scored, 'groups'>, rule: Decision): Confusion {
  const columns = scored.classes.length + (rule.threshold === null ? 0 : 1);
  const counts = scored.classes.map(() => new Array<number>(columns).fill(0));
  const predicted = decide(scored, rule);
  for (let row = 0; row < predicted.length; row++)
    counts[scored.truth[row]][predicted[row]] += scored.weights?.[row] ?? 1;
  return counts;
}
