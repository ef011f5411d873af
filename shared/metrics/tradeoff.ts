import { effectiveCount } from '../numerics/statistics/weighted';
import { sortSide } from './sorted-side';

/**
 * What lowering the cut-off does to the rows that it is chosen from. Any cut-off from `low[i]` up to, but short of,
 * `high[i]` finds `found[i]` positive rows and raises `alarms[i]` false alarms. The first entry flags no row.
 */
export interface Tradeoff {
  positives: number;
  low: Float64Array;
  high: Float64Array;
  found: Float64Array;
  alarms: Float64Array;
  /** No row's probability came from a fit that saw it. An earlier version's results chose from fitted rows. */
  heldOut?: true;
}

/** The positive class's probabilities for some rows of one class, each standing for `weight` rows. */
export interface Side {
  probabilities: Float64Array;
  weight: number;
  /** Survey weights, which multiply that. */
  weights?: Float64Array;
}

/** Up to this many positive rows, no cut-off worth choosing is left out. */
const MOST_ENTRIES = 1000;

/** Only a cut-off just below a positive row can be best: going lower adds nothing but false alarms. */
export function tradeoffOf(positive: Side, negative: Side): Tradeoff {
  const [owns, rests] = [positive, negative].map(({ probabilities, weights }) =>
    sortSide(probabilities.slice(), weights),
  );
  const [own, rest] = [owns.values, rests.values];
  // The margin for a wanted recall is one positive row, so weights are scaled until those count as what they are worth.
  const scale = positive.weights && owns.total > 0 ? effectiveCount(positive.weights) / owns.total : 1;
  let [ownLeft, restLeft] = [own.length, rest.length];
  const highestOwn = (): number => (ownLeft > 0 ? own[ownLeft - 1] : 0);
  const entryBelow = (high: number) => ({
    low: Math.max(highestOwn(), restLeft > 0 ? rest[restLeft - 1] : 0),
    high,
    found: (owns.total - owns.weightOf(ownLeft)) * positive.weight * scale,
    alarms: (rests.total - rests.weightOf(restLeft)) * negative.weight * scale,
  });
  const entries = [entryBelow(1)];
  let leftAtLast = ownLeft;
  // No cut-off finds a row whose probability is 0.
  while (highestOwn() > 0) {
    const level = highestOwn();
    while (highestOwn() === level) ownLeft--;
    while (restLeft > 0 && rest[restLeft - 1] >= level) restLeft--;
    if (owns.weightOf(leftAtLast) - owns.weightOf(ownLeft) < owns.total / MOST_ENTRIES && highestOwn() > 0)
      continue;
    entries.push(entryBelow(level));
    leftAtLast = ownLeft;
  }
  return {
    positives: owns.total * positive.weight * scale,
    low: Float64Array.from(entries, ({ low }) => low),
    high: Float64Array.from(entries, ({ high }) => high),
    found: Float64Array.from(entries, ({ found }) => found),
    alarms: Float64Array.from(entries, ({ alarms }) => alarms),
  };
}
