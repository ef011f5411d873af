import { deviation, range } from 'd3-array';
import { describe, expect, it, vi } from 'vitest';
import { resolveSettings } from '@shared/core/work/settings';
import { parameterDraws } from '@shared/mcmc/chains';
import { summarizeParameter } from '@shared/mcmc/diagnostics';
import { bayesLogistic } from '@shared/models/bayes-logistic';
import { posteriorTarget } from '@shared/models/bayes-logistic/target';
import { outcomeRows } from '@shared/models/linear/linear-model';
import { INTERCEPT } from '@shared/models/parts';
import { genericVector } from '@shared/numerics/algebra/vectors';
import { createRandom } from '@shared/numerics/random/random';
import { checkVerdict } from '@shared/present/check';
import { samplerVerdict } from '@shared/present/posterior';
import {
  codesOf,
  contextFor,
  expectFinite,
  expectNear,
  expectWithin,
  fitCells,
  fitTask,
  inlineHost,
  loadExample,
  reference,
  taskFor,
  trainingData,
  withValues,
} from '../support';

vi.setConfig({ testTimeout: 60_000 });

const iris = await loadExample('iris');
const SHORT = { chains: 2, warmup: 200, draws: 300 };
const { poll } = inlineHost;

const fitBayes = (cells, settings, changes) => fitCells(cells, bayesLogistic, settings, changes);

function normals(rows, seed) {
  const random = createRandom([seed]);
  return Array.from({ length: rows }, () => random.normal());
}

describe('on versicolor against virginica', async () => {
  const expected = reference('bayes').logistic;
  const task = taskFor(iris, { classes: ['versicolor', 'virginica'], positive: 'virginica' });
  const { terms, matrix } = trainingData(iris, task);
  const { fit, parts, scored } = await fitTask(iris, task, bayesLogistic);
  const { parameters } = fit;

  it('matches JAGS’s posterior', () => {
    Object.values(expected.posterior).forEach((theirs, p) => {
      const own = summarizeParameter('', parameterDraws(parameters.run.draws, p), 4, poll);
      expect(own.essBulk).toBeGreaterThan(1000);
      expectNear(own.mean, theirs.mean, 0.15 * theirs.sd);
      expectNear(own.sd, theirs.sd, 0.1 * theirs.sd);
      expectNear(own.interval[0], theirs['q2.5'], 0.4 * theirs.sd);
      expectNear(own.interval[1], theirs['q97.5'], 0.4 * theirs.sd);
    });
    expect([samplerVerdict(parts.posterior).passed, checkVerdict(parts.check.statistics).passed]).toEqual([
      true,
      true,
    ]);
  });

  it('matches its probabilities and criteria', () => {
    expected.mean_probability_virginica.forEach((p, row) =>
      expectNear(scored.probabilities[2 * row + 1], p, 0.03),
    );
    expectNear(parts.criteria.dic.value, expected.dic.dic, 1);
    expectNear(-2 * parts.logLikelihood, expected.dic.deviance_at_posterior_mean, 1);
    expectNear(parts.criteria.waic.value / -2, expected.waic.elpd, 0.5);
    expectNear(parts.criteria.loo.value / -2, expected.loo.elpd, 0.5);
  });

  it('shows coefficients and draws in the file’s units', () => {
    terms.forEach(({ name, scale }, j) => {
      const { mean, sd } = expected.posterior[name];
      const { estimate, interval } = parts.coefficients.rows[j + 1];
      expectNear(estimate * scale, mean, 0.15 * sd);
      expect(parts.posterior.parameters[j + 1]).toMatchObject({
        name,
        mean: expect.closeTo(estimate, 9),
        interval,
      });
    });
    expectNear(parts.posterior.parameters[0].mean, parts.coefficients.rows[0].estimate, 1e-9);
  });

  it('predicts the mean of its draws’ predictions', () => {
    const draws = Array.from({ length: 1000 }, (_, d) =>
      bayesLogistic.predictDraw(parameters, (d + 0.5) / 1000, { matrix }, poll),
    );
    expect(draws[0]).not.toEqual(draws[999]);
    scored.probabilities.forEach((p, at) =>
      expectNear(draws.reduce((sum, draw) => sum + draw[at], 0) / 1000, p, 1e-12),
    );
  });
});

