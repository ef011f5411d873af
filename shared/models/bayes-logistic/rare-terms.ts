/**
 * A term that few rows have is many standard deviations from zero in them. Where those rows are separable, its weight's
 * posterior is the prior cut off by a steep wall, and NUTS would need tiny steps for all the weights to follow it.
 * Such weights are drawn one at a time by slice sampling instead, which reads only their own rows.
 */

import { range, sort, sum } from 'd3-array';
import { sliceStep } from '../../mcmc/slice';
import type { Random } from '../../numerics/random/random';
import { clamp } from '../../numerics/scalars/clamp';
import { decay } from '../../numerics/scalars/decay';
import { cellIndex, type DesignMatrix } from '../../wasm/matrix/design-matrix';
import { weightCount, type LabelledRows } from '../../wasm/passes/linear-scores';
import { contrastsFor } from './contrasts';
import { RowScores } from './row-scores';

/** Of the rows, for all rare terms together. The rest hold the intercept in place, so that it mixes without them. */
const MOST_SHARE = 1 / 4;
/** A term's rows are separable where, at the mode, all of them together are more probable than this. */
const SEPARABLE = 0.5;
/** In the prior's standard deviations. */
const SLICE_WIDTH = 2;

/** Terms that share rows hold each other back, so they get more sweeps where those cost little beside a trajectory. */
const MOST_SWEEPS = 3;
/** A sweep is cheap where the matrix has this many cells for each row that it reads. */
const CELLS_A_ROW = 80;

export interface RareTerm {
  column: number;
  /** The value in most rows. */
  usual: number;
  /** The other rows, and how far each one's value is from that. */
  rows: number[];
  distances: number[];
}

function asRareTerm({ rows, columns, values }: DesignMatrix, column: number): RareTerm | null {
  // Boyer and Moore's vote finds the value of the majority, if there is one.
  let usual = 0;
  for (let row = 0, lead = 0; row < rows; row++) {
    const value = values[cellIndex(columns, row, column)];
    if (lead === 0) usual = value;
    lead += value === usual ? 1 : -1;
  }
  const term: RareTerm = { column, usual, rows: [], distances: [] };
  for (let row = 0; row < rows; row++) {
    const distance = values[cellIndex(columns, row, column)] - usual;
    if (distance === 0) continue;
    if (term.rows.push(row) > MOST_SHARE * rows) return null;
    term.distances.push(distance);
  }
  return term;
}

/** The rarest terms whose rows are separable at `mode`, which is of the contrasts. */
export function findRareTerms(rows: LabelledRows, mode: Float64Array, poll: () => void): RareTerm[] {
  const weights = new Float64Array(weightCount(rows));
  contrastsFor(rows).toWeights(mode, weights);
  const scorer = new RowScores(rows, weights);
  const one = new Float64Array(1);
  const isSeparable = (term: RareTerm): boolean => {
    let logLikelihood = 0;
    return term.rows.every((row) => {
      poll();
      scorer.logLikelihoods(row, one);
      return (logLikelihood += one[0]) > Math.log(SEPARABLE);
    });
  };
  const separable: RareTerm[] = [];
  for (let column = 0; column < rows.matrix.columns; column++) {
    poll();
    const term = asRareTerm(rows.matrix, column);
    if (term && isSeparable(term)) separable.push(term);
  }
  let taken = 0;
  return sort(separable, (term) => term.rows.length).filter(
    (term) => (taken += term.rows.length) <= MOST_SHARE * rows.matrix.rows,
  );
}

/** The log-odds of one outcome against all the others together. */
function logOdds(scores: Float64Array, from: number, outcomes: number, outcome: number): number {
  let highest = -Infinity;
  for (let k = 0; k < outcomes; k++)
    if (k !== outcome && scores[from + k] > highest) highest = scores[from + k];
  let others = 0;
  for (let k = 0; k < outcomes; k++) if (k !== outcome) others += decay(highest - scores[from + k]);
  return scores[from + outcome] - highest - Math.log(others);
}

/**
 * Gives a function that redraws the rare terms' weights in a point of contrasts. A move adds t to one outcome's weight
 * and takes t × `usual` from its intercept, so that no other row's probabilities change.
 */
export function createRareSweep(
  rows: LabelledRows,
  terms: RareTerm[],
  precisions: Float64Array,
  { random, poll }: { random: Random; poll: () => void },
): (point: Float64Array) => void {
  const { matrix, labels, outcomes, vectors } = rows;
  const width = matrix.columns + 1;
  const { toWeights, fromWeights } = contrastsFor(rows);
  const weights = new Float64Array(weightCount(rows));
  const scorer = new RowScores(rows, weights);
  const longest = Math.max(0, ...terms.map((term) => term.rows.length));
  const scores = new Float64Array(longest * outcomes);
  const [margins, slopes] = [0, 1].map(() => new Float64Array(longest));
  /** Weights that sum to zero over the outcomes share a move among them. */
  const shared = vectors === outcomes ? 1 / vectors : 0;

  function move({ column, usual, rows: own, distances }: RareTerm, outcome: number): void {
    for (let i = 0; i < own.length; i++) {
      const sign = labels[own[i]] === outcome ? 1 : -1;
      margins[i] = sign * logOdds(scores, i * outcomes, outcomes, outcome);
      slopes[i] = sign * distances[i];
    }
    const [intercept, weight] = [outcome * width, outcome * width + column + 1];
    const pull = precisions[column + 1] * weights[weight] - usual * precisions[0] * weights[intercept];
    const precision = (1 - shared) * (precisions[column + 1] + usual * usual * precisions[0]);
    const logDensity = (t: number): number => {
      let value = -t * (pull + (t * precision) / 2);
      for (let i = 0; i < own.length; i++) {
        const margin = margins[i] + t * slopes[i];
        value += Math.min(margin, 0) - Math.log1p(decay(Math.abs(margin)));
      }
      return value;
    };
    const t = sliceStep(0, logDensity, SLICE_WIDTH / Math.sqrt(precision), random);
    for (let k = 0; k < vectors; k++) {
      const change = t * (Number(k === outcome) - shared);
      weights[k * width + column + 1] += change;
      weights[k * width] -= usual * change;
    }
    for (let i = 0; i < own.length; i++) scores[i * outcomes + outcome] += t * distances[i];
  }

  const cheap = Math.floor((matrix.rows * width) / (CELLS_A_ROW * sum(terms, (term) => term.rows.length)));
  const turns = range(clamp(cheap, 1, MOST_SWEEPS)).flatMap(() => terms);

  return (point) => {
    toWeights(point, weights);
    for (const term of turns) {
      poll();
      term.rows.forEach((row, i) => scores.set(scorer.of(row), i * outcomes));
      for (let outcome = 0; outcome < vectors; outcome++) move(term, outcome);
    }
    fromWeights(weights, point);
  };
}
