import { createContext } from '@shared/fitting/context';
import { bayesLogistic } from '@shared/models/bayes-logistic';
import { posteriorTarget } from '@shared/models/bayes-logistic/target';
import { outcomeRows } from '@shared/models/linear/linear-model';
import { resolveSettings } from '@shared/models/settings';
import { createRandom } from '@shared/numerics/random';
import { genericVector } from '@shared/numerics/vectors';
import { parameterDraws } from '@shared/sampling/chains';
import { summarizeParameter } from '@shared/sampling/diagnostics';
import { describe, expect, it, vi } from 'vitest';
import { fitTask, inlineHost, loadExample, reference, tableOf, taskFor, trainingData } from '../support';

vi.setConfig({ testTimeout: 60_000 });

const iris = await loadExample('iris');
const SHORT = { chains: 2, warmup: 200, draws: 300 };
const { poll } = inlineHost;
const codes = ({ warnings }) => warnings.map(({ code }) => code);
const near = (value, expected, tolerance) => expect(Math.abs(value - expected)).toBeLessThan(tolerance);

function fitCells(cells, settings = {}, changes = {}) {
  const table = tableOf(cells);
  const features = Object.keys(cells).filter((name) => name !== 'label');
  return fitTask(table, taskFor(table, { target: 'label', features, ...changes }), bayesLogistic, settings);
}

function normals(rows, seed) {
  const random = createRandom([seed]);
  return Array.from({ length: rows }, () => random.normal());
}

function expectFinite(value) {
  if (typeof value === 'number') expect(Number.isFinite(value)).toBe(true);
  else if (value instanceof Float64Array) expect(value.every(Number.isFinite)).toBe(true);
  else if (value && typeof value === 'object') Object.values(value).forEach(expectFinite);
}

