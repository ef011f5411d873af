/**
 * Two features a and b interact where swapping both between two rows is not the sum of swapping each:
 *
 *   d = s(a, b) − s(a', b) − s(a, b') + s(a', b')
 *
 * for the scores s. Its size beside the scores' own spread is akin to Friedman's H. It is 0 for an additive model.
 */

import { greatest, maxIndex, range, sum } from 'd3-array';
import { bandsOf } from '../explore/bands';
import { createRandom, shuffle } from '../numerics/random/random';
import { mean, variance } from '../numerics/statistics/moments';
import { isSampled, predict, withDraws, type Pipeline } from '../pipeline/pipeline';
import { rowsFor, type Rows } from '../preprocess/rows';
import { cellsAt } from '../table/cells-at';
import { cellsOf, type Column } from '../table/table';
import { explainedRows, spanOfCurve, type Explained } from './effects';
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

const MOST_FEATURES = 5;
/** Of the scores' standard deviation. The steps of an ensemble of trees make less than this of an additive truth. */
const LEAST_STRENGTH = 0.15;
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

function strongestPair(
  fit: Pipeline,
  rows: Rows<Column>,
  features: Column[],
  poll: () => void,
): Column[] | undefined {
  const donors = rows.index.slice();
  shuffle(donors, createRandom([donors.length]));
  const swapping = (...columns: Column[]): Float64Array =>
    predict(
      fit,
      columns.reduce((all, column) => withColumn(all, cellsAt(column, donors)), rows),
      poll,
    );
  const classes = fit.classes.length;
  const [none, alone] = [swapping(), features.map((column) => swapping(column))];
  const own = centredScores(none, classes);
  const spread = Math.sqrt(sum(range(classes), (k) => variance(own.filter((_, at) => at % classes === k))));
  const pairs = features.flatMap((first, a) =>
    features.slice(0, a).map((second, b) => {
      const corners = [none, alone[a], alone[b], swapping(first, second)];
      const [s00, s10, s01, s11] = corners.map((probabilities) => centredScores(probabilities, classes));
      let [squares, weights] = [0, 0];
      for (let at = 0; at < none.length; at++) {
        // A probability near 0 in any corner has a score that is mostly noise or clipping.
        const weight = Math.min(...corners.map((corner) => corner[at] * (1 - corner[at])));
        const d = s00[at] - s10[at] - s01[at] + s11[at];
        squares += weight * d * d;
        weights += weight;
      }
      return { pair: [second, first], strength: Math.sqrt((classes * squares) / weights) / 2 / spread };
    }),
  );
  return greatest(
    pairs.filter(({ strength }) => strength >= LEAST_STRENGTH),
    ({ strength }) => strength,
  )?.pair;
}

/** Among the first few `features`. Null where the model has none to speak of. */
export function strongestInteraction(
  { dataset, fit }: Omit<Explained, 'folds'>,
  features: string[],
  poll: () => void,
): Interaction | null {
  const rows = explainedRows(dataset, fit, MOST_FEATURES ** 2);
  const tried = rowsFor(
    features.slice(0, MOST_FEATURES).map((feature) => ({ feature })),
    rows,
  ).columns;
  // A sampled model's mean over draws is not additive, though each draw is.
  const pair = strongestPair(isSampled(fit) ? withDraws(fit, 1) : fit, rows, tried, poll);
  if (!pair) return null;
  // The feature with more values makes the better axis.
  const [along, by] = pair.toSorted((a, b) => new Set(cellsOf(b)).size - new Set(cellsOf(a)).size);
  const { names, bandOf } = bandsOf(by, rows.index, MOST_BANDS);
  const curves = names.flatMap((band, at) => {
    const index = rows.index.filter((row) => bandOf[row] === at);
    const moves = index.length >= FEWEST_IN_BAND && movesAlong(along.name, { ...rows, index });
    return moves ? { band, at: moves.points, all: localEffects(quickFit(fit), moves, poll) } : [];
  });
  if (curves.length < 2) return null;
  const k =
    fit.classes.length === 2
      ? fit.positive
      : maxIndex(fit.classes, (_, own) => sum(curves, ({ all }) => spanOfCurve(all[own])));
  return {
    feature: along.name,
    kind: along.kind,
    by: by.name,
    class: fit.classes[k],
    curves: curves.map(({ all, ...curve }) => ({ ...curve, probability: all[k] })),
  };
}
