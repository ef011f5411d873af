import { describe, expect, test } from 'vitest';
import { defaultSettings } from '@shared/core/work/settings';
import { ascent } from '@shared/models/ascent';
import { modelAtIteration } from '@shared/models/ascent/parameters';
import { thinnedIterations } from '@shared/models/ascent/thinning';
import { predictLinear } from '@shared/models/linear/linear-model';
import {
  contextFor,
  expectWithin,
  fitTask,
  ignore,
  loadExample,
  reference,
  taskFor,
  trainingData,
  withValues,
} from '../support';
import { confusionOf, estimatesOf, expectRelative } from './linear-support';

const iris = await loadExample('iris');
const defaults = defaultSettings(ascent.settings);
const hardPair = taskFor(iris, { classes: ['versicolor', 'virginica'] });

describe.each(Object.entries(reference('gradient-ascent').pairs))('on pair %s', (_, expected) => {
  const classes = [expected.class_0, expected.class_1];
  const task = taskFor(iris, { classes, positive: classes[1], validation: { plan: 'ordered', share: 0.25 } });
  const fit = (iterations) => fitTask(iris, task, ascent, { standardize: false, iterations });

  test('the history equals the reference', async () => {
    const { history } = (await fit(1000)).parts;
    expect(history.logLikelihood.length).toBe(1001);
    expect(history.names[0]).toEqual({ class: null, term: '(intercept)' });
    for (const { step, weights, log_lik } of expected.steps) {
      expect(history.iterations[step]).toBe(step);
      expectWithin(history.weights.subarray(5 * step, 5 * step + 5), weights, 1e-9);
      expectWithin([history.logLikelihood[step]], [log_lik], 1e-9);
    }
  });

  test('the coefficients and predictions equal the reference', async () => {
    const result = await fit(999);
    expectWithin(estimatesOf(result), expected.steps.at(-1).weights, 1e-9);
    expectWithin([result.parts.logLikelihood], [expected.steps.at(-1).log_lik], 1e-9);
    const positives = result.scored.probabilities.filter((_, at) => at % 2 === 1);
    expectWithin(positives, expected.test.probability_class_1, 1e-9);
    expect(confusionOf(result)).toEqual(expected.test.confusion.counts);
  });
});

test('standardised, a column scaled or shifted by a million changes only its coefficient', async () => {
  const scaled = withValues(iris, ['petal_length'], (value) => value * 1e6);
  const changed = await fitTask(
    withValues(scaled, ['sepal_width'], (value) => value + 1e6),
    hardPair,
    ascent,
  );
  const plain = await fitTask(iris, hardPair, ascent);
  expectWithin(changed.scored.probabilities, plain.scored.probabilities, 1e-9);
  const [intercept, a, b, c, d] = estimatesOf(plain);
  expectRelative(estimatesOf(changed), [intercept - 1e6 * b, a, b, c / 1e6, d], 1e-6);
});

test("a softmax's first step is the step size times the mean of (y - 1/3) x", async () => {
  const { parts } = await fitTask(iris, taskFor(iris), ascent, { iterations: 1, standardize: false });
  // Setosa's sepals are 5.006 long on average, and all flowers' 876.5 / 150.
  expect(parts.history.names[1]).toEqual({ class: 'setosa', term: 'sepal_length' });
  expectWithin(parts.history.weights.subarray(15, 17), [0, (0.1 * (5.006 - 876.5 / 150)) / 3], 1e-12);
  expectWithin([parts.history.logLikelihood[0]], [-150 * Math.log(3)], 1e-9);
});

describe('the history', () => {
  const data = trainingData(iris, hardPair);

  test('of a long run has every log-likelihood, and predicts at a kept step as a run ending there does', async () => {
    const settings = { ...defaults, standardize: false, iterations: 20_000 };
    const { fit, parts } = await fitTask(iris, hardPair, ascent, settings);
    const { iterations: kept, weights, logLikelihood } = parts.history;
    expect([logLikelihood.length, kept.at(-1), weights.length]).toEqual([20_001, 20_000, 5 * kept.length]);
    expect(kept.length).toBeLessThanOrEqual(2001);
    const iterations = kept.at(-100);
    const shorter = await fitTask(iris, hardPair, ascent, { ...settings, iterations });
    expect(shorter.parts.logLikelihood).toBe(logLikelihood[iterations]);
    const probabilities = predictLinear(modelAtIteration(fit.parameters, iterations), data.matrix, ignore);
    expectWithin(probabilities, shorter.scored.probabilities, 1e-15);
  });

  test('is not kept in a fold', () => {
    expect(ascent.fit(data, defaults, contextFor([1], { final: false })).parameters.path).toBeNull();
  });

  test('is streamed, thinned, while it grows', () => {
    const curves = [];
    const progress = (share, live) => share === 0.5 && curves.push(...live().curves);
    const { parameters } = ascent.fit(data, defaults, contextFor([1], { progress }));
    const [{ x, y }] = curves;
    expect([x[0], x.at(-1), x.length]).toEqual([0, 500, 300]);
    expect(y).toEqual(x.map((step) => parameters.path.trace.logLikelihood[step]));
  });

  test('is thinned to rising steps from the first to the last, and to all of them where they fit', () => {
    for (const count of [20, 300, 2001]) {
      for (const last of [1, 2, count - 1, count, count + 1, 7 * count, 5_000_000]) {
        const steps = thinnedIterations(last, count);
        expect([steps[0], steps.at(-1), steps.length]).toEqual([0, last, Math.min(count, last + 1)]);
        expect(steps.every((step, at) => at === 0 || step > steps[at - 1])).toBe(true);
      }
    }
  });
});
