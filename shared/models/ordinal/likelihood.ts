/**
 * The proportional-odds likelihood: P(outcome ≤ k) = σ(θₖ − x'β). A point holds the cut-points θ, then the slopes β.
 *
 * A row of outcome k has a = θₖ − x'β above it and b = θₖ₋₁ − x'β below, either of which may be infinite, and
 *
 *   log p = log σ(a) + log σ(−b) + log(1 − exp(b − a)),
 *
 * which keeps its digits far out in the tails. It is concave (Pratt, 1981).
 */
import { dot } from '../../numerics/algebra/vectors';
import { chanceOf } from '../../numerics/scalars/secants';
import { readRow, type DesignMatrix } from '../../wasm/matrix/design-matrix';

export interface OrderedRows {
  matrix: DesignMatrix;
  /** From 0 to `cuts`, each of which occurs. */
  outcomes: Int32Array;
  cuts: number;
  /** How many times each row counts, where that is not once. */
  weights?: Float64Array | null;
  poll: () => void;
}

interface RowState {
  row: number;
  outcome: number;
  weight: number;
  cells: Float64Array;
  a: number;
  b: number;
}

function logSigmoid(x: number): number {
  return Math.min(x, 0) - Math.log1p(Math.exp(-Math.abs(x)));
}

export function logProbability(a: number, b: number): number {
  return logSigmoid(a) + logSigmoid(-b) + Math.log(-Math.expm1(b - a));
}

function forEachRow(rows: OrderedRows, point: Float64Array, visit: (state: RowState) => void): void {
  const { matrix, outcomes, cuts, weights, poll } = rows;
  const [cells, slopes] = [new Float64Array(matrix.columns), point.subarray(cuts)];
  for (let row = 0; row < outcomes.length; row++) {
    if (row % 64 === 0) poll();
    readRow(matrix, row, cells);
    const [outcome, score] = [outcomes[row], dot(cells, slopes)];
    const a = outcome < cuts ? point[outcome] - score : Infinity;
    const b = outcome > 0 ? point[outcome - 1] - score : -Infinity;
    visit({ row, outcome, weight: weights ? weights[row] : 1, cells, a, b });
  }
}

function addRowGradient(into: Float64Array, cuts: number, { outcome, weight, cells, a, b }: RowState): void {
  const [above, below, narrowness] = [chanceOf(-a), chanceOf(b), 1 / Math.expm1(a - b)];
  if (outcome < cuts) into[outcome] += weight * (above + narrowness);
  if (outcome > 0) into[outcome - 1] -= weight * (below + narrowness);
  const pull = weight * (below - above);
  for (let j = 0; j < cells.length; j++) into[cuts + j] += pull * cells[j];
}

/** It writes the gradient too. Cut-points out of order have no likelihood. */
export function logLikelihood(rows: OrderedRows, point: Float64Array, gradient: Float64Array): number {
  gradient.fill(0);
  for (let cut = 1; cut < rows.cuts; cut++) if (!(point[cut] > point[cut - 1])) return -Infinity;
  let total = 0;
  forEachRow(rows, point, (state) => {
    total += state.weight * logProbability(state.a, state.b);
    addRowGradient(gradient, rows.cuts, state);
  });
  return total;
}

/** The lower triangle of the negated Hessian, row after row. */
export function information(rows: OrderedRows, point: Float64Array): Float64Array {
  const { cuts } = rows;
  const size = point.length;
  const matrix = new Float64Array(size * size);
  forEachRow(rows, point, ({ outcome, weight, cells, a, b }) => {
    const [above, below] = [weight * chanceOf(a) * chanceOf(-a), weight * chanceOf(b) * chanceOf(-b)];
    const narrowness = 1 / Math.expm1(a - b);
    const between = weight * narrowness * (1 + narrowness);
    if (outcome < cuts) matrix[outcome * (size + 1)] += above + between;
    if (outcome > 0) matrix[(outcome - 1) * (size + 1)] += below + between;
    if (outcome > 0 && outcome < cuts) matrix[outcome * (size + 1) - 1] -= between;
    for (let i = 0; i < cells.length; i++) {
      const [start, scaled] = [(cuts + i) * size, (above + below) * cells[i]];
      if (outcome < cuts) matrix[start + outcome] -= above * cells[i];
      if (outcome > 0) matrix[start + outcome - 1] -= below * cells[i];
      for (let j = 0; j <= i; j++) matrix[start + cuts + j] += scaled * cells[j];
    }
  });
  return matrix;
}

/** For each group, the sum of its rows' gradients. */
export function groupGradients(rows: OrderedRows, point: Float64Array, groups: Int32Array): Float64Array[] {
  const sums = new Map<number, Float64Array>();
  forEachRow(rows, point, (state) => {
    const sum = sums.get(groups[state.row]) ?? new Float64Array(point.length);
    sums.set(groups[state.row], sum);
    addRowGradient(sum, rows.cuts, state);
  });
  return [...sums.values()];
}
