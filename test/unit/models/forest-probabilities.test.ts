import { mean, range } from 'd3-array';
import { expect, test } from 'vitest';
import { evaluate } from '@shared/metrics/metrics';
import { forest } from '@shared/models/forest';
import { drawBag } from '@shared/models/forest/bag';
import { calibrate, fitCalibration, UNCALIBRATED } from '@shared/models/forest/calibration';
import { leafSizes, tallyOutOfBag } from '@shared/models/forest/out-of-bag';
import { prune } from '@shared/models/forest/prune';
import { addVote } from '@shared/models/forest/tree';
import { majority } from '@shared/models/majority';
import { createRandom } from '@shared/numerics/random/random';
import { binnedColumns } from '@shared/preprocess/bins/binning';
import { selectDataset } from '@shared/task/dataset';
import { trainingRows } from '@shared/validation/fit-split';
import { contextFor, expectNear, expectWithin, fitCells, ignore, taskOfCells } from '../support';

const CV = { validation: { plan: 'cv', folds: 5 } };
const RAW = { leaf: 1, calibrate: false };

async function logLoss(cells, kind, settings = {}) {
  const { scored, ranking } = await fitCells(cells, kind, settings, CV);
  return evaluate(scored, ranking, { cutoff: 0.5, threshold: null }).metrics.logLoss;
}

/** Few features, many rows that are alike, and classes that are a matter of chance. */
function survey(rows) {
  const { uniform } = createRandom([1]);
  const draw = (levels) => range(rows).map(() => Math.floor(levels * uniform()));
  const [sex, deck, age] = [draw(2), draw(3), draw(70)];
  const chance = sex.map((one, row) => 0.15 + 0.45 * one + 0.1 * deck[row]);
  const y = chance.map((p) => (uniform() < p ? 'yes' : 'no'));
  const best = -mean(chance, (p, row) => Math.log(y[row] === 'yes' ? p : 1 - p));
  return { cells: { sex, deck: deck.map((level) => 'abc'[level]), age, y }, best };
}

test('on a survey it comes close to the true probabilities, where the raw votes lose to guessing', async () => {
  const { cells, best } = survey(1000);
  expect(await logLoss(cells, forest)).toBeLessThan(best + 0.02);
  expect(await logLoss(cells, forest, RAW)).toBeGreaterThan(await logLoss(cells, majority));
});

test.each([
  ['two even classes', [0.5]],
  ['a rare class', [0.08]],
  ['four classes', [0.1, 0.3, 0.6]],
])('on pure noise with %s it does as well as guessing', async (_, breaks) => {
  const excess = [];
  for (const seed of range(5)) {
    const { normal, uniform } = createRandom([seed]);
    const y = range(200)
      .map(uniform)
      .map((u) => 'abcd'[breaks.filter((edge) => u > edge).length]);
    const cells = { ...Object.fromEntries(range(5).map((j) => [`x${j}`, y.map(normal)])), y };
    excess.push((await logLoss(cells, forest)) - (await logLoss(cells, majority)));
  }
  // Three numbers that are fitted to 160 rows of noise cost 3 / (2 × 160) on average.
  expect(mean(excess)).toBeLessThan(3 / 160);
});

test('it says which leaf size it chose, and that size gives the same forest', async () => {
  const { cells } = survey(300);
  const chosen = await fitCells(cells, forest);
  const given = await fitCells(cells, forest, chosen.parts.tuning.chosen);
  expect(chosen.parts.tuning.chosen.leaf).toBeGreaterThan(1);
  expect(given.fit.parameters.trees).toEqual(chosen.fit.parameters.trees);
  expect(given.parts.tuning).toBeUndefined();
});

test('with every feature tried, each tree starts with the one that tells the class', async () => {
  const { normal } = createRandom([1]);
  const y = range(100).map((row) => 'ab'[row % 2]);
  const cells = {
    u: y.map(normal),
    v: y.map(normal),
    x: y.map((label) => 9 * (label === 'a') + normal()),
    y,
  };
  const roots = async (tried) =>
    new Set((await fitCells(cells, forest, { tried })).fit.parameters.trees.map(({ columns }) => columns[0]));
  expect([await roots(99), await roots(1)]).toEqual([new Set([2]), new Set([0, 1, 2])]);
});

test('each leaf size is judged by the votes that the trees give once they are pruned to it', () => {
  const { table, task } = taskOfCells(survey(200).cells);
  const rows = trainingRows(selectDataset(table, task), { heldOut: null });
  const { input } = binnedColumns.learn(rows, rows, ignore);
  const batch = { binned: input, labels: rows.labels, groups: null, classes: 2, trees: 5, tried: 2 };
  const grown = forest.subtasks[0].run(batch, contextFor());
  const leaves = leafSizes(200);
  const expected = new Float64Array(200 * leaves.length * 2);
  for (const one of grown) {
    const times = drawBag(one.tree.seed, 200, null, ignore);
    leaves.forEach((leaf, size) => {
      const tree = prune(one, leaf, 2);
      for (const row of range(200).filter((row) => times[row] === 0))
        addVote(tree, input.codes, 3 * row, expected, 2 * (row * leaves.length + size));
    });
  }
  const all = Int32Array.from(range(200));
  expectWithin(tallyOutOfBag(grown, { ...rows, ...input }, all, leaves, ignore), expected, 1e-6);
});

test('calibration recovers the one that the classes were drawn under', () => {
  const { uniform } = createRandom([1]);
  const shares = [0.6, 0.3, 0.1];
  const votes = Float64Array.from(range(60_000), () => 0.01 + uniform());
  const truth = votes.map((vote, at) => (vote / shares[at % 3]) ** 2 * shares[at % 3] ** 1.5);
  const labels = Int32Array.from(range(20_000), (row) => {
    const [a, b, c] = truth.subarray(3 * row);
    truth.set(
      [a, b, c].map((part) => part / (a + b + c)),
      3 * row,
    );
    const u = uniform() * (a + b + c);
    return Number(u > a) + Number(u > a + b);
  });
  const { calibration } = fitCalibration(votes, shares, { labels, weights: [1, 1, 1] }, UNCALIBRATED);
  expectNear(calibration.slope, 2, 0.1);
  expectNear(calibration.sharePower, 1.5, 0.1);
  calibrate(votes, shares, { slope: 2, sharePower: 1.5 });
  expectWithin(votes, truth, 1e-12);
});
