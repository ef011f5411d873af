import { describe, expect, test } from 'vitest';
import { LIMITS } from '@shared/core/limits';
import { logistic } from '@shared/models/logistic';
import { INTERVAL_CAPTIONS } from '@shared/present/coefficients';
import {
  codesWithoutNotes,
  expectFinite,
  expectWithin,
  fitCells,
  fitTask,
  loadExample,
  reference,
  taskFor,
  withValues,
} from '../support';
import { confusionOf, estimatesOf, expectRelative, noisyCells } from './linear-support';

const { glm, multinom, l2: penalized } = reference('logistic');
const iris = await loadExample('iris');
const hardPair = { classes: ['versicolor', 'virginica'], positive: 'virginica' };
const fitIris = (table, changes, settings) => fitTask(table, taskFor(table, changes), logistic, settings);
const field = (result, name) => result.parts.coefficients.rows.map((row) => row[name]);

function expectGlm(result, expected) {
  expectRelative(estimatesOf(result), expected.coefficients, 1e-6);
  expectRelative(field(result, 'se'), expected.se, 1e-6);
  expectRelative(field(result, 'p'), expected.p, 1e-4);
  expectWithin(
    [result.parts.logLikelihood, result.parts.aic / 2],
    [expected.log_lik, expected.aic / 2],
    1e-8,
  );
  expect(confusionOf(result)).toEqual(expected.confusion.counts);
  expect(codesWithoutNotes(result)).toEqual([]);
}

describe("without a penalty it equals R's glm", () => {
  const expected = glm.iris_versicolor_virginica;

  test('on versicolor against virginica, with Wald intervals', async () => {
    const result = await fitIris(iris, hardPair, { l2: 0 });
    expectGlm(result, expected);
    const { rows, against, finite } = result.parts.coefficients;
    expect([rows[0].class, rows[0].term, against, finite]).toEqual([
      'virginica',
      '(intercept)',
      'versicolor',
      true,
    ]);
    const [estimate, se] = [expected.coefficients[3], expected.se[3]];
    expectWithin(rows[3].interval, [estimate - 1.959964 * se, estimate + 1.959964 * se], 1e-5);
  });

  test("on the penguins' sex, with a category and dropped rows", async () => {
    const table = await loadExample('penguins');
    const features = ['species', 'bill_length_mm', 'body_mass_g'];
    const task = taskFor(table, { target: 'sex', positive: 'male', features, missing: 'drop' });
    expectGlm(await fitTask(table, task, logistic, { l2: 0 }), glm.penguins_sex);
  });

  test.each([
    [1e6, true],
    [1e6, false],
    [1e-6, false],
  ])('with a column scaled by %d (standardize %s)', async (factor, standardize) => {
    const table = withValues(iris, ['petal_length'], (value) => value * factor);
    const rescale = (values) => values.with(3, values[3] / factor);
    const scaled = { ...expected, coefficients: rescale(expected.coefficients), se: rescale(expected.se) };
    expectGlm(await fitIris(table, hardPair, { l2: 0, standardize }), scaled);
  });

  test.each([true, false])('with a column shifted by a million (standardize %s)', async (standardize) => {
    const table = withValues(iris, ['petal_length'], (value) => value + 1e6);
    const result = await fitIris(table, hardPair, { l2: 0, standardize });
    const { coefficients, se, log_lik } = expected;
    expectRelative(estimatesOf(result), coefficients.with(0, coefficients[0] - 1e6 * coefficients[3]), 1e-6);
    expectRelative(field(result, 'se').slice(1), se.slice(1), 1e-6);
    expectWithin([result.parts.logLikelihood], [log_lik], 1e-8);
  });
});

describe("without a penalty it equals R's multinom", () => {
  test('on Iris, where the likelihood levels off', async () => {
    const expected = multinom.iris_tight;
    const result = await fitIris(iris, {}, { l2: 0 });
    const estimates = estimatesOf(result);
    const difference = estimates.slice(5).map((value, j) => value - estimates[j]);
    expectRelative(difference, expected.virginica_minus_versicolor, 1e-3);
    expectWithin(
      [result.parts.logLikelihood, result.parts.aic / 2],
      [expected.log_lik, expected.aic / 2],
      1e-4,
    );
    expect(confusionOf(result)).toEqual(expected.confusion_argmax.counts);
  });

  test("on the sum of Iris's features, against the first class", async () => {
    const expected = multinom.iris_sum_only;
    const numbers = iris.columns.filter((column) => column.kind === 'number');
    const species = iris.columns.find((column) => column.name === 'species');
    const y = Array.from(species.codes, (code) => species.levels[code]);
    const sum = y.map((_, row) => numbers.reduce((total, column) => total + column.values[row], 0));
    const result = await fitCells({ sum, y }, logistic, { l2: 0 });
    expectRelative(estimatesOf(result), Object.values(expected.coefficients_against_setosa).flat(), 1e-3);
    expectWithin(
      [result.parts.logLikelihood, result.parts.aic / 2],
      [expected.log_lik, expected.aic / 2],
      1e-4,
    );
    expect(confusionOf(result)).toEqual(expected.confusion_argmax.counts);
    expect(result.parts.coefficients).toMatchObject({ against: 'setosa', finite: true });
  });

  test('on a table of counts, whose log odds ratios and errors are known in closed form', async () => {
    const counts = { a: [10, 4], b: [6, 8], c: [3, 9] };
    const rows = Object.entries(counts).flatMap(([y, both]) =>
      both.flatMap((count, x) => Array(count).fill({ x, y })),
    );
    const result = await fitCells({ x: rows.map(({ x }) => x), y: rows.map(({ y }) => y) }, logistic, {
      l2: 0,
    });
    expectRelative(
      estimatesOf(result),
      [6 / 10, 8 / 4 / (6 / 10), 3 / 10, 9 / 4 / (3 / 10)].map(Math.log),
      1e-6,
    );
    const cells = [
      [6, 10],
      [6, 10, 8, 4],
      [3, 10],
      [3, 10, 9, 4],
    ];
    const errors = cells.map((used) => Math.sqrt(used.reduce((sum, count) => sum + 1 / count, 0)));
    expectRelative(field(result, 'se'), errors, 1e-6);
  });
});

