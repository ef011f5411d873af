/**
 * Accumulated local effects (Apley and Zhu, 2020), on the scale of the scores sₖ = log pₖ.
 *
 * A row is moved only between the two points of a grid that enclose its own value, so the model is never asked about a
 * row that is far from a real one. The mean changes are added up along the grid into a curve c. The probability at a
 * point x is then the mean over the rows of softmax(sᵢ − c(xᵢ) + c(x)). For a model that is additive in its scores, that
 * is exactly its partial dependence. A category's levels are each set against the commonest.
 */

import { bisectLeft, range } from 'd3-array';
import { addScaled } from '../numerics/algebra/vectors';
import { gather, valuesAt } from '../numerics/arrays/positions';
import { predict, type Pipeline } from '../pipeline/pipeline';
import { rowsFor, type Rows } from '../preprocess/rows';
import { isMissing, isNumeric, type Column, type LabelColumn, type NumericColumn } from '../table/table';
import { withColumn } from './sample';

const POINTS = 21;
/** Of the rows, at each end. Few rows say little about the curve there. */
const TRIMMED = 0.025;
const SMALLEST_PROBABILITY = 1e-12;
/** Rows of which a model is sure still count, where there are no others. */
const LEAST_WEIGHT = 1e-9;

/** Each row twice: at the point that it comes from, and at the one that it goes to. */
export interface Moves {
  /** Rising values, or names of levels with the commonest first. */
  points: number[] | string[];
  from: Int32Array;
  to: Int32Array;
  rows: [from: Rows<Column>, to: Rows<Column>];
}

function numberMoves(column: NumericColumn, rows: Rows<Column>): Moves {
  const index = rows.index.filter((row) => !isMissing(column, row));
  const sorted = valuesAt(column.values, index).sort();
  const quantiles = (trimmed: number): number[] => [
    ...new Set(
      range(POINTS).map(
        (at) => sorted[Math.round((trimmed + (at * (1 - 2 * trimmed)) / (POINTS - 1)) * (sorted.length - 1))],
      ),
    ),
  ];
  const grid = quantiles(quantiles(TRIMMED).length > 1 ? TRIMMED : 0);
  const distinct = [...new Set(sorted)].filter((value) => value >= grid[0] && value <= grid[grid.length - 1]);
  const points = distinct.length <= POINTS ? distinct : grid;
  const pointAbove = (value: number): number =>
    Math.min(points.length - 1, Math.max(1, bisectLeft(points, value)));
  const at = (step: number): Rows<Column> =>
    withColumn(
      { ...rows, index },
      { ...column, values: column.values.map((value) => points[pointAbove(value) + step]) },
    );
  const to = index.map((row) => pointAbove(column.values[row]));
  return { points, from: to.map((point) => point - 1), to, rows: [at(-1), at(0)] };
}

function levelMoves(column: LabelColumn, rows: Rows<Column>, levels: string[]): Moves {
  // Gaps are no level of the column, and so get their code of -1.
  const codes = levels.map((level) => column.levels.indexOf(level));
  // The rows of the commonest level, and of those that are not shown, try the others in turn.
  let turn = 0;
  const pointOf = column.codes.map((code) =>
    codes.indexOf(code) > 0 ? codes.indexOf(code) : 1 + (turn++ % (codes.length - 1)),
  );
  const at = (code: (row: number) => number): Rows<Column> =>
    withColumn(rows, { ...column, codes: column.codes.map((_, row) => code(row)) });
  return {
    points: levels,
    from: new Int32Array(rows.index.length),
    to: gather(pointOf, rows.index),
    rows: [at(() => codes[0]), at((row) => codes[pointOf[row]])],
  };
}

/** Null where the feature does not vary. The rows are a copy. A category moves among `levels`, the commonest first. */
export function movesAlong(feature: string, rows: Rows<Column>, levels: string[]): Moves | null {
  const [column] = rowsFor([{ feature }], rows).columns;
  const moves = isNumeric(column) ? numberMoves(column, rows) : levelMoves(column, rows, levels);
  return moves.points.length > 1 ? moves : null;
}

export function scoresOf(probabilities: Float64Array): Float64Array {
  return probabilities.map((probability) => Math.log(Math.max(probability, SMALLEST_PROBABILITY)));
}

/** For each point, what it adds to each class's score. A row weighs by how unsure the model is, since a change shows most there. */
function accumulate(
  { points, from, to }: Moves,
  [before, after]: Float64Array[],
  classes: number,
): Float64Array[] {
  const [start, end] = [scoresOf(before), scoresOf(after)];
  const changes = points.map(() => new Float64Array(classes));
  const [weights, origins] = [new Float64Array(points.length), new Int32Array(points.length)];
  for (let row = 0; row < to.length; row++) {
    let weight = 1 + LEAST_WEIGHT;
    for (let at = row * classes; at < (row + 1) * classes; at++)
      weight -= ((before[at] + after[at]) / 2) ** 2;
    for (let k = 0; k < classes; k++)
      changes[to[row]][k] += weight * (end[row * classes + k] - start[row * classes + k]);
    weights[to[row]] += weight;
    origins[to[row]] = from[row];
  }
  for (let point = 1; point < points.length; point++)
    changes[point] = changes[point].map(
      (change, k) => changes[origins[point]][k] + change / (weights[point] || 1),
    );
  return changes;
}

/** For each class, its probability at each point. */
export function localEffects(fit: Pipeline, moves: Moves, poll: () => void): number[][] {
  const classes = fit.classes.length;
  const predicted = moves.rows.map((rows) => predict(fit, rows, poll));
  const curve = accumulate(moves, predicted, classes);
  const [before] = predicted;
  const count = moves.from.length;
  const means = curve.map((own) => {
    poll();
    const factors = curve.map((origin) => {
      const shifts = own.map((score, k) => score - origin[k]);
      const highest = Math.max(...shifts);
      return shifts.map((shift) => Math.exp(shift - highest));
    });
    const [mean, odds] = [new Float64Array(classes), new Float64Array(classes)];
    for (let row = 0; row < count; row++) {
      let total = 0;
      for (let k = 0; k < classes; k++)
        total += odds[k] =
          Math.max(before[row * classes + k], SMALLEST_PROBABILITY) * factors[moves.from[row]][k];
      addScaled(mean, 1 / total / count, odds);
    }
    return mean;
  });
  return range(classes).map((k) => means.map((mean) => mean[k]));
}
