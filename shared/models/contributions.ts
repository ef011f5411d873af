import type { Rows } from '../preprocess/rows';

/** Some rows' scores, whose softmax is their probabilities, each split into a base and a part for every feature. */
export interface ScoreContributions {
  /** For each class. */
  base: number[];
  /** The classes whose scores move. Any other stays at its base. */
  classes: number[];
  /** Row after row, and for each of those classes, a value for each of the fit's codings. */
  values: Float64Array;
  /** The scores are only near the model's own. */
  approximate?: true;
}

/** The rows have the columns of the fit's codings, in their order. */
export type ScoreExplainer = (rows: Rows) => ScoreContributions;

/** The least probability that has a logarithm here. A class with no training row gets it. */
const LEAST_CHANCE = 1e-300;

export function logChance(chance: number): number {
  return Math.log(Math.max(chance, LEAST_CHANCE));
}
