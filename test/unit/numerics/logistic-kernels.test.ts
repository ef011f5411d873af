import { createMatrix, writeColumn } from '@shared/wasm/matrix/design-matrix';
import {
  gradientInFrame,
  identityFrame,
  invertFrame,
  typicalFrame,
  weightsFromFrame,
} from '@shared/wasm/matrix/frame';
import { likelihoodCurvature } from '@shared/wasm/passes/hessian';
import { largestEigenvalue } from '@shared/wasm/passes/largest-eigenvalue';
import { createLikelihood } from '@shared/wasm/passes/likelihood';
import { positionAt } from '@shared/numerics/optimize/line-search';
import { createRandom } from '@shared/numerics/random/random';
import { curvatureDiagonal, sampledCurvature } from '@shared/wasm/passes/rough-hessian';
import { describe, expect, test } from 'vitest';
import { ignore } from '../support';

const H = 1e-5;

function matrixOf(columns) {
  const matrix = createMatrix(columns[0].length, columns.length);
  columns.forEach((values, column) => writeColumn(matrix, column, values));
  return matrix;
}

// The row counts leave every remainder by four, within one block of rows and past it.
describe.each([
  [1, 2, 2],
  [7, 3, 2],
  [258, 1, 3],
  [601, 4, 5],
  [512, 3, 2],
])('on %d rows, %d columns and %d outcomes', (rowCount, columns, outcomes) => {
  const random = createRandom([rowCount]);
  const draw = (length) => Float64Array.from({ length }, () => random.normal());
  const matrix = matrixOf(Array.from({ length: columns }, () => draw(rowCount)));
  const labels = Int32Array.from({ length: rowCount }, () => random.uniform() * outcomes);
  const rows = { matrix, labels, outcomes, vectors: outcomes === 2 ? 1 : outcomes };
  const width = columns + 1;
  const size = rows.vectors * width;
  const frame = typicalFrame(matrix, ignore);
  const framed = draw(size).map((value) => value / 3);
  const weights = weightsFromFrame(frame, framed);
  const likelihood = createLikelihood(rows, ignore);
  const nudged = (i, by) => positionAt(likelihood, weightsFromFrame(frame, framed.with(i, framed[i] + by)));
  const hessian = likelihoodCurvature(rows, frame, weights, ignore);

  test('the gradient equals finite differences of the log-likelihood', () => {
    gradientInFrame(frame, positionAt(likelihood, weights).gradient).forEach((slope, i) => {
      expect(slope).toBeCloseTo((nudged(i, H).value - nudged(i, -H).value) / (2 * H), 5);
    });
  });

  test('the Hessian equals finite differences of the gradient', () => {
    for (let i = 0; i < size; i++) {
      const [above, below] = [H, -H].map((by) => gradientInFrame(frame, nudged(i, by).gradient));
      for (let j = 0; j <= i; j++)
        expect(hessian[i * size + j]).toBeCloseTo((below[j] - above[j]) / (2 * H), 5);
    }
  });

  test("the rough Hessians equal the Hessian's own parts when no row is left out", () => {
    const squares = sampledCurvature(rows, frame, weights, 1e12, ignore);
    curvatureDiagonal(rows, frame, weights, ignore).forEach((value, i) => {
      expect(value).toBeCloseTo(hessian[i * size + i], 9);
      const [vector, row] = [Math.floor(i / width), i % width];
      for (let j = 0; j <= row; j++) {
        expect(squares[vector][row * width + j]).toBeCloseTo(hessian[i * size + vector * width + j], 9);
      }
    });
  });

  test('an inverted frame undoes the frame', () => {
    weightsFromFrame(invertFrame(frame), weights).forEach((value, i) =>
      expect(value).toBeCloseTo(framed[i], 12),
    );
  });
});

test.each([
  [1, [0, 1]],
  [2, [0, 1, 0, 0]],
])('with %d vectors the log-likelihood keeps its digits at huge margins', (vectors, weights) => {
  const valueAt = (margin) => {
    const rows = { matrix: matrixOf([[margin]]), labels: Int32Array.of(0), outcomes: 2, vectors };
    return positionAt(createLikelihood(rows, ignore), Float64Array.from(weights)).value;
  };
  expect(valueAt(-1e6)).toBe(-1e6);
  expect(valueAt(100) / -Math.exp(-100)).toBeCloseTo(1, 12);
});

test("the largest eigenvalue counts the intercept's column", () => {
  // X'X / 2 is [[1, 1], [1, 2]].
  const largest = largestEigenvalue(matrixOf([[0, 2]]), identityFrame(1), ignore);
  expect(largest).toBeCloseTo((3 + Math.sqrt(5)) / 2, 9);
});
