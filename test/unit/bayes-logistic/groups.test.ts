import { describe, expect, it, vi } from 'vitest';
import { resolveSettings } from '@shared/core/work/settings';
import { bayesLogistic } from '@shared/models/bayes-logistic';
import { groupedStart } from '@shared/models/bayes-logistic/grouped-start';
import { groupedTarget } from '@shared/models/bayes-logistic/grouped-target';
import { groupingOf } from '@shared/models/bayes-logistic/grouping';
import { outcomeRows } from '@shared/models/linear/linear-model';
import { GROUP_SPREAD } from '@shared/models/parts';
import { storedSampledLinear } from '@shared/models/stored';
import { genericVector } from '@shared/numerics/algebra/vectors';
import { createRandom } from '@shared/numerics/random/random';
import { glossaryOf } from '@shared/present/glossary';
import { selectDataset } from '@shared/task/dataset';
import { selectRows } from '@shared/wasm/matrix/design-matrix';
import {
  codesOf,
  expectFinite,
  expectNear,
  fitTask,
  ignore,
  reference,
  taskOfCells,
  times,
  trainingData,
} from '../support';

vi.setConfig({ testTimeout: 120_000 });

const SHORT = { chains: 2, warmup: 150, draws: 300 };
const DEFAULTS = resolveSettings(bayesLogistic.settings, {});
const groupedTask = (cells, changes = {}) =>
  taskOfCells(cells, { features: ['x'], group: 'group', ...changes });
const fitted = ({ table, task }, settings = SHORT) => fitTask(table, task, bayesLogistic, settings);

/** Each class's score has a group's intercept of sd 1, and the first has a slope of 1. */
function simulate(rows, groups, classes) {
  const random = createRandom([rows, groups]);
  const intercepts = times(groups, () => times(classes, () => random.normal()));
  const x = times(rows, () => random.normal());
  const y = x.map((value, row) => {
    const scores = intercepts[row % groups].map(
      (own, k) => own + (k === 0 ? value : 0) - Math.log(-Math.log(random.uniform())),
    );
    return `class ${scores.indexOf(Math.max(...scores))}`;
  });
  return { x, group: times(rows, (row) => `g${row % groups}`), y };
}

describe.each(['large', 'small'])('with %s groups', async (name) => {
  const { cells, estimates, errors, spread, new_group } = reference('glmer').cases[name];
  const made = groupedTask({ ...cells, y: cells.y.map(String) }, { features: ['x', 'arm'], positive: '1' });
  const { parts, scored, fit } = await fitted(made);
  const { matrix } = trainingData(made.table, made.task);

  it('matches glmer’s estimates, errors and spread', () => {
    parts.coefficients.rows.forEach(({ estimate, se }, j) => {
      expectNear(estimate, estimates[j], 0.3 * errors[j]);
      expectNear(se / errors[j], 1, 0.15);
    });
    const own = parts.posterior.parameters.at(-1);
    expect(own.name).toBe(GROUP_SPREAD);
    expectNear(own.mean, spread, 0.5 * own.sd);
    expect(glossaryOf(parts)).toContain(GROUP_SPREAD);
  });

  it('predicts for a new group, alone as among many, and after it is stored', () => {
    new_group.forEach((p, row) => expectNear(scored.probabilities[2 * row + 1], p, 0.015));
    const alone = { matrix: selectRows(matrix, Int32Array.of(7), ignore) };
    const stored = storedSampledLinear.parse(fit.parameters);
    expect(bayesLogistic.predict(stored, alone, ignore)).toEqual(scored.probabilities.slice(14, 16));
    const drawn = times(200, (d) => bayesLogistic.predictDraw(stored, d / 200, alone, ignore)[1]);
    expectNear(drawn.reduce((sum, p) => sum + p) / 200, new_group[7], 0.015);
  });

  it('passes its check, and counts the intercepts in its criteria', () => {
    expect(parts.check.statistics.filter(({ failed }) => failed)).toEqual([]);
    expect(parts.criteria.outcomeKey).toBe('class-given-group');
    expect(parts.criteria.loo.effectiveParameters).toBeGreaterThan(20);
  });
});

it.each([2, 4])('has a gradient that is the density’s derivative, for %i classes', (classes) => {
  const { table, task } = groupedTask(simulate(50, 7, classes));
  const data = trainingData(table, task);
  const [rows, grouping] = [outcomeRows(data), groupingOf(data.groups, DEFAULTS)];
  const { summaries } = groupedStart(rows, grouping, new Float64Array(2 * (classes - 1)), DEFAULTS, ignore);
  const { size, density } = groupedTarget(rows, grouping, summaries, DEFAULTS, ignore);
  for (const sign of [1, -1]) {
    const point = genericVector(size).map((value) => sign * value);
    const gradient = new Float64Array(size);
    density(point, gradient);
    const at = (i, shift) => density(point.with(i, point[i] + shift), new Float64Array(size));
    gradient.forEach((slope, i) => expectNear((at(i, 1e-5) - at(i, -1e-5)) / 2e-5, slope, 1e-5));
  }
});

it('finds the spread and the slope of three classes', async () => {
  const { parts } = await fitted(groupedTask(simulate(450, 30, 3)));
  for (const [name, truth] of [
    [GROUP_SPREAD, 1],
    ['x[class 0]', 2 / 3],
  ]) {
    const { mean, sd } = parts.posterior.parameters.find((parameter) => parameter.name === name);
    expectNear(mean, truth, 2.5 * sd);
    expect(sd).toBeLessThan(0.2);
  }
});

it('predicts as a fit without groups does, where nearly all groups are single rows', async () => {
  const made = groupedTask(simulate(200, 195, 2));
  const [grouped, plain] = [await fitted(made), await fitted(made, { ...SHORT, groupScale: 0 })];
  expectFinite(grouped.parts);
  expect(codesOf(grouped)).not.toContain('divergences');
  expect(plain.parts.posterior.draws.names).not.toContain(GROUP_SPREAD);
  plain.scored.probabilities.forEach((p, at) => expectNear(grouped.scored.probabilities[at], p, 0.02));
});

it('gives no intercepts where every row is a group of its own', async () => {
  const { parts } = await fitted(groupedTask(simulate(40, 40, 2)));
  expect(parts.criteria.outcomeKey).toBe('class');
});

it('is cross-validated by groups, which its estimate of time counts', async () => {
  const made = groupedTask(simulate(90, 15, 2), { validation: { plan: 'cv', folds: 2 } });
  expectFinite((await fitted(made)).scored);
  const { size } = selectDataset(made.table, made.task);
  const seconds = (groupScale) => bayesLogistic.estimate(size, { ...DEFAULTS, groupScale }).foldSeconds;
  expect(seconds(1)).toBeGreaterThan(2 * seconds(0));
});
