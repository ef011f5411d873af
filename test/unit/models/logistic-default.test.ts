import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { logistic } from '@shared/models/logistic';
import { createRandom } from '@shared/numerics/random/random';
import { readTable } from '../../../electron/engine/read/read-table';
import {
  codesOf,
  codesWithoutNotes,
  expectWithin,
  fitCells,
  fitTask,
  ignore,
  loadExample,
  reference,
  taskFor,
  times,
} from '../support';

const expected = reference('logistic-default');
const CV = { plan: 'cv', folds: 5 };
const loadCase = (name) =>
  readTable(fileURLToPath(new URL(`../../fixtures/cases/${name}.csv`, import.meta.url)), {}, ignore);
const column = ({ parts }, key) => parts.coefficients.rows.map((row) => row[key]);

async function fitCase(name, changes, settings) {
  const table = await loadCase(name);
  return fitTask(table, taskFor(table, changes), logistic, settings);
}

/** 600 rows in which `x` matters, and a level of three rows that are all events. */
function rareLevel() {
  const random = createRandom([4]);
  const x = times(600, random.normal);
  const level = x.map((_, row) => (row < 3 ? 'rare' : 'uv'[row % 2]));
  return {
    x,
    level,
    y: x.map((value, row) => (row < 3 || random.uniform() < 1 / (1 + Math.exp(1 - value)) ? 'yes' : 'no')),
  };
}

describe('the automatic penalty', () => {
  test('is plain maximum likelihood, with p-values, where the rows bear it', async () => {
    const [automatic, plain] = await Promise.all(
      [{}, { l2: 0 }].map((settings) =>
        fitCase('cluster-trial', { target: 'event', features: ['arm', 'age'] }, settings),
      ),
    );
    expect(automatic.parts).toEqual(plain.parts);
    expect(column(automatic, 'p')).not.toContain(null);
  });

  test('is Firth’s, as brglm2 has it, where a level separates', async () => {
    const result = await fitCase('all-exposed-have-it', { target: 'event', positive: 'yes' });
    expectWithin(column(result, 'estimate'), expected.exposed.estimate, 1e-4);
    expectWithin(column(result, 'se'), expected.exposed.se, 1e-4);
    expect([result.parts.coefficients.intervals, codesOf(result), codesWithoutNotes(result)]).toEqual([
      'firth-wald',
      ['separation'],
      [],
    ]);
  });

  test('and where one of three classes does, with odds against the first', async () => {
    const iris = await loadExample('iris');
    const result = await fitTask(iris, taskFor(iris), logistic);
    expectWithin(column(result, 'estimate'), expected.iris.estimate, 1e-3);
    expectWithin(column(result, 'se'), expected.iris.se, 1e-3);
    expect(result.parts.coefficients.against).toBe('setosa');
    expect(logistic.method({}, result.fit.parameters)).toMatch(
      /^Multinomial logistic regression, fitted by Firth/,
    );
  });

  test('is tuned where there are many terms, and so does not lose to guessing on noise', async () => {
    const result = await fitCase('noise', { target: 'y', validation: CV });
    const share = 15 / 120;
    expect(result.parts.coefficients.intervals).toBe('none-tuned');
    expect(result.ranking.logLoss).toBeLessThan(
      -1.05 * (share * Math.log(share) + (1 - share) * Math.log(1 - share)),
    );
  });

  test('keeps a penalty on a few separable rows', async () => {
    const random = createRandom([5]);
    const y = times(30, (row) => 'ab'[row % 2]);
    const cells = Object.fromEntries(
      times(20, (j) => [`x${j}`, y.map((label) => 2 * Number(label === 'a') + random.normal())]),
    );
    expect((await fitCells({ ...cells, y }, logistic)).parts.tuning.chosen.l2).toBeGreaterThan(0.05);
  });
});

test('without a penalty, a level that separates is marked, and the other terms are as if its rows were not there', async () => {
  const cells = rareLevel();
  const rest = Object.fromEntries(Object.entries(cells).map(([name, values]) => [name, values.slice(3)]));
  const baselines = [{ feature: 'level', level: 'u' }];
  const [all, without] = await Promise.all(
    [cells, rest].map((one) => fitCells(one, logistic, { l2: 0 }, { baselines })),
  );
  const { rows, finite } = all.parts.coefficients;
  expect([finite, rows.filter((row) => row.unbounded).map((row) => row.term)]).toEqual([
    true,
    ['level: rare vs u'],
  ]);
  for (const key of ['estimate', 'se', 'p'])
    expectWithin(
      rows.filter((row) => !row.unbounded).map((row) => row[key]),
      column(without, key),
      1e-6,
    );
});

describe('with groups', () => {
  const GROUPED = { target: 'event', positive: '1', features: ['arm', 'age'], group: 'clinic' };

  test('the errors are within 2% of sandwich’s HC2, which corrects by matrices, and an effect that is not there is not found', async () => {
    const result = await fitCase('cluster-trial', GROUPED);
    expectWithin(column(result, 'estimate'), expected.trial.estimate, 1e-7);
    expectWithin(
      column(result, 'se').map((se, at) => se / expected.trial.se[at]),
      [1, 1, 1],
      0.02,
    );
    expect(column(result, 'p')[1]).toBeGreaterThan(0.2);
    expect(result.parts.coefficients.groups).toBe(20);
  });

  test('and so with a penalty', async () => {
    expect(column(await fitCase('cluster-trial', GROUPED, { l2: 1 }), 'se')[1]).toBeCloseTo(
      expected.trial.se[1],
      1.5,
    );
  });

  test('a term that rests on one group has no interval', async () => {
    const { x, y } = rareLevel();
    const group = x.map((_, row) => `g${row % 20}`);
    const site = group.map((name) => (name === 'g7' ? 'new' : 'old'));
    const result = await fitCells(
      { x, site, group, y },
      logistic,
      {},
      { group: 'group', features: ['x', 'site'] },
    );
    expect(column(result, 'interval').map(Boolean)).toEqual([true, true, false]);
  });
});
