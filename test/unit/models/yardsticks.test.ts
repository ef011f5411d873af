import { mean, range, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { resolveSettings } from '@shared/core/work/settings';
import { evaluate } from '@shared/metrics/metrics';
import { forest } from '@shared/models/forest';
import { drawBag, MOST_DRAWN_ROWS, thinBag } from '@shared/models/forest/bag';
import { TREE_BYTES } from '@shared/models/forest/tree';
import { hierarchical } from '@shared/models/hierarchical';
import { lda } from '@shared/models/lda';
import { pooledCovariance } from '@shared/models/lda/covariance';
import { outcomeRows } from '@shared/models/linear/linear-model';
import { majority } from '@shared/models/majority';
import { createRandom } from '@shared/numerics/random/random';
import { runSubtask } from '@shared/pipeline/context';
import { predict } from '@shared/pipeline/pipeline';
import { selectDataset } from '@shared/task/dataset';
import { fitSplit } from '@shared/validation/fit-split';
import { createMatrix, writeColumn } from '@shared/wasm/matrix/design-matrix';
import {
  codesOf,
  expectNear,
  fitDataset,
  fitTask,
  ignore,
  inlineHost,
  loadExample,
  reference,
  tableOf,
  taskFor,
} from '../support';

const CV = { plan: 'cv', folds: 5 };

async function score(table, changes, kind, settings = {}) {
  const task = taskFor(table, changes);
  const result = await fitTask(table, task, kind, settings);
  return { result, ...evaluate(result.scored, result.ranking, task) };
}

/** Two classes whose means are `shift` apart in every feature. */
function shifted(rows, features, shift) {
  const { normal } = createRandom([1]);
  const columns = range(features).map((j) => [
    `x${j}`,
    range(rows).map((row) => normal() + shift * (row % 2)),
  ]);
  return tableOf({ ...Object.fromEntries(columns), y: range(rows).map((row) => 'ab'[row % 2]) });
}

test('majority gives every row the class shares', async () => {
  const { result } = await score(tableOf({ x: range(4), y: [...'abbb'] }), {}, majority);
  expect([...result.scored.probabilities]).toEqual(range(4).flatMap(() => [0.25, 0.75]));
});

describe('lda', () => {
  test.each(['iris', 'wine'])('matches the reference on %s', async (name) => {
    const expected = reference('logistic').discriminant[name].lda;
    const { result, confusion, metrics } = await score(await loadExample(name), {}, lda);
    expect(confusion).toEqual(expected.confusion.counts);
    expect(Math.abs(metrics.logLoss - expected.log_loss)).toBeLessThan(1e-8);
    expect(codesOf(result)).toEqual([]);
  });

  test.each([38, 300])('learns from %d features on 40 rows', async (features) => {
    const { result, metrics } = await score(shifted(40, features, 1), { validation: CV }, lda);
    expect(metrics.accuracy).toBeGreaterThan(0.9);
    expect(codesOf(result)).toContain('covariance-shrunk');
  });

  test('uses a feature that is constant within each class', async () => {
    const table = tableOf({
      x: range(20).map(Math.sin),
      z: range(20).map((row) => row % 2),
      y: [...'ab'.repeat(10)],
    });
    const { result, metrics } = await score(table, { validation: CV }, lda);
    expect([metrics.accuracy, codesOf(result)]).toEqual([1, ['covariance-shrunk']]);
  });

  test('solves with the shrunk covariance where there are more terms than rows', () => {
    const { normal } = createRandom([1]);
    const [rows, terms] = [12, 20];
    const common = range(rows).map(normal);
    const columns = range(terms).map(() => common.map((value) => 2 * value + normal()));
    const matrix = createMatrix(rows, terms);
    columns.forEach((values, column) => writeColumn(matrix, column, values));
    const data = { matrix, labels: new Int32Array(rows), classes: ['a', 'b'], positive: 0 };
    const b = Float64Array.from(range(terms), normal);
    const x = pooledCovariance(outcomeRows(data), [new Float64Array(terms)], () => {}).solve(b);

    const total = (values) => values.reduce((sum, value) => sum + value);
    const s = columns.map((u) =>
      columns.map((v) => total(u.map((value, row) => value * v[row])) / (rows - 1)),
    );
    const [trace, squares] = [total(s.map((row, j) => row[j])), total(s.flat().map((value) => value ** 2))];
    const share = (squares + trace ** 2) / (rows * (squares - trace ** 2 / terms));
    s.forEach((row, j) => {
      const product =
        (1 - share) * total(row.map((value, k) => value * x[k])) + ((share * trace) / terms) * x[j];
      expect(product).toBeCloseTo(b[j], 10);
    });
  });
});

describe('forest', () => {
  test.each(['wine', 'breast_cancer', 'digits'])('is within noise of scikit-learn’s on %s', async (name) => {
    const expected = reference('forest')[name];
    const table = await loadExample(name);
    const task = taskFor(table, { validation: CV });
    const dataset = selectDataset(table, task);
    const runs = [];
    // The seed changes here after the folds are dealt, as scikit-learn's did.
    for (const seed of [1, 2, 3]) {
      const { scored, ranking } = await fitDataset({ ...dataset, seed }, forest, {
        leaf: 1,
        calibrate: false,
      });
      runs.push(evaluate(scored, ranking, task).metrics);
    }
    for (const key of ['accuracy', 'brier']) {
      const noise = expected[key].sd * Math.sqrt(1 / runs.length + 1 / expected.runs);
      expect(Math.abs(mean(runs, (run) => run[key]) - expected[key].mean)).toBeLessThan(3 * noise);
    }
  });

  test('learns a boundary that is not straight, and is never certain', async () => {
    const { normal } = createRandom([1]);
    const [a, b] = [range(600).map(normal), range(600).map(normal)];
    const table = tableOf({ a, b, y: a.map((value, row) => (value * b[row] > 0 ? 'same' : 'opposite')) });
    const { result, metrics } = await score(table, { validation: CV }, forest);
    expect(metrics.accuracy).toBeGreaterThan(0.95);
    expect(Math.min(...result.scored.probabilities)).toBeGreaterThan(0);
    const { result: raw } = await score(table, { validation: CV }, forest, { calibrate: false });
    expect(Math.min(...raw.scored.probabilities)).toBeGreaterThan(0.001);
  });

  test('uses a column that follows exactly from others', async () => {
    const { normal } = createRandom([2]);
    const sales = range(600).map(() => 100 * normal());
    const profit = range(600).map(normal);
    const costs = sales.map((value, row) => value - profit[row]);
    const table = tableOf({ sales, costs, profit, y: profit.map((value) => (value > 0 ? 'gain' : 'loss')) });
    const { result, metrics } = await score(table, { validation: CV }, forest);
    expect(metrics.accuracy).toBeGreaterThan(0.98);
    expect([result.warnings, result.unusedFeatures]).toEqual([[], []]);
  });

  test('learns from a gap, wherever the other values lie', async () => {
    const { normal } = createRandom([3]);
    const y = range(400).map((row) => 'ab'[row % 2]);
    const table = tableOf({
      x: y.map((label) => (label === 'a' ? null : Math.round(normal()))),
      z: y.map(normal),
      y,
    });
    expect((await score(table, { validation: CV }, forest)).metrics.accuracy).toBe(1);
  });

  test('divides 200 levels in one cut, and sends a new level the way of most rows', async () => {
    const level = range(3000).map((row) => `level ${row % 200}`);
    const table = tableOf({ level, y: range(3000).map((row) => (row % 4 === 0 ? 'rare' : 'common')) });
    const { result, metrics } = await score(table, { target: 'y' }, forest);
    expect(metrics.accuracy).toBe(1);
    expect(new Set(result.fit.parameters.trees.map(({ columns }) => columns.length))).toEqual(new Set([1]));
    const fresh = { columns: tableOf({ level: ['new'] }).columns, index: Int32Array.of(0) };
    expect(predict(result.fit, fresh, ignore)[0]).toBeGreaterThan(0.99);
  });

  test('is the same in whatever order its batches run', async () => {
    const table = shifted(100, 4, 1);
    const dataset = selectDataset(table, taskFor(table));
    const runSubtasks = async (step, runs) =>
      runs
        .toReversed()
        .map((run) => runSubtask(step, structuredClone(run), inlineHost))
        .reverse();
    const fit = (host) =>
      fitSplit(
        dataset,
        { heldOut: null, final: true, scores: true },
        forest,
        resolveSettings(forest.settings, { trees: 25 }),
        host,
      );
    const { fit: learned } = await fit(inlineHost);
    expect(learned.parameters.trees).toHaveLength(25);
    expect((await fit({ ...inlineHost, runSubtasks })).fit).toEqual(learned);
  });

  test('cuts a bag of a few large groups down by rows, and so keeps its groups', () => {
    const groups = Int32Array.from(range(8000), (row) => row % 8);
    const drawnGroups = (times) => new Set(groups.filter((_, row) => times[row] > 0));
    for (const seed of range(10)) {
      const bag = drawBag(seed, groups.length, groups, ignore);
      const thinned = bag.slice();
      thinBag(thinned, 2000, createRandom([seed]));
      expect(drawnGroups(thinned)).toEqual(drawnGroups(bag));
      expectNear(sum(thinned), 2000, 300);
    }
  });

  test('draws as many groups as there are, however many rows they hold', () => {
    const groups = new Int32Array(4 * MOST_DRAWN_ROWS).map((_, row) => row % 8);
    expect(sum(drawBag(1, groups.length, groups, ignore).subarray(0, 8))).toBe(8);
  });

  test('keeps its trees small on a large, noisy table', async () => {
    const validation = { plan: 'holdout', share: 0.1 };
    const { result, metrics } = await score(shifted(60_000, 4, 0.5), { validation }, forest, {
      trees: 10,
      leaf: 1,
    });
    const bytes = mean(result.fit.parameters.trees, (tree) =>
      Object.values(tree).reduce((sum, part) => sum + (part.byteLength ?? 0), 0),
    );
    expect(bytes / TREE_BYTES).toBeCloseTo(1, 2);
    // The best possible is Φ(0.5), or 0.69.
    expect(metrics.accuracy).toBeGreaterThan(0.65);
  });
});

test.each([majority, lda, forest])(
  '$id copes with a fold that lacks a class or any varying feature',
  async (kind) => {
    const table = tableOf({ x: [0, 0, 0, 0, 0, 0, 1], y: [...'aaabbbc'] });
    const { result } = await score(table, { validation: { plan: 'cv', folds: 3 } }, kind);
    for (const row of range(7)) {
      const [a, b, c] = result.scored.probabilities.subarray(3 * row);
      expect(a + b + c).toBeCloseTo(1, 12);
    }
  },
);

test('a result names the features that were set aside, or that its model cannot take', async () => {
  const x = range(30).map(Math.sin);
  const table = tableOf({
    x,
    twice: x.map((value) => 2 * value),
    flat: x.map(() => 1),
    kind: [...'uvw'.repeat(10)],
    y: [...'ab'.repeat(15)],
  });
  expect((await score(table, {}, lda)).result.unusedFeatures).toEqual(['twice', 'flat']);
  const { result } = await score(table, {}, hierarchical, { warmup: 100, draws: 100 });
  expect(result.unusedFeatures).toEqual(['twice', 'flat', 'kind']);
});
