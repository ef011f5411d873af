/**
 * Two features a and b interact where swapping both between two rows is not the sum of swapping each:
 *
 *   d = s(a, b) − s(a', b) − s(a, b') + s(a', b')
 *
 * for the scores s. Its size beside the scores' own spread is akin to Friedman's H. It is 0 for an additive model.
 */

import { greatest, range, sum } from 'd3-array';
import { bandsOf } from '../explore/bands';
import { observedRates } from '../explore/rates';
import { findFeature } from '../explore/values';
import { createRandom, shuffle } from '../numerics/random/random';
import { mean, variance } from '../numerics/statistics/moments';
import { isSampled, predict, withDraws, type Pipeline } from '../pipeline/pipeline';
import { MISSING_LEVEL } from '../preprocess/coding';
import { rowsFor, type Rows } from '../preprocess/rows';
import { cellsAt } from '../table/cells-at';
import { cellsOf, cellText, type Column } from '../table/table';
import { explainedRows, followedClass, shownLevels, spanOfCurve, type Explained } from './effects';
import { localEffects, movesAlong, scoresOf } from './local-effects';
import { quickFit, withColumn } from './sample';

/** How one class's probability follows `feature` among the rows of each band of `by`. */
export interface Interaction {
  feature: string;
  kind: Column['kind'];
  by: string;
  class: string;
  curves: { band: string; at: number[] | string[]; probability: number[] }[];
}

export const MOST_PAIRED = 5;
/** Of the scores' standard deviation. The steps of an ensemble of trees make less than this of an additive truth. */
const LEAST_STRENGTH = 0.15;
/** An interaction that the model was given shows however weak it is, unless a penalty has removed it. */
const LEAST_OWN_STRENGTH = 1e-6;
const MOST_BANDS = 3;
const FEWEST_IN_BAND = 20;

/** Each row's scores less their mean, which is all that a softmax heeds. */
function centredScores(probabilities: Float64Array, classes: number): Float64Array {
  const scores = scoresOf(probabilities);
  for (let start = 0; start < scores.length; start += classes) {
    const row = scores.subarray(start, start + classes);
    const center = mean(row);
    row.forEach((score, k) => (row[k] = score - center));
  }
  return scores;
}

/** Gives the strength of any two features' interaction. */
function strengths(fit: Pipeline, rows: Rows<Column>, poll: () => void): (pair: Column[]) => number {
  const donors = rows.index.slice();
  shuffle(donors, createRandom([donors.length]));
  const swapping = (...columns: Column[]): Float64Array =>
    predict(
      fit,
      columns.reduce((all, column) => withColumn(all, cellsAt(column, donors)), rows),
      poll,
    );
  const classes = fit.classes.length;
  const none = swapping();
  const alone = new Map<Column, Float64Array>();
  const swappingOne = (column: Column): Float64Array => {
    const swapped = alone.get(column) ?? swapping(column);
    alone.set(column, swapped);
    return swapped;
  };
  const own = centredScores(none, classes);
  const spread = Math.sqrt(sum(range(classes), (k) => variance(own.filter((_, at) => at % classes === k))));
  return (pair) => {
    const corners = [none, ...pair.map(swappingOne), swapping(...pair)];
    const [s00, s10, s01, s11] = corners.map((probabilities) => centredScores(probabilities, classes));
    let [squares, weights] = [0, 0];
    for (let at = 0; at < none.length; at++) {
      // A probability near 0 in any corner has a score that is mostly noise or clipping.
      const weight = Math.min(...corners.map((corner) => corner[at] * (1 - corner[at])));
      const d = s00[at] - s10[at] - s01[at] + s11[at];
      squares += weight * d * d;
      weights += weight;
    }
    return Math.sqrt((classes * squares) / weights) / 2 / spread;
  };
}

/** Among the first few `drivers`, and the interactions that the model was given. Null where none is strong. */
export function strongestInteraction(
  explained: Omit<Explained, 'folds'>,
  drivers: string[],
  poll: () => void,
): Interaction | null {
  const { dataset, fit } = explained;
  const rows = explainedRows(dataset, fit, MOST_PAIRED ** 2);
  // A sampled model's mean over draws is not additive, though each draw is.
  const strengthOf = strengths(isSampled(fit) ? withDraws(fit, 1) : fit, rows, poll);
  const candidates = [
    ...drivers
      .slice(0, MOST_PAIRED)
      .flatMap((second, at) =>
        drivers.slice(0, at).map((first) => ({ names: [first, second], least: LEAST_STRENGTH })),
      ),
    ...(dataset.terms ?? []).flatMap((term) =>
      term.kind === 'interaction' ? { names: term.features, least: LEAST_OWN_STRENGTH } : [],
    ),
  ];
  const strong = candidates.flatMap(({ names, least }) => {
    const pair = rowsFor(
      names.map((feature) => ({ feature })),
      rows,
    ).columns;
    const strength = strengthOf(pair);
    return strength >= least ? { pair, strength } : [];
  });
  const pair = greatest(strong, ({ strength }) => strength)?.pair;
  if (!pair) return null;
  // The feature with more values makes the better axis.
  const [along, by] = pair.toSorted((a, b) => new Set(cellsOf(b)).size - new Set(cellsOf(a)).size);
  const { names, bandOf } = bandsOf(by, rows.index, MOST_BANDS);
  const whole = findFeature(dataset, along.name);
  const levels = shownLevels(whole, observedRates(dataset, whole));
  const curves = names.flatMap((band, at) => {
    const index = rows.index.filter((row) => bandOf[row] === at);
    const seen = new Set(Array.from(index, (row) => cellText(along, row) ?? MISSING_LEVEL));
    const moves =
      index.length >= FEWEST_IN_BAND &&
      movesAlong(
        along.name,
        { ...rows, index },
        levels.filter((level) => seen.has(level)),
      );
    return moves ? { band, at: moves.points, all: localEffects(quickFit(fit), moves, poll) } : [];
  });
  if (curves.length < 2) return null;
  const k = followedClass(
    explained,
    fit.classes.map((_, own) => sum(curves, ({ all }) => spanOfCurve(all[own]))),
  );
  return {
    feature: along.name,
    kind: along.kind,
    by: by.name,
    class: fit.classes[k],
    curves: curves.map(({ all, ...curve }) => ({ ...curve, probability: all[k] })),
  };
}
