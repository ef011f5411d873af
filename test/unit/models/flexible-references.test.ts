import { fileURLToPath } from 'node:url';
import { mean } from 'd3-array';
import { expect, test } from 'vitest';
import { findModel } from '@shared/models/registry';
import { readTable } from '../../../electron/engine/read/read-table';
import { expectNear, expectWithin, fitTask, ignore, reference, taskFor } from '../support';

const path = fileURLToPath(new URL('../../fixtures/reference/curved.csv', import.meta.url));
const curved = await readTable(path, {}, ignore);
const [r, sklearn] = [reference('curved-r'), reference('curved-sklearn')];

const fit = (id, target, features, settings = {}, table = curved) =>
  fitTask(table, taskFor(table, { target, features }), findModel(id), settings);
const rootMeanSquare = (values) => Math.sqrt(mean(values, (value) => value ** 2));

test.each([
  ['rpart', 'two', ['a', 'b', 'c', 'town'], r.trees],
  ['scikit-learn', 'three', ['a', 'b', 'c'], sklearn.trees],
])('the pruned trees have the leaves that %s finds', async (_, target, features, trees) => {
  expect(trees.length).toBeGreaterThan(10);
  for (const [at, expected] of trees.slice(0, -1).entries()) {
    // No size between two of the sequence gives a tree of its own.
    for (const leaves of new Set([expected.length, trees[at + 1].length - 1])) {
      const { tree } = (await fit('tree', target, features, { leaves })).parts;
      const found = tree.filter(({ children }) => children.length === 0).map(({ counts }) => counts);
      expect(found.map(String).sort()).toEqual(expected.map(String).sort());
    }
  }
});

test.each(['two', 'three'])(
  'boosting gives scikit-learn’s probabilities, with gaps and %s classes',
  async (target) => {
    const settings = {
      stepSize: 0.2,
      iterations: 30,
      leaves: 6,
      rowShare: 1,
      featureShare: 1,
      randomShare: 0,
      leastWeight: 1e-3,
    };
    const { scored } = await fit('boosting', target, ['a', 'gappy', 'c'], settings);
    const expected = sklearn.boosting[target];
    expectWithin(scored.probabilities.subarray(0, expected.length), expected, 1e-6);
  },
);

test.each(['two', 'three'])(
  'with every row a centre, the kernel model of %s classes is the exact one',
  async (target) => {
    const columns = curved.columns.map((column) =>
      column.values
        ? { ...column, values: column.values.slice(0, 100) }
        : { ...column, codes: column.codes.slice(0, 100) },
    );
    const first = { ...curved, rows: 100, columns };
    const { scored } = await fit(
      'kernel',
      target,
      ['a', 'b', 'c'],
      { width: 0.8, l2: 3, centers: 100 },
      first,
    );
    // The optimiser stops within 1e-5 of the objective, which leaves about its square root in a probability.
    expectWithin(scored.probabilities, sklearn.kernel[target], 0.005);
  },
);

test('the additive curves lie within mgcv’s errors, and about as near the truth', async () => {
  const { parts, ranking } = await fit('additive', 'two', ['a', 'b', 'c', 'town']);
  const truths = { a: (x) => 1.5 * Math.sin(1.5 * x), b: (x) => 0.4 * (x * x - 3), c: () => 0 };
  expect(parts.curves.map(({ feature }) => feature).sort()).toEqual(['a', 'b', 'c']);
  const [own, theirs] = [[], []];
  for (const { feature, at, scores } of parts.curves) {
    const { values, se } = r.gam.curves[feature];
    expect(scores.map((score) => score.class)).toEqual(['yes']);
    expectWithin(at, r.gam.at, 1e-9);
    at.forEach((x, i) => {
      own.push(scores[0].values[i] - truths[feature](x));
      theirs.push(values[i] - truths[feature](x));
    });
    // Over the whole curve, since the error of one that mgcv makes straight is 0 where it crosses 0.
    const gap = rootMeanSquare(values.map((value, i) => scores[0].values[i] - value));

    expect(gap, feature).toBeLessThan(2 * rootMeanSquare(se));
  }

  expect(rootMeanSquare(own)).toBeLessThan(1.5 * rootMeanSquare(theirs));
  expectNear(ranking.logLoss, r.gam.logLoss, 0.01);
});
