import type { Curve } from '../core/curve';
import { meanScore, ratio } from './ratios';
import type { Scored } from './scored';
import { unjudgedClasses } from './unjudged';

/** One class against the rest. */
export interface ClassCurves {
  auc: number | null;
  /** True-positive rate against false-positive rate; empty where the rows hold one side only. */
  roc: Curve;
  /** Precision against recall. */
  precisionRecall: Curve;
  /** Observed share against mean probability, in up to ten bins. */
  calibration: Curve;
}

/** The scores and curves that come from probabilities, whatever the cut-off. */
export interface Ranking {
  logLoss: number;
  brier: number;

  curves: ClassCurves[];
  /** The classes that no average over classes counts, since the fit that scored them never saw them. */
  unjudged: number[];
}

const SMALLEST_PROBABILITY = 1e-15;
/** A curve keeps a point once it has moved this far, which bounds it at about 400 points. */
const CURVE_STEP = 1 / 200;
const CALIBRATION_BINS = 10;
const FEWEST_IN_BIN = 10;

export function rowLogLoss({ classes, truth, probabilities }: Scored, row: number): number {
  return -Math.log(Math.max(probabilities[row * classes.length + truth[row]], SMALLEST_PROBABILITY));
}

/** Summed over the classes; of two classes, the usual half of that. */
export function rowBrier({ classes, truth, probabilities }: Scored, row: number): number {
  let sum = 0;
  for (let k = 0; k < classes.length; k++)
    sum += (probabilities[row * classes.length + k] - Number(truth[row] === k)) ** 2;
  return classes.length === 2 ? sum / 2 : sum;
}

/** The probabilities of class `k` in rising order, for its own rows and for the rest. */
function sortedSides({ classes, truth, probabilities }: Scored, k: number): [Float64Array, Float64Array] {
  const both = new Float64Array(truth.length);
  let [own, rest] = [0, truth.length];
  for (let row = 0; row < truth.length; row++)
    both[truth[row] === k ? own++ : --rest] = probabilities[row * classes.length + k];
  return [both.subarray(0, own).sort(), both.subarray(own).sort()];
}

function calibrationOf(own: Float64Array, rest: Float64Array): Curve {
  const bins = Array.from({ length: CALIBRATION_BINS }, () => ({ rows: 0, own: 0, sum: 0 }));
  for (const side of [own, rest]) {
    for (const probability of side) {
      const bin = bins[Math.min(CALIBRATION_BINS - 1, Math.floor(probability * CALIBRATION_BINS))];
      bin.rows++;
      bin.sum += probability;
      if (side === own) bin.own++;
    }
  }
  // The share in a bin of a few rows is noise, so such a bin joins its neighbour.
  const filled: typeof bins = [];
  let rowsLeft = own.length + rest.length;
  for (const bin of bins.filter(({ rows }) => rows > 0)) {
    const last = filled.at(-1);
    const tooFewLeft = rowsLeft < FEWEST_IN_BIN;
    rowsLeft -= bin.rows;
    if (last && (last.rows < FEWEST_IN_BIN || tooFewLeft)) {
      Object.assign(last, { rows: last.rows + bin.rows, own: last.own + bin.own, sum: last.sum + bin.sum });
    } else {
      filled.push(bin);
    }
  }
  return { x: filled.map((bin) => bin.sum / bin.rows), y: filled.map((bin) => bin.own / bin.rows) };
}

/** Lowers the cut-off past each distinct probability. A tie counts half towards the area. */
function curvesOf(scored: Scored, k: number, isJudged: boolean): ClassCurves {
  const [own, rest] = sortedSides(scored, k);
  const calibration = calibrationOf(own, rest);
  if (!isJudged || own.length === 0 || rest.length === 0) {
    return { auc: null, roc: { x: [], y: [] }, precisionRecall: { x: [], y: [] }, calibration };
  }
  const roc: Curve = { x: [0], y: [0] };
  const precisionRecall: Curve = { x: [], y: [] };
  let [ownLeft, restLeft, area, drawnTo] = [own.length, rest.length, 0, -Infinity];
  while (ownLeft + restLeft > 0) {
    const cutoff = Math.max(ownLeft > 0 ? own[ownLeft - 1] : -1, restLeft > 0 ? rest[restLeft - 1] : -1);
    const [ownBefore, restBefore] = [ownLeft, restLeft];
    while (ownLeft > 0 && own[ownLeft - 1] === cutoff) ownLeft--;
    while (restLeft > 0 && rest[restLeft - 1] === cutoff) restLeft--;
    area += (restBefore - restLeft) * (own.length - (ownBefore + ownLeft) / 2);
    const [found, alarms] = [own.length - ownLeft, rest.length - restLeft];
    const travelled = found / own.length + alarms / rest.length;
    if (travelled - drawnTo < CURVE_STEP && ownLeft + restLeft > 0) continue;
    drawnTo = travelled;
    roc.x.push(alarms / rest.length);
    roc.y.push(found / own.length);
    precisionRecall.x.push(found / own.length);
    precisionRecall.y.push(found / (found + alarms));
  }
  // No cut-off has a recall of 0 and a precision, so the first precision is carried back to it.
  precisionRecall.x.unshift(0);
  precisionRecall.y.unshift(precisionRecall.y[0]);
  return { auc: ratio(area, own.length * rest.length), roc, precisionRecall, calibration };
}

export function overallAuc(curves: ClassCurves[], positive: number): number | null {
  return curves.length === 2 ? curves[positive].auc : meanScore(curves.map(({ auc }) => auc));
}

export function rankScores(scored: Scored, poll: () => void): Ranking {
  const rows = scored.truth.length;
  let [logLoss, brier] = [0, 0];
  for (let row = 0; row < rows; row++) {
    logLoss += rowLogLoss(scored, row);
    brier += rowBrier(scored, row);
  }
  const unjudged = unjudgedClasses(scored);
  const curves = scored.classes.map((_, k) => {
    poll();
    // Of two classes, either one's curve is the other's too.
    return curvesOf(scored, k, scored.classes.length === 2 ? unjudged.length === 0 : !unjudged.includes(k));
  });
  return { logLoss: logLoss / rows, brier: brier / rows, curves, unjudged };
}
