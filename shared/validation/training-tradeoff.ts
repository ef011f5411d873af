import { tradeoffOf, type Side, type Tradeoff } from '../metrics/tradeoff';
import type { Labels } from '../models/model';
import { drawPositions } from '../numerics/random/draw-positions';
import { createRandom } from '../numerics/random/random';
import { countCodes } from '../table/classes';

/** Of each class. A recall or a false-alarm rate from so many is within a point of that from all. */
const MOST_ROWS = 10_000;

/** The positions of the training rows that a cut-off is chosen from; null with more than two classes. */
export function tradeoffSample({ classes, labels }: Labels, seed: number): Int32Array | null {
  if (classes.length > 2) return null;
  const counts = countCodes(labels, 2);
  const quotas = counts.map((count) => Math.min(count, MOST_ROWS));
  return drawPositions(labels, counts, quotas, createRandom([seed]));
}

/** What each cut-off would do to the training rows, from the probabilities of their sample. */
export function trainingTradeoff(
  { labels, positive }: Labels,
  sample: Int32Array,
  probabilities: Float64Array,
): Tradeoff {
  const counts = countCodes(labels, 2);
  const sideOf = (label: number): Side => {
    const own = new Float64Array(Math.min(counts[label], MOST_ROWS));
    for (let at = 0, found = 0; found < own.length; at++) {
      own[found] = probabilities[2 * at + positive];
      found += +(labels[sample[at]] === label);
    }
    return { probabilities: own, weight: counts[label] / Math.max(1, own.length) };
  };
  return tradeoffOf(sideOf(positive), sideOf(1 - positive));
}
