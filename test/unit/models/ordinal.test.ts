import { describe, expect, test } from 'vitest';
import { attemptNow } from '@shared/core/problem';
import { ordinal } from '@shared/models/ordinal';
import { brantTests } from '@shared/models/ordinal/brant';
import { orderedRows } from '@shared/models/ordinal/model';
import { maximise } from '@shared/models/ordinal/optimum';
import { predict } from '@shared/pipeline/pipeline';
import { changeTask } from '@shared/task/change';
import { evidentOrder, withClassInOrder } from '@shared/task/class-order';
import { selectDataset } from '@shared/task/dataset';
import { taskChangeOf } from '@shared/task/remedies';
import { estimateSeconds, withinBudget } from '@shared/validation/budget';
import {
  codesOf,
  contextFor,
  expectFinite,
  expectNear,
  expectWithin,
  fitCells,
  ignore,
  reference,
  tableOf,
  taskOfCells,
  times,
  trainingData,
  warningOf,
} from '../support';

const R = reference('ordinal');
const TASK = {
  classes: ['none', 'mild', 'moderate', 'severe'],
  ordered: true,
  features: ['age', 'income', 'town'],
  group: null,
};

function rowsOf(cells, changes = TASK) {
  const { table, task } = taskOfCells(cells, changes);
  return orderedRows(trainingData(table, task), ignore);
}

describe('against R', () => {
  test('estimates, errors and predictions for new rows are those of polr', async () => {
    const { parts, fit } = await fitCells(R.cells, ordinal, {}, TASK);
    expectWithin(
      parts.coefficients.rows.map(({ estimate }) => estimate),
      R.estimates,
      1e-5,
    );
    expectWithin(
      parts.coefficients.rows.map(({ se }) => se),
      R.errors,
      1e-5,
    );
    expect(parts.coefficients.rows.at(-1).class).toBe('moderate | severe');
    expectNear(parts.aic, R.aic, 1e-6);
    expectWithin(
      predict(fit, { columns: tableOf(R.new).columns, index: Int32Array.of(0, 1, 2) }, ignore),
      R.predicted,
      1e-6,
    );
  });

  test('errors under a group column are those of vcovCL', async () => {
    const { parts } = await fitCells(R.cells, ordinal, {}, { ...TASK, group: 'site' });
    expectWithin(
      parts.coefficients.rows.map(({ se }) => se),
      R.clustered,
      1e-5,
    );
    expect(parts.coefficients.groups).toBe(60);
  });

  test('Brant’s statistics are those from glm', () => {
    const tests = brantTests(rowsOf(R.cells), null, [[0, 1, 2, 3], [0], [2, 3]]);
    expectWithin(
      tests.map(({ statistic }) => statistic),
      R.brant,
      1e-5,
    );
    expect(tests.map(({ df }) => df)).toEqual([8, 2, 4]);
  });
});

/** The slope of `x` at the upper cut is larger by `departure`. Each row is there `copies` times, as one group. */
function simulate(seed, { departure = 0, copies = 1, rows = 300 } = {}) {
  const { random } = contextFor([seed]);
  const drawn = times(rows, (site) => {
    const [x, z, u] = [2 * random.uniform() - 1, random.normal(), random.uniform()];
    const latent = x - 0.5 * z + Math.log(u / (1 - u));
    return times(copies, () => ({
      x,
      z,
      site,
      y: latent + departure * x > 1 ? 'c' : latent > -1 ? 'b' : 'a',
    }));
  }).flat();
  return Object.fromEntries(['x', 'z', 'site', 'y'].map((name) => [name, drawn.map((row) => row[name])]));
}
const SIMULATED = { ordered: true, features: ['x', 'z'], group: null };

test.each([
  [null, 1],
  ['site', 3],
])('the check warns of about 5%% of true models (group %s)', async (group, copies) => {
  let warned = 0;
  for (let seed = 0; seed < 300; seed++) {
    const { table, task } = taskOfCells(simulate(seed, { copies }), { ...SIMULATED, group });
    const data = trainingData(table, task);
    warned += Number(brantTests(orderedRows(data, ignore), data.groups, [[0, 1]])[0].p < 0.05);
  }
  // The central 99% of a binomial with 300 trials.
  expect(warned).toBeGreaterThanOrEqual(6);
  expect(warned).toBeLessThanOrEqual(25);
});

test('the check names the feature whose odds are not proportional', async () => {
  const result = await fitCells(simulate(1, { departure: 1.5, rows: 1000 }), ordinal, {}, SIMULATED);
  expect(warningOf(result, 'odds-not-proportional').message).toContain('It fails for “x” (p < 0.001).');
});

test('a row of weight 3 counts as three rows', () => {
  const [once, thrice] = [1, 3].map((copies) => rowsOf(simulate(2, { copies }), SIMULATED));
  const weighted = { ...once, weights: new Float64Array(300).fill(3) };
  expectWithin(maximise(weighted, 5).point, maximise(thrice, 5).point, 1e-8);
});

test.each([
  ['wholly', { x: times(30, (row) => row), y: times(30, (row) => 'abc'[Math.floor(row / 10)]) }],
  [
    'by one level',
    {
      x: times(30, (row) => (row < 3 ? 'rare' : 'common')),
      y: times(30, (row) => (row < 3 ? 'c' : 'abc'[row % 3])),
    },
  ],
])('classes that are separable %s give a finite fit', async (_, cells) => {
  const result = await fitCells(cells, ordinal, {}, { ordered: true });
  expectFinite(result.parts);
  expect(codesOf(result)).toEqual(expect.arrayContaining(['ordinal-penalised', 'odds-unchecked']));
  expect(Math.abs(result.parts.coefficients.rows[0].estimate)).toBeLessThan(5);
});

test('only an ordered task has the model, and any other gets a button', () => {
  const { table, task } = taskOfCells(R.cells, { features: TASK.features, group: null });
  const plain = selectDataset(table, task);
  expect(JSON.stringify(withinBudget(plain, false))).not.toContain('ordinal');
  const { remedy } = attemptNow(() => estimateSeconds(plain, ordinal, {}, false)).problem;
  expect(taskChangeOf(remedy, task)).toEqual({ ordered: true, classes: TASK.classes });
  const ordered = { ...task, ...taskChangeOf(remedy, task) };
  expect(withinBudget(selectDataset(table, ordered), false).models).toContain('ordinal');
  expect(changeTask(ordered, { target: 'town' }, () => null).ordered).toBeUndefined();
});

test.each([
  [['Low', 'Medium', 'High', 'very_high']],
  [['-1', '0.5', '2', '10']],
  [['<5', '5-9', '10-19', '20+']],
  [['Stage I', 'Stage II', 'Stage IV']],
  [['grade1', 'grade2', 'grade10']],
  [['Strongly disagree', 'Disagree', 'Agree']],
])('%j is an evident order', (classes) => expect(evidentOrder(classes.toReversed())).toEqual(classes));

test('no order is guessed, and a class that returns takes its place', () => {
  expect(evidentOrder(['setosa', 'versicolor', 'virginica'])).toBeNull();
  expect(evidentOrder(['low', 'high', 'unknown'])).toBeNull();
  expect(withClassInOrder(['low', 'high'], 'medium')).toEqual(['low', 'medium', 'high']);
  expect(withClassInOrder(['high', 'low'], 'medium')).toEqual(['high', 'low', 'medium']);
});
