import { createAllocation } from '@shared/wasm/passes/allocation';
import {
  createMatrix,
  readRow,
  releaseMatrix,
  SMALL_CELLS,
  writeColumn,
} from '@shared/wasm/matrix/design-matrix';
import { contestedCurvature, crossProducts, likelihoodCurvature } from '@shared/wasm/passes/hessian';
import { createLikelihood } from '@shared/wasm/passes/likelihood';
import { positionAt } from '@shared/numerics/optimize/line-search';
import { createScorePass } from '@shared/wasm/passes/linear-scores';
import { createRandom } from '@shared/numerics/random/random';
import { curvatureDiagonal } from '@shared/wasm/passes/rough-hessian';
import { matrixOf } from '@shared/wasm/matrix/row-source';
import { softmaxProbabilities } from '@shared/wasm/passes/softmax';
import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ignore } from '../support';
import * as oracle from './oracle';

function makeCase({ rows, columns, outcomes, binary = false, spread = 1, seed = 1 }) {
  const random = createRandom([seed]);
  const draw = (length, scale = 1) => Float64Array.from({ length }, () => scale * random.normal());
  const vectors = binary && outcomes === 2 ? 1 : outcomes;
  const cells = range(rows).map(() => [...draw(columns)]);
  const labels = cells.map(() => Math.floor(random.uniform() * outcomes));
  const matrix = matrixOf({ rows, columns, read: (row) => cells[row] }, ignore);
  const frame = { origin: draw(columns), unit: draw(columns).map(Math.exp) };
  const given = { cells, labels, outcomes, vectors, weights: draw(vectors * (columns + 1), spread) };
  const framed = cells.map((row) => row.map((x, j) => (x - frame.origin[j]) / frame.unit[j]));
  const shape = { matrix, outcomes, vectors, labels: Int32Array.from(labels) };
  return { ...given, shape, frame, inFrame: { ...given, cells: framed }, p: oracle.probabilities(given) };
}

function forAllCases(check, fixed = {}) {
  const sizes = fc.record({
    rows: fc.integer({ min: 1, max: 300 }),
    columns: fc.integer({ min: 0, max: 6 }),
    outcomes: fc.integer({ min: 1, max: 5 }),
    binary: fc.boolean(),
    spread: fc.constantFrom(0, 1, 30, 1000),
    seed: fc.nat(),
  });
  fc.assert(
    fc.property(sizes, (size) => check(makeCase({ ...size, ...fixed }))),
    { seed: 1, numRuns: 80 },
  );
}

function expectClose(actual, expected) {
  expect(actual.length).toBe(expected.length);
  const scale = expected.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  expect(expected.findIndex((value, i) => !(Math.abs(actual[i] - value) <= 1e-11 * scale))).toBe(-1);
}

function checkLikelihood(made) {
  const { value, gradient } = positionAt(createLikelihood(made.shape, ignore), made.weights);
  expectClose([value], [oracle.logLikelihood(made)]);
  expectClose(
    gradient,
    oracle.weightedSums(made, (row, k) => Number(made.labels[row] === k) - made.p[row][k]),
  );
}

function checkHessian({ shape, frame, weights, inFrame, p }) {
  expectClose(
    oracle.lowerTriangle(likelihoodCurvature(shape, frame, weights, ignore)),
    oracle.curvature(inFrame, (row, k, l) => p[row][k] * (Number(k === l) - p[row][l])),
  );
}