describe('with a penalty', () => {
  async function expectScikitLearn(table, expected) {
    const features = table.columns.slice(0, -1).map((column) => column.name);
    const target = table.columns.at(-1).name;
    const result = await fitTask(table, taskFor(table, { target, features }), logistic, { l2: 1 });
    const { terms } = result.fit.preprocessing;
    const { logLikelihood, coefficients } = result.parts;
    const vectors = [...new Set(field(result, 'class'))].map((name) => {
      const [intercept, ...slopes] = coefficients.rows
        .filter((row) => row.class === name)
        .map((row) => row.estimate);
      return {
        intercept: slopes.reduce((sum, slope, j) => sum + slope * terms[j].center, intercept),
        slopes: slopes.map((slope, j) => slope * terms[j].scale),
      };
    });
    const slopes = vectors.flatMap((vector) => vector.slopes);
    expectRelative([Math.hypot(...slopes) ** 2 / 2 - logLikelihood], [expected.objective], 1e-6);
    expectWithin([-logLikelihood / table.rows], [expected.log_loss], 1e-5);
    expect(confusionOf(result)).toEqual(expected.confusion.counts);
    expect(codesWithoutNotes(result)).toEqual([]);
    if (!expected.coefficients) return;
    expectWithin(slopes, expected.coefficients.flat(), 1e-3);
    expectWithin(
      vectors.map((vector) => vector.intercept),
      expected.intercepts,
      1e-3,
    );
  }

  test.each(Object.keys(penalized))('it equals scikit-learn on %s', async (name) => {
    await expectScikitLearn(await loadExample(name), penalized[name]);
  });

  test('it equals scikit-learn with one column scaled and another shifted by a million', async () => {
    const scaled = withValues(await loadExample('wine'), ['alcohol'], (value) => value * 1e6);
    await expectScikitLearn(
      withValues(scaled, ['malic_acid'], (value) => value + 1e6),
      penalized.wine,
    );
  });

  test('intervals are labelled approximate, and there are no p-values or AIC', async () => {
    const result = await fitIris(iris, {}, { l2: 1 });
    expect(result.parts.coefficients).toMatchObject({ against: null, finite: true });
    expect(INTERVAL_CAPTIONS[result.parts.coefficients.intervals]).toMatch(/^Approximate/);
    expect(field(result, 'se').every((se) => se > 0)).toBe(true);
    expect(field(result, 'p').every((p) => p === null)).toBe(true);
    expect(result.parts.aic).toBeUndefined();
  });

  test("a slope's standard error includes the penalty's curvature", async () => {
    // The optimum is at zero by symmetry, where the curvature is 4 rows * 1/4 + l2.
    const result = await fitCells({ x: [-1, -1, 1, 1], y: ['a', 'b', 'a', 'b'] }, logistic, { l2: 3 });
    expectWithin(field(result, 'se'), [1, 0.5], 1e-9);
  });

  test("without standardising it is on the file's slopes, and a shift changes none of them", async () => {
    const settings = { l2: 2, standardize: false };
    const plain = await fitIris(iris, hardPair, settings);
    const width = iris.columns.find((column) => column.name === 'petal_width').values;
    const { truth, probabilities } = plain.scored;
    const pull = truth.reduce((sum, y, at) => sum + (y - probabilities[2 * at + 1]) * width[50 + at], 0);
    expectWithin([pull], [2 * estimatesOf(plain)[4]], 1e-8);
    const shifted = await fitIris(
      withValues(iris, ['petal_width'], (value) => value + 1e6),
      hardPair,
      settings,
    );
    expectRelative(estimatesOf(shifted).slice(1), estimatesOf(plain).slice(1), 1e-6);
  });

  test('there are no intervals past the limit on a Hessian', async () => {
    const result = await fitCells(noisyCells(1, 200, LIMITS.denseParameters / 20, 20), logistic, {});
    expect(field(result, 'interval').every((interval) => interval === null)).toBe(true);
    expect(INTERVAL_CAPTIONS[result.parts.coefficients.intervals]).toContain('2,000');
    expect(codesWithoutNotes(result)).toEqual([]);
    expectFinite(result.parts);
  });
});
