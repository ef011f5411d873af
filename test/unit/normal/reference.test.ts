import { deviation, mean, quantile } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { parameterDraws } from '@shared/mcmc/chains';
import { hierarchical } from '@shared/models/hierarchical';
import { mixture } from '@shared/models/mixture';
import { checkVerdict } from '@shared/present/check';
import { firstChoice, viewNormals } from '@shared/present/figures/normals';
import { predictiveDensity } from '@shared/present/figures/normals/marginals';
import { viewCriteria } from '@shared/present/posterior';
import { codesOf, expectNear, fitTask, reference, taskFor, trainingData } from '../support';
import { iris, PAPER, parameterOf, predictedClasses } from './support';

const bayes = reference('bayes');
const exact = reference('mixture-check').sequential_truncation;
const task = taskFor(iris);
const sums = Array.from({ length: iris.rows }, (_, row) =>
  Number(
    iris.columns
      .slice(0, 4)
      .reduce((sum, { values }) => sum + values[row], 0)
      .toFixed(1),
  ),
);

const ownName = (name) => name.replace(/^w/, 'weight').replace(/\d/, '[$&]');
const drawsOf = ({ parts: { posterior } }, name) =>
  parameterDraws(posterior.draws, posterior.draws.names.indexOf(name));

function expectSummary(result, name, expected, sd) {
  const summary = parameterOf(result, ownName(name));
  expect(summary.essBulk).toBeGreaterThan(1000);
  expectNear(summary.mean, expected.mean, 0.15 * sd);
  expectNear(quantile(drawsOf(result, ownName(name)), 0.5), expected.q50, 0.15 * sd);
  expectNear(summary.interval[0], expected['q2.5'], 0.4 * sd);
  expectNear(summary.interval[1], expected['q97.5'], 0.4 * sd);
}

function expectCriteria({ parts: { criteria } }, { dic, waic, loo }) {
  expectNear(criteria.dic.value, dic.dic, 1);
  expectNear(-criteria.waic.value / 2, waic.elpd, 0.5);
  expectNear(-criteria.loo.value / 2, loo.elpd, 0.5);
  expect(criteria.paretoK).toMatchObject({ high: 0, checked: 150 });
}

/** A row whose two best probabilities are within 0.06 may go either way, and so counts as the reference's. */
function expectClassification(result, { y, probability }, confusion) {
  const { classes, truth, probabilities } = result.scored;
  const counts = classes.map(() => [0, 0, 0]);
  predictedClasses(result).forEach((predicted, row) => {
    const expected = classes.map((name) => probability[name][y.indexOf(sums[row])]);
    expected.forEach((value, k) => expectNear(probabilities[row * 3 + k], value, 0.03));
    const [best, next] = expected.toSorted((a, b) => b - a);
    counts[truth[row]][best - next < 0.06 ? expected.indexOf(best) : predicted]++;
  });
  expect(counts).toEqual(confusion.counts);
}

describe('the published mixture', async () => {
  const result = await fitTask(iris, task, mixture, PAPER);

  test('has the posterior that importance sampling gives', () => {
    const [low, middle, high] = [1, 2, 3].map((k) => drawsOf(result, `mu[${k}]`));
    for (const [name, main] of Object.entries(exact.main_mode_only)) {
      expectSummary(result, name, exact.whole_posterior[name], main.sd);
      const inMain = drawsOf(result, ownName(name)).filter(
        (_, at) => low[at] > 9 && middle[at] > 13 && high[at] < 21,
      );
      expectNear(deviation(inMain), main.sd, 0.1 * main.sd);
    }
  });

  test('has a meaningful R-hat for every parameter', () => {
    for (const { rhat } of result.parts.posterior.parameters) expectNear(rhat, 1, 0.01);
    expect(codesOf(result)).toEqual([]);
  });

  test('classifies as JAGS does, with its memberships as the class probabilities', () => {
    expectClassification(result, bayes.mixture.membership, bayes.mixture.confusion);
    const memberships = mixture.memberships(
      result.fit.parameters,
      { matrix: trainingData(iris, task).matrix },
      () => {},
    );
    expect([...memberships]).toEqual([...result.scored.probabilities]);
  });

  test('has the criteria of the likelihood with z summed out', () => {
    expectCriteria(result, bayes.mixture.z_summed_out);
    expect(viewCriteria(result.parts.criteria).rivals.map(({ label }) => label)).toEqual([
      'Try 2 components',
      'Try 4 components',
    ]);
  });

  test('passes its predictive check, which one component fails', async () => {
    expect(checkVerdict(result.parts.check.statistics).passed).toBe(true);
    const single = await fitTask(iris, task, mixture, { inputs: 'sum', components: 1 });
    expect(checkVerdict(single.parts.check.statistics).passed).toBe(false);
  });
});

describe('the published hierarchical model', async () => {
  const result = await fitTask(iris, task, hierarchical, PAPER);
  const expected = bayes.hierarchical;
  const part = result.parts.normals;

  test('has the posterior that JAGS gives', () => {
    for (const [name, summary] of Object.entries(expected.posterior)) {
      expectSummary(result, name, summary, summary.sd);
      expectNear(parameterOf(result, ownName(name)).sd, summary.sd, 0.1 * summary.sd);
    }
    expect(codesOf(result)).toEqual([]);
  });

  test('classifies as JAGS does', () =>
    expectClassification(result, expected.class_probability, expected.confusion));

  test('has the criteria of the sum given the class', () => expectCriteria(result, expected));

  test('has the predictive density of each class', () => {
    const { y, ...byClass } = expected.predictive_density;
    part.classes.forEach((name, k) =>
      predictiveDensity(part, k, 0, y, false).forEach((density, at) =>
        expectNear(density, byClass[name][at], 0.005),
      ),
    );
  });

  test('charts the residuals', () => {
    const { series } = viewNormals(part, firstChoice(part)).figures.find(
      ({ title }) => title === 'Residuals by row',
    );
    const byClass = series.filter(({ kind }) => kind === 'points');
    const all = byClass.flatMap(({ y }) => y);
    const { residuals, posterior } = expected;
    const found = [mean(all), deviation(all), ...[0, 0.25, 0.5, 0.75, 1].map((p) => quantile(all, p))];
    [residuals.mean, residuals.sd, residuals.min, ...residuals.quartiles, residuals.max].forEach(
      (value, at) => expectNear(found[at], value, 0.15 * posterior.mu1.sd),
    );
    for (const { name, y } of byClass) expect(deviation(y)).toBeCloseTo(residuals.sd_by_species[name], 4);
  });

  test('gives the probability of a value below a number', () => {
    const { below } = viewNormals(part, { feature: 0, second: 0, below: expected.posterior.mu2.mean });
    const found = below.grid.rows.map((row) => parseFloat(row[2].replace('>', '')));
    // The other two means are 3.4 predictive standard deviations below and 2.3 above.
    [99.9, 50, 1.1, 50.4].forEach((percent, row) => expectNear(found[row], percent, 1));
  });

  test('fails its predictive check, because the species do not share one spread', () => {
    expect(checkVerdict(result.parts.check.statistics).message).toContain(
      'smallest sd of the classes over the largest',
    );
  });
});
