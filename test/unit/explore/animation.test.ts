import { mean, range, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { animation } from '@shared/explain/surfaces/animation';
import { gridAxes, overGrid } from '@shared/explain/surfaces/other-features';
import { panelProbabilities, sideOf } from '@shared/explain/surfaces/surface';
import { FULL_PROBABILITY } from '@shared/explain/surfaces/types';
import { confusionOf } from '@shared/metrics/decision';
import { ascent } from '@shared/models/ascent';
import { bayesLogistic } from '@shared/models/bayes-logistic';
import { logistic } from '@shared/models/logistic';
import { SINGLE_MODELS } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { atIteration, predict } from '@shared/pipeline/pipeline';
import { selectDataset } from '@shared/task/dataset';
import { expectWithin, fitTask, ignore, loadExample, reference, tableOf, taskFor } from '../support';

const iris = await loadExample('iris');
const MEASURES = iris.columns.slice(0, 4).map(({ name }) => name);
const SHORT_RUN = { chains: 2, warmup: 200, draws: 200 };
const WATCHED = { classes: ['setosa', 'versicolor'], validation: { plan: 'ordered', share: 0.25 } };

async function fit(table, changes, kind, settings) {
  const task = taskFor(table, changes);
  const result = await fitTask(table, task, kind, settings);
  const dataset = selectDataset(table, task);
  const shoot = (features, mode = 'follow', progress = ignore) =>
    animation(
      { dataset, result: { ...result, history: result.parts.history }, features, mode, rule: task },
      progress,
    );
  return { task, dataset, result, shoot };
}

const at = ({ probabilities }, size, k, i, j) => probabilities[(k * size + j) * size + i] / FULL_PROBABILITY;

describe('the grid-averaged surface equals the reference', async () => {
  const { step, panels } = reference('gradient-ascent').surface;
  const { dataset, result } = await fit(iris, WATCHED, ascent, { standardize: false });
  const { preprocessing } = result.fit;

  test.each(panels)('over $row_feature and $column_feature', (panel) => {
    const [x, y] = [panel.row_feature, panel.column_feature].map((name) =>
      sideOf(dataset, preprocessing, name, 5),
    );
    const others = overGrid(gridAxes(dataset, preprocessing, ignore), preprocessing.codings, 25);
    const [exact] = panelProbabilities(x, y, others, [atIteration(result.fit, step)], 1, ignore);
    const versicolor = range(5).flatMap((i) => range(5).map((j) => exact[(j * 5 + i) * 2 + 1]));
    expectWithin(versicolor, panel.mean_probability.flat(), 1e-9);
  });

  test('and so does an animation, to its 16 bits', async () => {
    const { shoot } = await fit(iris, WATCHED, ascent, { standardize: false, iterations: step });
    const { size, frames } = shoot(MEASURES, 'average');
    for (const { row_feature, column_feature, mean_probability } of panels) {
      const surface = frames
        .at(-1)
        .surfaces.find(({ x, y }) => MEASURES[x] === row_feature && MEASURES[y] === column_feature);
      const quarters = range(5).map((point) => (point * (size - 1)) / 4);
      const found = quarters.flatMap((i) => quarters.map((j) => at(surface, size, 1, i, j)));
      expectWithin(found, mean_probability.flat(), 0.5 / FULL_PROBABILITY);
    }
  });
});

test('following the data, the log-odds are the least-squares fit of the rows’ log-odds, categories included', async () => {
  // On a full lattice the two features are uncorrelated, so that each slope is a simple regression's.
  const random = createRandom([2]);
  const [u, v] = [range(100).map((row) => row % 10), range(100).map((row) => Math.floor(row / 10))];
  const w = u.map((x, row) => x - v[row] + 3 * random.normal());
  const c = u.map((x) => (x + 4 * random.normal() > 5 ? 'high' : 'low'));
  const y = w.map((x, row) => (x / 4 + Number(c[row] === 'high') + 2 * random.normal() > 0 ? 'b' : 'a'));
  const { result, shoot } = await fit(tableOf({ u, v, w, c, y }), { target: 'y' }, logistic);
  const logOdds = u.map((_, row) =>
    Math.log(result.scored.probabilities[2 * row + 1] / result.scored.probabilities[2 * row]),
  );
  const slope = (xs) => sum(xs, (x, row) => (x - 4.5) * logOdds[row]) / sum(xs, (x) => (x - 4.5) ** 2);
  const { size, frames } = shoot(['u', 'v']);
  for (const [i, j] of [
    [0, 0],
    [size - 1, 3],
    [7, size - 1],
  ]) {
    const [du, dv] = [i, j].map((point) => (9 * point) / (size - 1) - 4.5);
    const expected = 1 / (1 + Math.exp(-mean(logOdds) - slope(u) * du - slope(v) * dv));
    expectWithin([at(frames[0].surfaces[0], size, 1, i, j)], [expected], 1 / FULL_PROBABILITY);
  }
});

const USING_FEATURES = SINGLE_MODELS.filter(({ id }) => id !== 'majority').map((kind) => [kind.id, kind]);

test.each(USING_FEATURES)('%s paints three species in both ways', async (_, kind) => {
  const { shoot } = await fit(
    iris,
    {},
    kind,
    kind.predictDraw ? SHORT_RUN : { ...(kind.atIteration && { iterations: 20 }) },
  );
  for (const mode of ['follow', 'average']) {
    const { size, frames } = shoot(MEASURES.slice(1), mode);
    const { surfaces } = frames.at(-1);
    expect(surfaces.map(({ x, y }) => `${x}${y}`)).toEqual(['01', '02', '12']);
    const totals = range(size).map((i) => sum(range(3), (k) => at(surfaces[2], size, k, i, 3)));
    expectWithin(totals, Array(size).fill(1), 2 / FULL_PROBABILITY);
    expect(at(surfaces[2], size, 0, 0, 0)).toBeGreaterThan(0.5);
    expect(at(surfaces[2], size, 2, size - 1, size - 1)).toBeGreaterThan(0.5);
  }
});

test("a sampled model's surface is its prediction, to the draws' Monte Carlo error", async () => {
  const features = ['sepal_length', 'sepal_width'];
  const { result, shoot } = await fit(iris, { features }, bayesLogistic, SHORT_RUN);
  const { size, frames, caption } = shoot(features);
  const middle = tableOf({ sepal_length: [6.1], sepal_width: [3.2] });

  const found = range(3).map((k) => at(frames[0].surfaces[0], size, k, (size - 1) / 2, (size - 1) / 2));
  expectWithin(
    found,
    predict(result.fit, { columns: middle.columns, index: Int32Array.of(0) }, ignore),
    0.02,
  );
  expect(caption).toContain('posterior draws');
});

describe('an animation of gradient ascent', () => {
  test('runs from an even surface to the fit, crowded towards its start, and counts the test rows', async () => {
    const { task, result, shoot } = await fit(iris, WATCHED, ascent, { standardize: false });
    const shares = [];
    const { frames, basis } = shoot(MEASURES, 'follow', (share) => shares.push(share));
    const steps = frames.map(({ iteration }) => iteration);
    expect([steps.length, steps[0], steps[1], steps.at(-1), basis]).toEqual([90, 0, 1, 1000, 'held-out']);
    expect(steps[45]).toBeLessThan(100);
    expect(frames[10].logLikelihood).toBeCloseTo(-28.47021738436, 9);
    expect(new Set(frames[0].surfaces[0].probabilities)).toEqual(new Set([32_768]));
    expect([sum(frames[0].wrong), sum(frames.at(-1).wrong)]).toEqual([50, 0]);
    expect(frames.at(-1).confusion).toEqual(confusionOf(result.scored, task));
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  });

  test('counts the training rows under cross-validation, and ends at the last step of a thinned history', async () => {
    const changes = { validation: { plan: 'cv', folds: 2 }, threshold: 0.7 };
    const { frames, basis } = (await fit(iris, changes, ascent, { iterations: 5000 })).shoot(
      MEASURES.slice(2),
    );
    expect([basis, frames.at(-1).iteration]).toEqual(['training', 5000]);
    expect(frames[0].confusion).toEqual(Array(3).fill([0, 0, 0, 50]));
  });
});

test.each([
  { plan: 'cv', folds: 5 },
  { plan: 'holdout', share: 0.3 },
])('without a history the rows are judged as they were scored (%j)', async (validation) => {
  const { task, result, shoot } = await fit(iris, { validation, features: MEASURES.slice(0, 2) }, logistic);
  const { frames, basis } = shoot(MEASURES.slice(0, 2));
  const [{ iteration, wrong, confusion }] = frames;
  expect([frames.length, iteration, basis, confusion]).toEqual([
    1,
    null,
    'held-out',
    confusionOf(result.scored, task),
  ]);
  expect(sum(result.scoredRows, (row) => wrong[row])).toBe(
    result.scoredRows.length - sum(confusion, (row, k) => row[k]),
  );
  expect(sum(wrong) / 150).toBeCloseTo(0.2, 1);
});

test.each(['follow', 'average'])(
  'a surface is flat along a feature that was set aside (%s)',
  async (mode) => {
    const a = range(40).map(Math.sin);
    const table = tableOf({
      a,
      b: a.map((x) => 2 * x),
      c: a.map(() => 7),
      y: a.map((x, row) => Number(x > Math.cos(7 * row))),
    });
    const { size, frames, caption } = (await fit(table, {}, logistic)).shoot(['a', 'b', 'c'], mode);
    const [ab, , bc] = frames[0].surfaces;
    expect(at(ab, size, 1, 0, 0)).toBe(at(ab, size, 1, 0, size - 1));
    expect(at(ab, size, 1, 0, 0)).toBeLessThan(at(ab, size, 1, size - 1, 0));
    expect(new Set(bc.probabilities).size).toBe(2);
    expect(caption).toContain('does not use “b” and “c”');
  },
);

test('a large grid is sampled, the same every time', async () => {
  const cancer = await loadExample('breast_cancer');
  const { task, shoot } = await fit(cancer, {}, logistic);
  const [first, second] = [0, 1].map(() => shoot(task.features.slice(0, 2), 'average'));
  expect(first).toEqual(second);
  expect(first.caption).toContain('a fixed sample');
});

test('where each fold has its own cut-off, the rings add up to the confusion matrix', async () => {
  const changes = { classes: ['versicolor', 'virginica'], validation: { plan: 'cv', folds: 5 } };
  const { dataset, result } = await fit(iris, changes, logistic);
  const rule = { cutoff: 0.5, threshold: null, foldCutoffs: [1, 0.5, 0, 0.5, 0.5] };
  const request = { dataset, kind: logistic, result, features: MEASURES.slice(2), mode: 'follow', rule };
  const [{ wrong, confusion }] = animation(request, ignore).frames;
  expect(sum(wrong)).toBe(confusion[0][1] + confusion[1][0]);
  expect(sum(wrong)).toBeGreaterThanOrEqual(20);
});