describe('the kernels agree with plain TypeScript', () => {
  test('on scores and probabilities', () => {
    forAllCases((made) => {
      const { shape, weights, outcomes } = made;
      const scores = [];
      createScorePass(shape, ignore, (block, _, count) =>
        scores.push(...block.subarray(0, count * outcomes)),
      )(weights);
      expectClose(scores, oracle.scores(made).flat());
      expectClose(softmaxProbabilities(shape, weights, range(outcomes), outcomes, ignore), made.p.flat());
    });
  });

  test('on the log-likelihood and its gradient', () => forAllCases(checkLikelihood));

  test('on the Hessian', () => forAllCases(checkHessian));

  test("on the Hessian's diagonal", () => {
    forAllCases(({ shape, frame, weights, inFrame, p }) => {
      const expected = oracle.weightedSums(inFrame, (row, k) => p[row][k] * (1 - p[row][k]), 2);
      expectClose(curvatureDiagonal(shape, frame, weights, ignore), expected);
    });
  });

  test('on the curvature of contested margins', () => {
    forAllCases(({ shape, frame, weights, inFrame, p, labels }) => {
      const weight = (row, k, l) => {
        const along = (outcome, rival) => Number(outcome === labels[row]) - Number(outcome === rival);
        return sum(p[row], (chance, rival) => (chance > 0.01 ? along(k, rival) * along(l, rival) : 0));
      };
      const actual = contestedCurvature(shape, frame, weights, 0.01, ignore);
      expectClose(oracle.lowerTriangle(actual), oracle.curvature(inFrame, weight));
    });
  });

  test('on cross-products', () => {
    forAllCases(({ shape, cells }) => {
      const columns = range(shape.matrix.columns);
      const expected = columns.flatMap((a) => columns.map((b) => sum(cells, (row) => row[a] * row[b])));
      expectClose(crossProducts(shape.matrix, ignore), expected);
    });
  });

  test('on rows shared among outcomes', () => {
    const check = (made) => {
      const totals = createAllocation(made.shape, null, ignore)(made.weights);
      expectClose(
        totals.subarray(0, -1),
        oracle.weightedSums(made, (row, k) => made.p[row][k]),
      );
      expectClose(totals.subarray(-1), [sum(oracle.scores(made), oracle.logSumExp)]);
    };
    forAllCases(check, { binary: false });
  });

  test('on a matrix with memory of its own, also where that held a larger one', () => {
    for (const rows of [SMALL_CELLS / 8 + 1003, SMALL_CELLS / 8 + 5]) {
      const made = makeCase({ rows, columns: 8, outcomes: 2, binary: true, seed: rows });
      expect(made.shape.matrix.memory).not.toBeNull();
      checkLikelihood(made);
      checkHessian(made);
      releaseMatrix(made.shape.matrix);
    }
  });
});

test('drawn rows have the mean and the variance of independent draws', () => {
  const { shape, weights, p } = makeCase({ rows: 70, columns: 1, outcomes: 3 });
  const allocate = createAllocation(shape, createRandom([2]), ignore);
  const runs = range(20_000).map(() => allocate(weights).slice());
  expect(runs.every((run) => run[0] + run[2] + run[4] === 70)).toBe(true);
  for (const k of range(3)) {
    const [mean, variance] = [sum(p, (row) => row[k]), sum(p, (row) => row[k] * (1 - row[k]))];
    const errors = runs.map((run) => (run[2 * k] - mean) / Math.sqrt(variance));
    expect(Math.abs(sum(errors)) / Math.sqrt(runs.length)).toBeLessThan(4);
    expect(sum(errors, (error) => error ** 2) / runs.length).toBeCloseTo(1, 1);
  }
});

test('a tiny probability is right to its last digits', () => {
  const margins = range(-700, -40, 0.37);
  const matrix = matrixOf({ rows: margins.length, columns: 1, read: (row) => [margins[row]] }, ignore);
  const p = softmaxProbabilities(
    { matrix, outcomes: 2, vectors: 1 },
    Float64Array.of(0, 1),
    [0, 1],
    2,
    ignore,
  );
  expect(Math.max(...margins.map((margin, row) => Math.abs(p[2 * row] / Math.exp(margin) - 1)))).toBeLessThan(
    1e-15,
  );
});

test('passes over different small matrices can take turns, and see a column that is written again', () => {
  const [a, b] = [1, 2].map((seed) => makeCase({ rows: 40 * seed, columns: seed, outcomes: 3, seed }));
  const [ofA, ofB] = [a, b].map(({ shape }) => createLikelihood(shape, ignore));
  const first = positionAt(ofA, a.weights);
  positionAt(ofB, b.weights);
  expect(positionAt(ofA, a.weights)).toEqual(first);
  for (let more = 0; more < 8; more++) crossProducts(createMatrix(SMALL_CELLS, 1), ignore);
  expect(positionAt(ofA, a.weights)).toEqual(first);
  writeColumn(a.shape.matrix, 0, new Float64Array(40));
  expectClose(
    [positionAt(ofA, a.weights).value],
    [oracle.logLikelihood({ ...a, cells: a.cells.map(() => [0]) })],
  );
});

test('a released matrix hands its memory to the next, and a live one keeps its cells', () => {
  const [kept, released] = [0, 1].map(() => createMatrix(SMALL_CELLS, 2));
  writeColumn(kept, 1, new Float64Array(SMALL_CELLS).fill(7));
  releaseMatrix(released);
  const next = createMatrix(SMALL_CELLS, 2);
  expect(next.memory).toBe(released.memory);
  writeColumn(next, 1, new Float64Array(SMALL_CELLS));
  const row = new Float64Array(2);
  readRow(kept, SMALL_CELLS - 1, row);
  expect(row[1]).toBe(7);
});
