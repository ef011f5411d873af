import { sum } from 'd3-array';
import { meanScore, ratio } from './ratios';

/** The margins and the diagonal of a confusion matrix. Rows may be weighted. */
export interface ClassTotals {
  actual: number[];
  /** May end with the undecided. */
  predicted: number[];
  found: number[];
}

/** Weighted sums leave rounding errors where one class is always predicted. */
const ROUNDING = 1e-14;

/** Over the classes that have rows and can be judged. Undefined where leaving some out leaves only one. */
export function meanOverClasses(scores: (number | null)[], unjudged: number[]): number | null {
  const judged = scores.filter((score, k) => score !== null && !unjudged.includes(k));
  return unjudged.length > 0 && judged.length < 2 ? null : meanScore(judged);
}

/** The mean recall. */
export function balancedAccuracy({ actual, found }: ClassTotals, unjudged: number[]): number | null {
  return meanOverClasses(
    actual.map((rows, k) => ratio(found[k], rows)),
    unjudged,
  );
}

/** Cohen's kappa and Matthews' correlation: agreement beyond chance, on two scales. */
export function agreement({ actual, predicted, found }: ClassTotals): Record<'kappa' | 'mcc', number | null> {
  const rows = sum(actual);
  const byChance = sum(actual, (count, k) => count * predicted[k]);
  const beyondChance = sum(found) * rows - byChance;
  const spread = (totals: number[]): number => rows ** 2 - sum(totals, (total) => total ** 2);
  const spreads = spread(actual) * spread(predicted);
  return {
    kappa: ratio(beyondChance, rows ** 2 - byChance),
    mcc: spreads < ROUNDING * rows ** 4 ? null : beyondChance / Math.sqrt(spreads),
  };
}
