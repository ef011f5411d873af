import { mean, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { defaultSettings } from '@shared/core/work/settings';
import { hierarchical } from '@shared/models/hierarchical';
import { mixture } from '@shared/models/mixture';
import { createRelabel } from '@shared/models/mixture/relabel';
import { createState, reorderGroups } from '@shared/models/normal/state';
import { createRandom, shuffle } from '@shared/numerics/random/random';
import { checkVerdict } from '@shared/present/check';
import { firstChoice, viewNormals } from '@shared/present/figures/normals';
import { samplerVerdict } from '@shared/present/posterior';
import { createMatrix, writeColumn } from '@shared/wasm/matrix/design-matrix';
import {
  codesOf,
  contextFor,
  expectFinite,
  fitTask,
  ignore,
  loadExample,
  taskFor,
  taskOfCells,
  trainingData,
  warningOf,
  withValues,
} from '../support';
import { accuracyOf, blobs, BOTH, iris, parameterOf, predictedClasses, SHORT } from './support';

const penguins = await loadExample('penguins');
const task = taskFor(iris);
const FOLDS = { validation: { plan: 'cv', folds: 5 } };

describe.each(BOTH)('$id', async (kind) => {
  const result = await fitTask(iris, task, kind);

  test('converges on Iris by default', () => {
    expect(samplerVerdict(result.parts.posterior).passed).toBe(true);
    expect(accuracyOf(result)).toBeGreaterThan(0.96);
  });

  test('converges on Penguins by default, and names the features that it leaves out', async () => {
    const held = await fitTask(penguins, taskFor(penguins, { target: 'species', ...FOLDS }), kind);
    expect(samplerVerdict(held.parts.posterior).passed).toBe(true);
    expect(accuracyOf(held)).toBeGreaterThan(0.96);
    const { message } = warningOf(held, 'features-unused');
    expect(message).toContain('“island” and “sex”');
    expect(message.includes('“year”')).toBe(kind === mixture);
  });

  test('classifies as before when a column changes its unit, with the likelihood in the new unit', async () => {
    const { name } = iris.columns[2];
    const changed = await fitTask(
      withValues(iris, [name], (value) => 1000 * value + 32),
      task,
      kind,
    );
    expect(predictedClasses(changed)).toEqual(predictedClasses(result));
    expect(parameterOf(changed, `sd[${name}]`).mean / parameterOf(result, `sd[${name}]`).mean).toBeCloseTo(
      1000,
      3,
    );
    expect(changed.parts.criteria.loo.value - result.parts.criteria.loo.value).toBeCloseTo(
      300 * Math.log(1000),
      3,
    );
  });

  test('has single draws whose predictions vary round the whole', () => {
    const { matrix } = trainingData(iris, task);
    const draws = range(0, 1, 1 / 500).map((position) =>
      kind.predictDraw(result.fit.parameters, position, { matrix }, ignore),
    );
    expect(draws[0]).not.toEqual(draws[1]);
    result.scored.probabilities.forEach((value, at) =>
      expect(Math.abs(mean(draws, (draw) => draw[at]) - value)).toBeLessThan(0.05),
    );
  });

  test('gives probabilities for a new row of absurd size', () => {
    const matrix = createMatrix(2, 4);
    range(4).forEach((column) => writeColumn(matrix, column, [1e300 * (-1) ** column, Infinity]));
    const probabilities = kind.predict(result.fit.parameters, { matrix }, ignore);
    expect(probabilities.reduce((a, b) => a + b)).toBeCloseTo(2, 12);
  });

  test('keeps only thinned draws in a fold', async () => {
    const context = contextFor([1], { final: false });
    const { parameters } = await kind.fit(trainingData(iris, task), defaultSettings(kind.settings), context);
    expect(parameters.draws).toBeNull();
    expect(parameters.states.values.length).toBeLessThan(result.fit.parameters.states.values.length / 4);
  });

  test('opens its view on the petals, and copes with a choice that is out of date', () => {
    const part = result.parts.normals;
    const { feature, second } = firstChoice(part);
    expect([part.features[feature], part.features[second]].join()).toMatch(/petal.*petal/);
    expect(viewNormals(part, { feature: 9, second: 9, below: NaN })).toEqual(
      viewNormals(part, firstChoice(part)),
    );
  });

  test('recovers the truth of a large table, passes its check, and keeps its parts bounded', async () => {
    const made = blobs([6000, 4000], 2, 4);
    const large = await fitTask(made.table, taskFor(made.table, made.task), kind, SHORT);
    const { normals, check, criteria } = large.parts;
    [0, 0, 4, 4].forEach((value, at) => expect(normals.fitted.means[at]).toBeCloseTo(value, 1));
    [1, 0, 0, 1].forEach((value, at) => expect(normals.fitted.covariance[at]).toBeCloseTo(value, 1));
    // Twice the entropy of a standard normal pair, and for the mixture that of its weights too.
    const deviance = 2 * Math.log(2 * Math.PI * Math.E) + (kind === mixture ? 1.33 : 0);
    expect(criteria.loo.value / 10_000).toBeCloseTo(deviance, 1);
    expect(checkVerdict(check.statistics).passed).toBe(true);
    expect(normals.sample.labels).toHaveLength(1000);
    expect(normals.histograms[0].counts.reduce((a, b) => a + b)).toBe(10_000);
    expectFinite(viewNormals(normals, firstChoice(normals)));
  });
});

test('the mixture draws the same when the class labels are shuffled', async () => {
  const data = trainingData(iris, task);
  const labels = data.labels.slice();
  shuffle(labels, createRandom([3]));
  const settings = { ...defaultSettings(mixture.settings), ...SHORT };
  const own = await mixture.fit(data, settings, contextFor([1]));
  const shuffled = await mixture.fit({ ...data, labels }, settings, contextFor([1]));
  expect([...shuffled.parameters.draws.values]).toEqual([...own.parameters.draws.values]);
  expect(shuffled.parameters.classShares).not.toEqual(own.parameters.classShares);
});

test('the mixture says that Iris has a second mode, and draws ellipses that hold their rows', async () => {
  const result = await fitTask(iris, task, mixture);
  expect(codesOf(result)).toContain('rival-mode');
  const { figures, grids } = viewNormals(result.parts.normals, firstChoice(result.parts.normals));
  const [setosa, ellipse] = ['setosa', 'Component 1'].map((name) =>
    figures[1].series.find((one) => one.name === name),
  );
  const isInside = (x, y) =>
    new Set(
      range(1, ellipse.x.length).map((at) =>
        Math.sign(
          (ellipse.x[at] - ellipse.x[at - 1]) * (y - ellipse.y[at]) -
            (ellipse.y[at] - ellipse.y[at - 1]) * (x - ellipse.x[at]),
        ),
      ),
    ).size === 1;
  expect(setosa.x.filter((x, row) => isInside(x, setosa.y[row])).length).toBeGreaterThan(46);
  expect(grids[0].grid.rows[0].slice(3)).toEqual(['50.0', '0.0', '0.0']);
});

test('the mixture weighs rival groupings on all rows, and not on the sample that it searches', async () => {
  // Two components can split the four corners either way, and `b` splits them a little more cleanly.
  const { normal } = createRandom([1]);
  const corners = (gap, period) =>
    range(60_000).map((row) => gap * (Math.floor(row / period) % 2) + normal());
  const { table, task } = taskOfCells({
    a: corners(6, 1),
    b: corners(6.06, 2),
    y: range(60_000).map((row) => 'ppqq'[row % 4]),
  });
  const data = trainingData(table, task);
  const settings = { ...defaultSettings(mixture.settings), chains: 1, warmup: 5, draws: 10 };
  for (const seed of range(6)) {
    const fit = await mixture.fit(data, settings, contextFor([seed]));
    expect(codesOf(fit)).toEqual([]);
    expect(Math.max(...fit.parameters.classShares[0])).toBeGreaterThan(0.99);
  }
});

test('switched labels are put back, with an empty component taking the one left over', () => {
  const pivot = createState(
    { groups: 3, size: 2 },
    Float64Array.of(0, 0, 5, 0, 0, 5, 1, 0, 0, 1, 0.5, 0.3, 0.2),
  );
  const draw = createState(pivot, Float64Array.of(0.2, 0, 5, 0.1, 4.9, 0, 1, 0, 0, 1, 0.6, 0.399, 0.001));
  const switched = createState(draw, draw.all.slice());
  reorderGroups(draw, [2, 0, 1], switched);
  expect(createRelabel(pivot)(switched)).toBe(true);
  expect(switched.all).toEqual(draw.all);
});

test('a small class borrows strength where the others are alike', async () => {
  const made = blobs([2, ...new Array(9).fill(30)], 1, 0);
  const table = withValues(made.table, ['x1'], (value, row) => (row < 2 ? 1.5 : value));
  const result = await fitTask(table, taskFor(table, made.task), hierarchical);
  expect(parameterOf(result, 'mean[c0, x1]').mean).toBeLessThan(0.5);
  expect(samplerVerdict(result.parts.posterior).passed).toBe(true);
});

test('criteria are comparable only for the same model and inputs', async () => {
  const keys = [];
  for (const kind of BOTH) {
    for (const inputs of ['all', 'sum'])
      keys.push((await fitTask(iris, task, kind, { ...SHORT, inputs })).parts.criteria.outcomeKey);
  }
  expect(new Set(keys).size).toBe(4);
});
