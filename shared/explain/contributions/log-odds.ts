import { sum } from 'd3-array';
import { logChance, type ScoreContributions } from '../../models/contributions';
import { addScaled } from '../../numerics/algebra/vectors';
import { chanceOf, chanceSecant, expSecant } from '../../numerics/scalars/secants';
import type { Rows } from '../../preprocess/rows';
import type { Column } from '../../table/table';

/** For each row, a base and a value for each feature, which sum to the log-odds of the class that is explained. */
export interface Contributions {
  base: Float64Array;
  /** Row after row. */
  values: Float64Array;
}

/** `explained` has a class for each row. */
export type Explainer = (rows: Rows<Column>, explained: Int32Array) => Contributions;

export function zeroContributions(rows: number, features: number): Contributions {
  return { base: new Float64Array(rows), values: new Float64Array(rows * features) };
}

export function valuesOfRow({ base, values }: Contributions, row: number): Float64Array {
  const features = values.length / base.length;
  return values.subarray(row * features, (row + 1) * features);
}

/** The other classes are summed, since 1 − p loses its digits near 1. */
export function logOddsAt(probabilities: Float64Array, classes: number, row: number, own: number): number {
  let others = 0;
  for (let k = 0; k < classes; k++) if (k !== own) others += probabilities[row * classes + k];
  return logChance(probabilities[row * classes + own]) - logChance(others);
}

/** log Σ exp(score), over all classes but one. */
function rivalScore(scores: number[], own: number): number {
  const rivals = scores.filter((_, k) => k !== own);
  const highest = Math.max(...rivals);
  return highest + Math.log(sum(rivals, (score) => Math.exp(score - highest)));
}

/**
 * A class's log-odds are its score less log Σ exp of its rivals'. The change in that is exactly a weighted mean of
 * the changes in the rivals' scores, each weighted by the logarithmic mean of its share among them before and after
 * (Sato, 1976; Vartia, 1976). With two classes there is one rival, and Shapley values stay Shapley values.
 */
export function toLogOdds(
  { base, classes, values }: ScoreContributions,
  explained: Int32Array,
): Contributions {
  const features = values.length / explained.length / classes.length;
  const found = zeroContributions(explained.length, features);
  explained.forEach((own, row) => {
    const parts = classes.map((_, vector) => {
      const first = (row * classes.length + vector) * features;
      return values.subarray(first, first + features);
    });
    const scores = [...base];
    classes.forEach((k, vector) => (scores[k] += sum(parts[vector])));
    const [before, after] = [rivalScore(base, own), rivalScore(scores, own)];
    const weights = scores.map((score, k) => (k === own ? 0 : expSecant(base[k] - before, score - after)));
    const [total, into] = [sum(weights), valuesOfRow(found, row)];
    classes.forEach((k, vector) => addScaled(into, k === own ? 1 : -weights[k] / total, parts[vector]));
    found.base[row] = base[own] - before;
  });
  return found;
}

/** Shares what each row's sum lacks of the model's own log-odds among its values, in proportion to their sizes. */
export function matchLogOdds(found: Contributions, probabilities: Float64Array, explained: Int32Array): void {
  const classes = probabilities.length / explained.length;
  explained.forEach((own, row) => {
    const values = valuesOfRow(found, row);
    const rest = logOddsAt(probabilities, classes, row, own) - found.base[row] - sum(values);
    const size = sum(values, Math.abs);
    if (size === 0) found.base[row] += rest;
    else values.set(values.map((value) => value + (rest * Math.abs(value)) / size));
  });
}

/** Of a weighted mean of probabilities: each member's values go to that scale along their chord, and the mean back. */
export function blendContributions(members: Contributions[], weights: number[]): Contributions {
  const rows = members[0].base.length;
  const found = zeroContributions(rows, members[0].values.length / rows);
  const blended = (logOdds: number[]): number =>
    logChance(sum(logOdds, (own, m) => weights[m] * chanceOf(own))) -
    logChance(sum(logOdds, (own, m) => weights[m] * chanceOf(-own)));
  for (let row = 0; row < rows; row++) {
    const starts = members.map(({ base }) => base[row]);
    const ends = members.map((member, m) => starts[m] + sum(valuesOfRow(member, row)));
    found.base[row] = blended(starts);
    const slope = chanceSecant(found.base[row], blended(ends));
    members.forEach((member, m) => {
      const factor = (weights[m] * chanceSecant(starts[m], ends[m])) / slope;
      addScaled(valuesOfRow(found, row), factor, valuesOfRow(member, row));
    });
  }
  return found;
}