it('has a gradient and a curvature that are the density’s derivatives', () => {
  const rows = outcomeRows(trainingData(iris, taskFor(iris)));
  const { size, density, curvature } = posteriorTarget(rows, { priorScale: 2, interceptScale: 3 }, poll);
  const point = genericVector(size);
  const at = (i, shift) => {
    const gradient = new Float64Array(size);
    return {
      value: density(
        point.map((x, j) => (j === i ? x + shift : x)),
        gradient,
      ),
      gradient,
    };
  };
  const hessian = curvature(point);
  for (let i = 0; i < size; i++) {
    const [below, above] = [at(i, -1e-5), at(i, 1e-5)];
    expectNear((above.value - below.value) / 2e-5, at(i, 0).gradient[i], 1e-5);
    for (let j = 0; j <= i; j++)
      expectNear((below.gradient[j] - above.gradient[j]) / 2e-5, hessian[i * size + j], 1e-5);
  }
});

describe('a change in a column’s unit', () => {
  const task = taskFor(iris);
  const { name } = iris.columns[2];
  const dataIn = (change) => trainingData(withValues(iris, [name], change), task);
  const [plain, shifted] = [dataIn((value) => value), dataIn((value) => 1e4 * value + 273)];
  const drawsOf = ({ posterior: { draws } }, term, species) =>
    parameterDraws(draws, draws.names.indexOf(`${term}[${species}]`));

  it('by a power of two changes no bit of the probabilities', async () => {
    const before = await fitTask(iris, task, bayesLogistic, SHORT);
    const after = await fitTask(
      withValues(iris, [name], (value) => 8192 * value),
      task,
      bayesLogistic,
      SHORT,
    );
    expect(after.scored.probabilities).toEqual(before.scored.probabilities);
    for (const species of plain.classes)
      expect(drawsOf(after.parts, name, species)).toEqual(
        drawsOf(before.parts, name, species).map((slope) => slope / 8192),
      );
  });

  it('leaves the sampler the same density', () => {
    expectWithin(shifted.matrix.values, plain.matrix.values, 1e-12);
    const [before, after] = [plain, shifted].map((data) => {
      const { size, density } = posteriorTarget(
        outcomeRows(data),
        { priorScale: 2, interceptScale: 3 },
        poll,
      );
      const gradient = new Float64Array(size);
      return [density(genericVector(size), gradient), ...gradient];
    });
    expectWithin(after, before, 1e-9);
  });

  it('is undone in the draws that are shown', async () => {
    const settings = resolveSettings(bayesLogistic.settings, SHORT);
    const { parameters } = await bayesLogistic.fit(plain, settings, contextFor());
    const [before, after] = [plain, shifted].map(
      (data) => bayesLogistic.describe(parameters, data, settings, contextFor()).parts,
    );
    for (const species of plain.classes) {
      const slopes = drawsOf(before, name, species);
      const intercepts = drawsOf(before, INTERCEPT, species).map(
        (value, draw) => value - (273 * slopes[draw]) / 1e4,
      );
      expectWithin(
        drawsOf(after, name, species),
        slopes.map((slope) => slope / 1e4),
        1e-13,
      );
      expectWithin(drawsOf(after, INTERCEPT, species), intercepts, 1e-9);
    }
  });
});

it('keeps only thinned draws in a fold, whose probabilities are close to a full run’s', async () => {
  const data = trainingData(iris, taskFor(iris));
  const settings = resolveSettings(bayesLogistic.settings, {});
  const fit = async (final) =>
    (await bayesLogistic.fit(data, settings, contextFor([1], { final }))).parameters;
  const [fold, full] = [await fit(false), await fit(true)];
  expect(fold.run).toBeNull();
  const exact = bayesLogistic.predict(full, data, poll);
  const draws = range(1000).map((d) => bayesLogistic.predictDraw(full, (d + 0.5) / 1000, data, poll));
  bayesLogistic.predict(fold, data, poll).forEach((p, at) => {
    const error = deviation(draws, (draw) => draw[at]) * Math.sqrt(1 / 500 + 1 / 1000);
    // The mean of a probability near 0 or 1 hangs on a few draws, which the sd may have missed.
    expectNear(p, exact[at], Math.min(0.03, 4 * error + 0.001));
  });
});

describe('the predictive check', () => {
  const [x, z, noise] = [1, 2, 3].map((seed) => normals(400, seed));
  const check = async (score) => {
    const label = x.map((_, row) => (score(row) + 1.7 * noise[row] > 0 ? 'yes' : 'no'));
    return checkVerdict((await fitBayes({ x, z, y: label }, SHORT)).parts.check.statistics);
  };

  it('passes a straight boundary', async () => {
    expect((await check((row) => 2 * x[row] - z[row])).passed).toBe(true);
  });

  it('finds a curve', async () => {
    expect((await check((row) => x[row] + z[row] ** 2 - 1)).message).toContain('Strongest curve (z)');
  });

  it('finds an interaction', async () => {
    expect((await check((row) => 2 * x[row] * z[row])).message).toContain('Strongest interaction (x × z)');
  });
});

