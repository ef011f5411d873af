import { stringify as stableStringify } from 'safe-stable-stringify';
import { formatNumber, plural, quote } from '../core/format';
import { Problem } from '../core/problem';
import { MOST_SHIFT, type Recalibration } from '../core/work/recalibration';
import { renameInTerms } from '../core/work/term';
import type { Model } from '../core/work/work';
import { calibrate } from '../metrics/calibration';
import { rankScores } from '../metrics/ranking';
import type { Scored } from '../metrics/scored';
import type { Tradeoff } from '../metrics/tradeoff';
import { evenlySpread } from '../numerics/arrays/positions';
import { sharedFloat64 } from '../numerics/arrays/shared-arrays';
import { weighCodes } from '../numerics/statistics/weighted';
import type { Pipeline } from '../pipeline/pipeline';
import { shiftProbabilities } from '../pipeline/shifts';
import type { Table } from '../table/table';
import type { Dataset } from '../task/dataset';
import type { Result } from '../validation/result';
import type { LabelledRows } from './labelled-rows';
import { copiesAmong } from './shared-rows';

const MOST_STEPS = 500;
const TOLERANCE = 1e-10;
const MOST_MARKS = 100;

/**
 * The shifts with which each class's probabilities add up to its rows. They are the likeliest intercepts with the
 * slope held at 1, found by iterative scaling. Null where a class has no row, and so no finite shift.
 */
export function learnShifts(scored: Scored, poll: () => void): number[] | null {
  const { classes, positive, truth, probabilities, weights } = scored;
  const observed = weighCodes(truth, classes.length, weights);
  if (observed.includes(0)) return null;
  if (classes.length === 2) {
    const { intercept } = calibrate(scored, positive);
    return intercept === null ? null : classes.map((_, k) => (k === positive ? intercept : 0));
  }
  let shifts = classes.map(() => 0);
  for (let step = 0; step < MOST_STEPS; step++) {
    poll();
    const expected = classes.map(() => 0);
    shiftProbabilities(probabilities.slice(), shifts).forEach((chance, at) => {
      expected[at % classes.length] += chance * (weights?.[Math.floor(at / classes.length)] ?? 1);
    });
    const moves = observed.map((rows, k) => Math.log(rows / expected[k]));
    shifts = shifts.map((shift, k) => shift + moves[k] - moves[0]);
    if (moves.every((move) => Math.abs(move) < TOLERANCE)) break;
  }
  return shifts.every((shift) => Math.abs(shift) <= MOST_SHIFT) ? shifts : null;
}

/**
 * Tells the fit that shifts were learned for from any other. It survives saving, and renaming a column or a model.
 * `members` are those of a blend.
 */
export function fitSignature(table: Table, dataset: Dataset, model: Model, members: Model[]): string {
  const { classes, rows, features, missing, weights } = dataset;
  const placeOf = (name: string): string => String(table.columns.findIndex((column) => column.name === name));
  const [own, ...others] = [model, ...members].map((one) => {
    const { kind, settings, without = [], terms = [] } = renameInTerms(one, placeOf);
    return stableStringify([kind, settings, without.toSorted(), terms]);
  });
  const places = features.map(({ name }) => placeOf(name));
  return JSON.stringify([
    table.hash,
    rows.length,
    classes,
    places,
    missing,
    Boolean(weights),
    own,
    others.sort(),
  ]);
}

/** Throws where the fit is no longer the one that the shifts were learned for. */
export function checkRecalibration(
  { signature, shifts, file }: Recalibration,
  now: string,
  classes: string[],
): void {
  if (signature === now && shifts.length === classes.length) return;
  throw new Problem(
    'stale-recalibration',
    `This model was recalibrated on ${quote(file)} for another table, task or setting, or as a blend of other models. Undo that change, or delete the model and recalibrate again.`,
  );
}

export function marksOf({ overlap: { hashes } }: LabelledRows): number[] {
  return [...new Set(Array.from(evenlySpread(hashes.length, MOST_MARKS), (at) => hashes[at]))];
}

/** Whether these are rows that the shifts were learned from, in the same file or in another. */
export function hasSeen({ hash, marks }: Recalibration, { table, overlap }: LabelledRows): boolean {
  return hash === table.hash || copiesAmong(overlap.hashes, Float64Array.from(marks)).length > 0;
}

export function shiftScored(scored: Scored, shifts: number[]): Scored {
  const probabilities = sharedFloat64(scored.probabilities.length);
  probabilities.set(scored.probabilities);
  return { ...scored, probabilities: shiftProbabilities(probabilities, shifts) };
}

/** Where the odds are so many times higher, there are as many times fewer false alarms to each find. */
function shiftTradeoff(tradeoff: Tradeoff, factor: number): Tradeoff {
  const move = (chance: number): number => (chance * factor) / (chance * factor + 1 - chance);
  const { low, high, alarms } = tradeoff;
  return {
    ...tradeoff,
    low: low.map(move),
    high: high.map(move),
    alarms: alarms.map((count) => count / factor),
  };
}

export function describeRecalibration(
  { file, rows, shifts }: Recalibration,
  { classes, positive }: Pipeline,
): string {
  const change =
    classes.length === 2
      ? `the odds of ${quote(classes[positive])} are multiplied by ${formatNumber(Math.exp(shifts[positive] - shifts[1 - positive]))}`
      : 'each class’s probability is scaled to its share there';
  return `Recalibrated on ${plural(rows, 'row')} of ${quote(file)}: ${change}.`;
}

/** The same fits with their probabilities shifted, and scored on the table's own held-out rows as before. */
export function recalibrate(result: Result, recalibration: Recalibration): Result {
  const { shifts } = recalibration;
  const scored = shiftScored(result.scored, shifts);
  const factor = Math.exp(shifts[scored.positive] - shifts[1 - scored.positive]);
  const message = `${describeRecalibration(recalibration, result.fit)} Its held-out scores are of the training table, which that no longer suits. Any coefficients or rules are those from before.`;
  return {
    ...result,
    fit: { ...result.fit, shifts },
    folds: result.folds.map((fit) => ({ ...fit, shifts })),
    scored,
    ranking: rankScores(scored, () => {}),
    tradeoffs: result.tradeoffs.map((tradeoff) => shiftTradeoff(tradeoff, factor)),
    warnings: [{ code: 'recalibrated', message }, ...result.warnings],
  };
}
