import { clamp } from '../../numerics/scalars/clamp';
import { cellIndex, createMatrix, readRow, releaseMatrix, type DesignMatrix } from '../matrix/design-matrix';
import { identityFrame, type Frame } from '../matrix/frame';
import { createProbabilityPass, weightCount, type LabelledRows } from './linear-scores';
import { chunkRowsFor, Pass, type PassPlan } from './pass';

const ROWS_BETWEEN_POLLS = 1024;

/** Rows enough that a chunk's squares take far longer to fill than to clear and add up. */
function squaresPlan(squares: number, width: number): Pick<PassPlan, 'outputs' | 'chunkRows'> {
  const outputs = squares * width * width;
  return { outputs, chunkRows: chunkRowsFor(outputs, clamp(1024 * outputs, 2 ** 20, 2 ** 26)) };
}

/** What the kernel `pairs` gives, for rows with weights: X'X of the rows times the roots of their weights. */
function weightedSquares(
  rows: LabelledRows,
  rowWeights: Float64Array,
  { origin, unit }: Frame,
  weights: Float64Array,
  poll: () => void,
): Float64Array {
  const { matrix, outcomes } = rows;
  const width = matrix.columns + 1;
  const probabilities = new Float64Array(matrix.rows * outcomes);
  createProbabilityPass(rows, poll, (block, first, count) =>
    probabilities.set(block.subarray(0, count * outcomes), first * outcomes),
  )(weights);
  const squares = new Float64Array(((outcomes * (outcomes - 1)) / 2) * width * width);
  const cells = new Float64Array(matrix.columns);
  for (let a = 1, start = 0; a < outcomes; a++) {
    for (let b = 0; b < a; b++, start += width * width) {
      const scaled = createMatrix(matrix.rows, width);
      for (let row = 0; row < matrix.rows; row++) {
        if (row % ROWS_BETWEEN_POLLS === 0) poll();
        const root = Math.sqrt(
          rowWeights[row] * probabilities[row * outcomes + a] * probabilities[row * outcomes + b],
        );
        readRow(matrix, row, cells);
        scaled.values[cellIndex(width, row, 0)] = root;
        for (let j = 0; j < cells.length; j++)
          scaled.values[cellIndex(width, row, j + 1)] = (root * (cells[j] - origin[j])) / unit[j];
      }
      squares.set(crossProducts(scaled, poll), start);
      releaseMatrix(scaled);
    }
  }
  return squares;
}

/**
 * The sum over rows, and over pairs of outcomes a and b, of weight * (e_a - e_b)(e_a - e_b)' ⊗ x x', with x
 * read in the frame. Only the lower triangle is meant to be read. Summing by pairs needs no 1 - p, and so
 * keeps the result positive semi-definite when probabilities are close to 1.
 */
function pairCurvature(
  rows: LabelledRows,
  weights: Float64Array,
  weighing: Pick<PassPlan, 'kernel' | 'frame' | 'labels' | 'given'>,
  poll: () => void,
): Float64Array {
  const { matrix, outcomes, vectors } = rows;
  const width = matrix.columns + 1;
  const plan = { ...weighing, ...squaresPlan((outcomes * (outcomes - 1)) / 2, width), shape: rows };
  const squares =
    rows.rowWeights && plan.kernel === 'pairs' && plan.frame
      ? weightedSquares(rows, rows.rowWeights, plan.frame, weights, poll)
      : new Pass(plan, poll).sum(weights);

  const size = weightCount(rows);
  const curvature = new Float64Array(size * size);
  const place = (square: number, sign: number, down: number, across: number): void => {
    if (down >= vectors) return;
    poll();
    for (let i = 0; i < width; i++) {
      const start = (down * width + i) * size + across * width;
      for (let j = 0; j < width; j++) {
        curvature[start + j] += sign * squares[square + (j <= i ? i * width + j : j * width + i)];
      }
    }
  };
  for (let a = 1, square = 0; a < outcomes; a++) {
    for (let b = 0; b < a; b++, square += width * width) {
      place(square, 1, a, a);
      place(square, 1, b, b);
      place(square, -1, a, b);
    }
  }
  return curvature;
}

/** The negated Hessian of the log-likelihood: between two outcomes, a row weighs their probabilities' product. */
export function likelihoodCurvature(
  rows: LabelledRows,
  frame: Frame,
  weights: Float64Array,
  poll: () => void,
): Float64Array {
  return pairCurvature(rows, weights, { kernel: 'pairs', frame }, poll);
}

/** Likewise, but a row weighs 1 between its own outcome and each rival more probable than `floor`, else 0. */
export function contestedCurvature(
  rows: LabelledRows,
  frame: Frame,
  weights: Float64Array,
  floor: number,
  poll: () => void,
): Float64Array {
  const given = Float64Array.of(floor);
  return pairCurvature(rows, weights, { kernel: 'contestedPairs', frame, labels: rows.labels, given }, poll);
}

/** X'X, columns by columns. `poll` is called every so often, and may throw to stop the work. */
export function crossProducts(matrix: DesignMatrix, poll: () => void): Float64Array {
  const { columns } = matrix;
  const shape = { matrix, outcomes: 0, vectors: 0 };
  const frame = identityFrame(columns);
  const pass = new Pass({ kernel: 'crossProducts', shape, frame, ...squaresPlan(1, columns + 1) }, poll);
  const square = pass.sum(new Float64Array(0));
  const products = new Float64Array(columns * columns);
  for (let a = 0; a < columns; a++) {
    for (let b = 0; b <= a; b++)
      products[a * columns + b] = products[b * columns + a] = square[(a + 1) * (columns + 1) + b + 1];
  }
  return products;
}
