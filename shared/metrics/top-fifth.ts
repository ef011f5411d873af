import { bisectLeft } from 'd3-array';
import type { Metrics } from './metrics';
import type { Ranking } from './ranking';

const FIFTH = 0.2;

/** The share of class `k` that lies in the fifth of the rows rated likeliest to be of it. Read off the ROC curve. */
export function foundInTopFifth({ curves }: Ranking, { classes, rows }: Metrics, k: number): number | null {
  const { x: alarms, y: found } = curves[k].roc;
  if (found.length === 0) return null;
  const share = classes[k].rows / rows;
  const taken = found.map((recall, at) => share * recall + (1 - share) * alarms[at]);
  const at = bisectLeft(taken, FIFTH);
  return (
    found[at - 1] + ((found[at] - found[at - 1]) * (FIFTH - taken[at - 1])) / (taken[at] - taken[at - 1])
  );
}
