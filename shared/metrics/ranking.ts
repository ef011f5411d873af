import type { Curve } from '../core/curve';
import { calibrate, type Calibration } from './calibration';
import { meanScore, ratio } from './ratios';
import type { Scored } from './scored';
import { sortSide, type SortedSide } from './sorted-side';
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
  /** With two classes. */
  calibration?: Calibration;
}

export const SMALLEST_PROBABILITY = 1e-15;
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

/** The probabilities of class `k`, for its own rows and for the rest. */
function sortedSides(
  { classes, truth, probabilities, weights }: Scored,
  k: number,
): [SortedSide, SortedSide] {
  const both = new Float64Array(truth.length);
  const placed = weights && new Float64Array(truth.length);
  let [own, rest] = [0, truth.length];
  for (let row = 0; row < truth.length; row++) {
    const place = truth[row] === k ? own++ : --rest;
    both[place] = probabilities[row * classes.length + k];
    if (placed) placed[place] = weights[row];
  }
  return [
    sortSide(both.subarray(0, own), placed?.subarray(0, own)),
    sortSide(both.subarray(own), placed?.subarray(own)),
  ];
}

function calibrationOf(own: SortedSide, rest: SortedSide): Curve {
  const bins = Array.from({ length: CALIBRATION_BINS }, () => ({ rows: 0, weight: 0, own: 0, sum: 0 }));
  for (const side of [own, rest]) {
    for (let at = 0; at < side.values.length; at++) {
      const [probability, weight] = [side.values[at], side.weightOf(at + 1) - side.weightOf(at)];
      const bin = bins[Math.min(CALIBRATION_BINS - 1, Math.floor(probability * CALIBRATION_BINS))];
      bin.rows++;
      bin.weight += weight;
      bin.sum += weight * probability;
      if (side === own) bin.own += weight;
    }
  }
  // The share in a bin of a few rows is noise, so such a bin joins its neighbour.
  const filled: typeof bins = [];
  let rowsLeft = own.values.length + rest.values.length;
  for (const bin of bins.filter(({ rows }) => rows > 0)) {
    const last = filled.at(-1);
    const tooFewLeft = rowsLeft < FEWEST_IN_BIN;
    rowsLeft -= bin.rows;
    if (last && (last.rows < FEWEST_IN_BIN || tooFewLeft)) {
      for (const key of ['rows', 'weight', 'own', 'sum'] as const) last[key] += bin[key];
    } else {
      filled.push(bin);
    }
  }
  return { x: filled.map((bin) => bin.sum / bin.weight), y: filled.map((bin) => bin.own / bin.weight) };
}

/** Lowers the cut-off past each distinct probability. A tie counts half towards the area. */
function curvesOf(scored: Scored, k: number, isJudged: boolean): ClassCurves {
  const [owns, rests] = sortedSides(scored, k);
  const [own, rest] = [owns.values, rests.values];
  const calibration = calibrationOf(owns, rests);
  if (!isJudged || own.length === 0 || rest.length === 0) {
    return { auc: null, roc: { x: [], y: [] }, precisionRecall: { x: [], y: [] }, calibration };
  }
  const roc: Curve = { x: [0], y: [0] };
  const precisionRecall: Curve = { x: [], y: [] };
  let [ownLeft, restLeft, area, drawnTo] = [own.length, rest.length, 0, -Infinity];
  while (ownLeft + restLeft > 0) {
    const cutoff = Math.max(ownLeft > 0 ? own[ownLeft - 1] : -1, restLeft > 0 ? rest[restLeft - 1] : -1);
    const [ownBefore, restBefore] = [owns.weightOf(ownLeft), rests.weightOf(restLeft)];
    while (ownLeft > 0 && own[ownLeft - 1] === cutoff) ownLeft--;
    while (restLeft > 0 && rest[restLeft - 1] === cutoff) restLeft--;
    const [ownAfter, restAfter] = [owns.weightOf(ownLeft), rests.weightOf(restLeft)];
    area += (restBefore - restAfter) * (owns.total - (ownBefore + ownAfter) / 2);

    const [found, alarms] = [owns.total - ownAfter, rests.total - restAfter];
    const travelled = found / owns.total + alarms / rests.total;
    if (travelled - drawnTo < CURVE_STEP && ownLeft + restLeft > 0) continue;
    drawnTo = travelled;
    roc.x.push(alarms / rests.total);
    roc.y.push(found / owns.total);
    precisionRecall.x.push(found / owns.total);
    precisionRecall.y.push(found / (found + alarms));
  }
  // No cut-off has a recall of 0 and a precision, so the first precision is carried back to it.
  precisionRecall.x.unshift(0);
  precisionRecall.y.unshift(precisionRecall.y[0]);
  return { auc: ratio(area, owns.total * rests.total), roc, precisionRecall, calibration };
}

export function overallAuc(curves: ClassCurves[], positive: number): number | null {
  return curves.length === 2 ? curves[positive].auc : meanScore(curves.map(({ auc }) => auc));
}

export function rankScores(scored: Scored, poll: () => void): Ranking {
  const rows = scored.truth.length;
  let [logLoss, brier] = [0, 0];
  for (let row = 0; row < rows; row++) {
    const weight = scored.weights?.[row] ?? 1;
    logLoss += weight * rowLogLoss(scored, row);
    brier += weight * rowBrier(scored, row);
  }
  const unjudged = unjudgedClasses(scored);
  const curves = scored.classes.map((_, k) => {
    poll();
    // Of two classes, either one's curve is the other's too.
    return curvesOf(scored, k, scored.classes.length === 2 ? unjudged.length === 0 : !unjudged.includes(k));
  });
  return {
    logLoss: logLoss / rows,
    brier: brier / rows,
    curves,
    unjudged,
    ...(scored.classes.length === 2 && { calibration: calibrate(scored, scored.positive) }),
  };
}
