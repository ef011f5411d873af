import type { DecisionRule } from '../task/task';
import type { Scored } from './scored';

/** A row for each true class and a column for each predicted one; with a threshold, a last for the undecided. */
export type Confusion = number[][];

/** Each row's predicted class; `classes.length` stands for undecided. The first class wins a tie. */
export function decide(
  { classes, positive, probabilities }: Omit<Scored, 'truth'>,
  rule: DecisionRule,
): Int32Array {
  const width = classes.length;
  const predicted = new Int32Array(probabilities.length / width);
  for (let row = 0; row < predicted.length; row++) {
    const start = row * width;
    let best = 0;
    for (let k = 1; k < width; k++) if (probabilities[start + k] > probabilities[start + best]) best = k;
    if (rule.threshold !== null && probabilities[start + best] <= rule.threshold) predicted[row] = width;
    else if (width === 2)
      predicted[row] = probabilities[start + positive] > rule.cutoff ? positive : 1 - positive;
    else predicted[row] = best;
  }
  return predicted;
}

export function confusionOf(scored: Scored, rule: DecisionRule): Confusion {
  const columns = scored.classes.length + (rule.threshold === null ? 0 : 1);
  const counts = scored.classes.map(() => new Array<number>(columns).fill(0));
  const predicted = decide(scored, rule);
  for (let row = 0; row < predicted.length; row++) counts[scored.truth[row]][predicted[row]]++;
  return counts;
}
