import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { resolveSettings } from '@shared/core/work/settings';
import { drawsToPredict, scoreVariance } from '@shared/mcmc/prediction-draws';
import { bayesLogistic } from '@shared/models/bayes-logistic';
import { hierarchical } from '@shared/models/hierarchical';
import { mixture } from '@shared/models/mixture';
import { selectRows } from '@shared/wasm/matrix/design-matrix';
import { blobs } from '../normal/support';
import { contextFor, expectWithin, ignore, taskFor, trainingData } from '../support';

const RUN = { chains: 2, warmup: 100, draws: 500 };

async function fitBlobs(kind, sizes) {
  const { table, task } = blobs(sizes, 2, 2);
  const data = trainingData(table, taskFor(table, task));
  const { parameters } = await kind.fit(data, resolveSettings(kind.settings, RUN), contextFor());
  return { parameters, matrix: data.matrix };
}

describe.each([bayesLogistic, hierarchical, mixture])('$id', (kind) => {
  test('gives a row the same probabilities alone and among many', async () => {
    const { parameters, matrix } = await fitBlobs(kind, [30, 30]);
    const predict = (rows) =>
      kind.predict(parameters, { matrix: selectRows(matrix, Int32Array.from(rows), ignore) }, ignore);
    const many = predict(range(70_000).map((row) => row % 60));
    for (const row of [0, 29, 777, 69_999])
      expect(many.slice(2 * row, 2 * row + 2)).toEqual(predict([row % 60]));
  });

  test('is as near to the mean of all draws with a narrow posterior', async () => {
    const { parameters, matrix } = await fitBlobs(kind, [20_000, 20_000]);
    const some = selectRows(matrix, Int32Array.from(range(0, 40_000, 100)), ignore);
    const mean = new Float64Array(2 * some.rows);
    for (const draw of range(1000))
      kind
        .predictDraw(parameters, (draw + 0.5) / 1000, { matrix: some }, ignore)
        .forEach((p, at) => (mean[at] += p / 1000));
    expectWithin(kind.predict(parameters, { matrix: some }, ignore), mean, 0.004);
  });
});

test('the least certain outcome that is possible sets the variance', () => {
  const draws = [-1, 0, 1].map((z) => Float64Array.of(z, z, 0, 2 * z, -Infinity, 9 * z));
  expect(scoreVariance(draws, 2)).toBe(4);
});

test('a narrow posterior takes few draws, and a costly model no more than it can afford', () => {
  expect([0, 0.008, 1].map((variance) => drawsToPredict(variance, 100))).toEqual([12, 500, 3000]);
  expect([0, 0.008, 1].map((variance) => drawsToPredict(variance, 1e5))).toEqual([12, 100, 100]);
});
