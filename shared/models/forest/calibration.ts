import { lbfgs } from '../../numerics/optimize/lbfgs';
import { positionAt } from '../../numerics/optimize/line-search';
import type { Objective } from '../../numerics/optimize/objective';

/**
 * A class's probability is in proportion to (vote / share) ^ slope × share ^ sharePower. Where both are 1 that is
 * its vote; a slope above 1 sharpens the votes, and one of 0 ignores them. The slope is an inverse temperature.
 */
export interface Calibration {
  slope: number;
  sharePower: number;
}

/** Rows whose classes are known, each standing for `weights[label]` rows. */
export interface Judged {
  labels: Int32Array;
  weights: number[];
}

export const UNCALIBRATED: Calibration = { slope: 1, sharePower: 1 };
const GUESSING: Calibration = { slope: 0, sharePower: 1 };

/** Of a normal prior around 1, which keeps both numbers finite where the votes separate the classes. */
const PRIOR_VARIANCE = 4;
const TOLERANCE = 0.01;
const MOST_ITERATIONS = 30;

/** Turns votes into probabilities, in place. */
export function calibrate(votes: Float64Array, shares: number[], { slope, sharePower }: Calibration): void {
  const offsets = shares.map((share) => (sharePower - slope) * Math.log(share));
  for (let start = 0; start < votes.length; start += shares.length) {
    let total = 0;
    for (let k = 0; k < shares.length; k++)
      total += votes[start + k] = Math.exp(slope * Math.log(votes[start + k]) + offsets[k]);
    for (let k = 0; k < shares.length; k++) votes[start + k] /= total;
  }
}

/** Of [slope, sharePower]: the rows' log-likelihood, plus the log of the prior. */
function logPosterior(votes: Float64Array, shares: number[], { labels, weights }: Judged): Objective {
  const width = shares.length;
  const logShares = shares.map(Math.log);
  const lifts = new Float64Array(votes.length);
  for (let at = 0; at < votes.length; at++) lifts[at] = Math.log(votes[at]) - logShares[at % width];
  return ([slope, sharePower], gradient) => {
    let value = -((slope - 1) ** 2 + (sharePower - 1) ** 2) / (2 * PRIOR_VARIANCE);
    gradient.set([(1 - slope) / PRIOR_VARIANCE, (1 - sharePower) / PRIOR_VARIANCE]);
    for (let row = 0; row < labels.length; row++) {
      const label = labels[row];
      const ownLift = lifts[row * width + label];
      let total = 0;
      let liftGaps = 0;
      let shareGaps = 0;
      for (let k = 0; k < width; k++) {
        const liftGap = lifts[row * width + k] - ownLift;
        const shareGap = logShares[k] - logShares[label];
        const odds = k === label ? 1 : Math.exp(slope * liftGap + sharePower * shareGap);
        total += odds;
        liftGaps += odds * liftGap;
        shareGaps += odds * shareGap;
      }
      value -= weights[label] * Math.log(total);
      gradient[0] -= (weights[label] * liftGaps) / total;
      gradient[1] -= (weights[label] * shareGaps) / total;
    }
    return value;
  };
}

/** The most probable calibration, or with no `start` the votes as they are, and its log-loss with the prior's penalty. */
export function fitCalibration(
  votes: Float64Array,
  shares: number[],
  judged: Judged,
  start: Calibration | null,
): { calibration: Calibration; loss: number } {
  const objective = logPosterior(votes, shares, judged);
  const rows = judged.labels.length;
  const positionOf = ({ slope, sharePower }: Calibration) =>
    positionAt(objective, Float64Array.of(slope, sharePower));
  if (!start) return { calibration: UNCALIBRATED, loss: -positionOf(UNCALIBRATED).value / rows };
  const perRow = (gradient: Float64Array): Float64Array => gradient.map((part) => part / rows);
  const { point, value } = lbfgs(objective, positionOf(start), perRow, TOLERANCE, MOST_ITERATIONS).position;
  // Votes that point away from the truth do so by chance, and are not to be turned round.
  if (point[0] <= 0) return { calibration: GUESSING, loss: -positionOf(GUESSING).value / rows };
  return { calibration: { slope: point[0], sharePower: point[1] }, loss: -value / rows };
}