describe('awkward tables', () => {
  const x = normals(30, 1);
  const halves = x.map((value) => (value > 0 ? 'high' : 'low'));

  it('separable classes converge, with a note', async () => {
    const result = await fitBayes({ x: x.map((value) => value + Math.sign(value)), y: halves });
    expectFinite(result.parts);
    expect(samplerVerdict(result.parts.posterior).passed).toBe(true);
    expect(result.warnings).toContainEqual(expect.objectContaining({ code: 'separation', note: true }));
  });

  it('duplicate rows give their class shares', async () => {
    const label = Array.from({ length: 200 }, (_, row) => (row % 100 < (row < 100 ? 20 : 70) ? 'a' : 'b'));
    const { scored } = await fitBayes({ x: label.map((_, row) => Number(row < 100) + 0.5), y: label }, SHORT);
    expectNear(scored.probabilities[0], 0.2, 0.02);
    expectNear(scored.probabilities[2 * 199], 0.7, 0.02);
  });

  it('a class of two rows is cross-validated', async () => {
    const label = halves.map((name, row) => (row < 2 ? 'rare' : name));
    const result = await fitBayes({ x, y: label }, SHORT, { validation: { plan: 'cv', folds: 2 } });
    expectFinite([result.parts, result.scored]);
    expect(result.parts.posterior.draws.names).toContain('x[rare]');
  });

  it('more features than rows converge', async () => {
    const cells = Object.fromEntries(Array.from({ length: 40 }, (_, j) => [`x${j}`, normals(12, j + 1)]));
    const { parts } = await fitBayes({ ...cells, y: halves.slice(0, 12) });
    expectFinite(parts);
    expect(samplerVerdict(parts.posterior).passed).toBe(true);
  });

  it('a wild value leaves all finite', async () => {
    expectFinite((await fitBayes({ x: [1e12, ...x.slice(1)], y: halves }, SHORT)).parts);
  });

  it('the shortest run is finite, and does not pass', async () => {
    const result = await fitBayes({ x, y: halves }, { chains: 1, warmup: 0, draws: 10 });
    expectFinite(result.parts);
    expect(samplerVerdict(result.parts.posterior).passed).toBe(false);
    expect(codesOf(result)).toContain('one-chain');
  });

  it('steps that are too large are counted as divergences, with a remedy', async () => {
    const { warnings } = await fitBayes(
      { x, y: halves },
      { ...SHORT, priorScale: 1000, interceptScale: 1000, targetAcceptance: 0.5 },
    );
    expect(warnings.find(({ code }) => code === 'divergences').remedy.settings).toEqual({
      targetAcceptance: 0.95,
    });
  });

  async function fitLabels(labels, classes, final) {
    const matrix = { rows: labels.length, columns: 0, values: new Float64Array(0) };
    const data = { matrix, terms: [], labels: Int32Array.from(labels), classes, positive: 0 };
    const context = contextFor([1], { final });
    const { parameters } = await bayesLogistic.fit(
      data,
      resolveSettings(bayesLogistic.settings, {}),
      context,
    );
    return [...bayesLogistic.predict(parameters, { matrix }, poll).subarray(0, classes.length)];
  }

  it('a fold with no terms gives the class shares, and 0 to a class without rows', async () => {
    const labels = Array.from({ length: 400 }, (_, row) => (row < 100 ? 0 : 2));
    expect(await fitLabels(labels, ['a', 'b', 'c'], false)).toEqual([
      expect.closeTo(0.25, 2),
      0,
      expect.closeTo(0.75, 2),
    ]);
  });

  it('training rows of one class predict it in a fold, and are refused in a final fit', async () => {
    expect(await fitLabels([1, 1, 1], ['a', 'b'], false)).toEqual([0, 1]);
    await expect(fitLabels([1, 1, 1], ['a', 'b'], true)).rejects.toThrow(
      'Every training row is of the class “b”',
    );
  });

  it('too many weights are refused before the start', () => {
    const size = { rows: 100, terms: 700, numberTerms: 700, classes: 3 };
    expect(() => bayesLogistic.estimate(size, resolveSettings(bayesLogistic.settings, {}))).toThrow(
      'at most 2,000 weights',
    );
  });
});