describe('on versicolor against virginica', async () => {
  const expected = reference('bayes').logistic;
  const task = taskFor(iris, { classes: ['versicolor', 'virginica'], positive: 'virginica' });
  const { terms, matrix } = trainingData(iris, task);
  const { parameters, parts, scored } = await fitTask(iris, task, bayesLogistic);

  it('matches JAGS’s posterior', () => {
    Object.values(expected.posterior).forEach((theirs, p) => {
      const own = summarizeParameter('', parameterDraws(parameters.run.draws, p), 4, poll);
      expect(own.essBulk).toBeGreaterThan(1000);
      near(own.mean, theirs.mean, 0.15 * theirs.sd);
      near(own.sd, theirs.sd, 0.1 * theirs.sd);
      near(own.interval[0], theirs['q2.5'], 0.4 * theirs.sd);
      near(own.interval[1], theirs['q97.5'], 0.4 * theirs.sd);
    });
    expect([parts.posterior.verdict.passed, parts.check.verdict.passed]).toEqual([true, true]);
  });

  it('matches its probabilities and criteria', () => {
    expected.mean_probability_virginica.forEach((p, row) => near(scored.probabilities[2 * row + 1], p, 0.03));
    near(parts.criteria.dic.value, expected.dic.dic, 1);
    near(-2 * parts.logLikelihood, expected.dic.deviance_at_posterior_mean, 1);
    near(parts.criteria.waic.value / -2, expected.waic.elpd, 0.5);
    near(parts.criteria.loo.value / -2, expected.loo.elpd, 0.5);
  });

  it('shows coefficients and draws in the file’s units', () => {
    terms.forEach(({ name, scale }, j) => {
      const { mean, sd } = expected.posterior[name];
      const { estimate, interval } = parts.coefficients.rows[j + 1];
      near(estimate * scale, mean, 0.15 * sd);
      expect(parts.posterior.parameters[j + 1]).toMatchObject({
        name,
        mean: expect.closeTo(estimate, 9),
        interval,
      });
    });
    near(parts.posterior.parameters[0].mean, parts.coefficients.rows[0].estimate, 1e-9);
  });

  it('predicts the mean of its draws’ predictions', () => {
    const draws = Array.from({ length: 1000 }, (_, d) =>
      bayesLogistic.predictDraw(parameters, (d + 0.5) / 1000, matrix, poll),
    );
    expect(draws[0]).not.toEqual(draws[999]);
    scored.probabilities.forEach((p, at) =>
      near(draws.reduce((sum, draw) => sum + draw[at], 0) / 1000, p, 1e-12),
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
    near((above.value - below.value) / 2e-5, at(i, 0).gradient[i], 1e-5);
    for (let j = 0; j <= i; j++)
      near((below.gradient[j] - above.gradient[j]) / 2e-5, hessian[i * size + j], 1e-5);
  }
});

it('classifies alike when a column’s unit changes', async () => {
  const columns = iris.columns.map((column, at) =>
    at === 2 ? { ...column, values: column.values.map((value) => 1e4 * value + 273) } : column,
  );
  const [plain, scaled] = await Promise.all(
    [iris, { ...iris, columns }].map(
      async (table) => (await fitTask(table, taskFor(iris), bayesLogistic)).scored.probabilities,
    ),
  );
  plain.forEach((p, at) => near(scaled[at], p, 0.03));
  expect(scaled.map(Math.round)).toEqual(plain.map(Math.round));
});

it('keeps only thinned draws in a fold, whose probabilities are close to a full run’s', async () => {
  const data = trainingData(iris, taskFor(iris));
  const settings = resolveSettings(bayesLogistic.settings, {});
  const fit = async (final) =>
    (await bayesLogistic.fit(data, settings, createContext({ final, path: [1] }, inlineHost))).parameters;
  const [fold, full] = [await fit(false), await fit(true)];
  expect(fold.run).toBeNull();
  const exact = bayesLogistic.predict(full, data.matrix, poll);
  bayesLogistic.predict(fold, data.matrix, poll).forEach((p, at) => near(p, exact[at], 0.03));
});

describe('the predictive check', () => {
  const [x, z, noise] = [1, 2, 3].map((seed) => normals(400, seed));
  const check = async (score) => {
    const label = x.map((_, row) => (score(row) + 1.7 * noise[row] > 0 ? 'yes' : 'no'));
    return (await fitCells({ x, z, label }, SHORT)).parts.check.verdict;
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
    const result = await fitCells({ x: x.map((value) => value + Math.sign(value)), label: halves });
    expectFinite(result.parts);
    expect(result.parts.posterior.verdict.passed).toBe(true);
    expect(result.warnings).toContainEqual(expect.objectContaining({ code: 'separation', note: true }));
  });

  it('duplicate rows give their class shares', async () => {
    const label = Array.from({ length: 200 }, (_, row) => (row % 100 < (row < 100 ? 20 : 70) ? 'a' : 'b'));
    const { scored } = await fitCells({ x: label.map((_, row) => Number(row < 100) + 0.5), label }, SHORT);
    near(scored.probabilities[0], 0.2, 0.02);
    near(scored.probabilities[2 * 199], 0.7, 0.02);
  });

  it('a class of two rows is cross-validated', async () => {
    const label = halves.map((name, row) => (row < 2 ? 'rare' : name));
    const result = await fitCells({ x, label }, SHORT, { validation: { plan: 'cv', folds: 2 } });
    expectFinite([result.parts, result.scored]);
    expect(result.parts.posterior.draws.names).toContain('x[rare]');
  });

  it('more features than rows converge', async () => {
    const cells = Object.fromEntries(Array.from({ length: 40 }, (_, j) => [`x${j}`, normals(12, j + 1)]));
    const { parts } = await fitCells({ ...cells, label: halves.slice(0, 12) });
    expectFinite(parts);
    expect(parts.posterior.verdict.passed).toBe(true);
  });

  it('a wild value leaves all finite', async () => {
    expectFinite((await fitCells({ x: [1e12, ...x.slice(1)], label: halves }, SHORT)).parts);
  });

  it('the shortest run is finite, and does not pass', async () => {
    const result = await fitCells({ x, label: halves }, { chains: 1, warmup: 0, draws: 10 });
    expectFinite(result.parts);
    expect(result.parts.posterior.verdict.passed).toBe(false);
    expect(codes(result)).toContain('one-chain');
  });

  it('steps that are too large are counted as divergences, with a remedy', async () => {
    const { warnings } = await fitCells(
      { x, label: halves },
      { ...SHORT, priorScale: 1000, interceptScale: 1000, targetAcceptance: 0.5 },
    );
    expect(warnings.find(({ code }) => code === 'divergences').remedy.settings).toEqual({
      targetAcceptance: 0.95,
    });
  });

  async function fitLabels(labels, classes, final) {
    const matrix = { rows: labels.length, columns: 0, values: new Float64Array(0) };
    const data = { matrix, terms: [], labels: Int32Array.from(labels), classes, positive: 0 };
    const context = createContext({ final, path: [1] }, inlineHost);
    const { parameters } = await bayesLogistic.fit(
      data,
      resolveSettings(bayesLogistic.settings, {}),
      context,
    );
    return [...bayesLogistic.predict(parameters, matrix, poll).subarray(0, classes.length)];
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
