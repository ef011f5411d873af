import { expect, test } from 'vitest';
import { oddsRatiosOf } from '@shared/explain/odds/odds-ratios';
import { defaultUnit } from '@shared/explain/odds/sides';
import { chooseTest } from '@shared/explain/odds/tests';
import { findModel } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { oddsFigure } from '@shared/present/odds/figure';
import { oddsTable } from '@shared/present/odds/table';
import { testsTable } from '@shared/present/odds/tests';
import { selectDataset } from '@shared/task/dataset';
import {
  expectFinite,
  expectNear,
  expectWithin,
  fitTask,
  ignore,
  reference,
  taskOfCells,
  times,
} from '../support';
import { completePenguins, expectRelative } from './linear-support';

const R = reference('odds');
const { species, island, sex, bill_depth_mm: depth, body_mass_g: mass, w } = await completePenguins();
const MALE = { positive: 'male' };

async function oddsOf(cells, changes = {}, { model = 'logistic', settings = {}, terms } = {}) {
  const { table, task } = taskOfCells(cells, changes);
  const { fit, parts } = await fitTask(table, task, findModel(model), settings, { terms });
  return oddsRatiosOf(selectDataset(table, task), fit.preprocessing, parts.coefficients, ignore);
}

function expectTests({ tests }, { statistic, df, p }) {
  expect(tests.map(({ test }) => test.df)).toEqual(df);
  expectRelative(
    tests.map(({ test }) => test.statistic),
    statistic,
    1e-5,
  );
  expectRelative(
    tests.map(({ test }) => test.p),
    p,
    1e-3,
  );
}

function expectSlopes(rows, { estimates, errors }) {
  expectWithin(
    rows.map(({ estimate }, j) => (estimate - estimates[j]) / errors[j]),
    errors.map(() => 0),
    1e-5,
  );
  expectRelative(
    rows.map(({ se }) => se),
    errors,
    1e-5,
  );
}

const withTerms = await oddsOf({ species, depth, mass, y: sex }, MALE, {
  terms: [
    { kind: 'spline', feature: 'mass', df: 3 },
    { kind: 'interaction', features: ['species', 'depth'] },
  ],
});

test('tests and variance inflation match car, with a spline and an interaction', () => {
  expect(withTerms.tests.map(({ block }) => block)).toEqual(['species', 'depth', 'mass', 'species × depth']);
  expectTests(withTerms, R.terms);
  expectRelative(
    withTerms.tests.map(({ inflation }) => inflation),
    R.terms.inflation,
    1e-4,
  );
  expect([withTerms.events, withTerms.slopes]).toEqual([165, 8]);
});

test('a main effect in an interaction holds at the median of a number that is never 0, and says so', () => {
  expectSlopes(
    withTerms.effects.map(({ adjusted }) => adjusted),
    R.terms.centred,
  );
  expect(oddsTable(withTerms, []).grid.rows.map((cells) => cells.slice(0, 2))).toEqual([
    ['species', 'Adelie (baseline)'],
    ['', 'Chinstrap, where depth is 17.3'],
    ['', 'Gentoo, where depth is 17.3'],
    ['depth', 'per 1, where species is Adelie'],
    ['mass', 'a curve'],
    ['species × depth', 'Chinstrap × per 1'],
    ['', 'Gentoo × per 1'],
  ]);
});

test('crude ratios match a glm on each feature alone, and a number’s leaves out its gaps', async () => {
  const crude = ({ effects }, block) => effects.filter((one) => one.block === block).map((one) => one.crude);
  expectSlopes(crude(withTerms, 'species'), R.crude.species);
  const longer = { depth: [...depth, ...times(40, () => null)], mass: [...mass, ...mass.slice(0, 40)] };
  const gappy = await oddsOf({ ...longer, y: [...sex, ...sex.slice(0, 40)] }, { ...MALE, missing: 'fill' });
  for (const odds of [withTerms, gappy]) expectSlopes(crude(odds, 'depth'), R.crude.depth);
});

test('a unit raises a ratio and its interval to that power, in the table and the sorted chart', () => {
  const units = [{ feature: 'depth', per: 2 }];
  const [estimate, error] = [R.crude.depth.estimates[0], R.crude.depth.errors[0]];
  const [ratio, low, high] = [0, -1.959964, 1.959964].map((z) =>
    Math.exp(2 * (estimate + z * error)).toFixed(2),
  );
  expect(oddsTable(withTerms, units).grid.rows[3].slice(2, 4)).toEqual([ratio, `${low} to ${high}`]);
  const slopes = R.terms.centred.estimates;
  const drawn = [slopes[0], slopes[1], ...[2, 6, 7].map((at) => 2 * slopes[at])].sort((a, b) => b - a);
  expectRelative(oddsFigure(withTerms, units).series[0].x, drawn.map(Math.exp), 1e-4);
});

test('the first unit suits the spread, and is 1 for a number that is 0 or 1', () => {
  const cases = [
    [800, [2700, 6300]],
    [14, [0, 80]],
    [2, [13, 22]],
    [0.1, [0, 1]],
    [0.014, [0.05, 0.16]],
  ];
  expect(cases.map(([scale, range]) => defaultUnit(scale, range))).toEqual([100, 10, 1, 1, 0.01]);
});

test('the tests of a softmax and of ordered classes match car', async () => {
  expectTests(await oddsOf({ sex, mass, y: species }), R.softmax);
  const classes = ['Adelie', 'Chinstrap', 'Gentoo'];
  const ordered = await oddsOf(
    { sex, depth, mass, y: species },
    { classes, ordered: true },
    { model: 'ordinal' },
  );
  expectTests(ordered, R.ordinal);
  expectRelative(
    ordered.tests.map(({ inflation }) => inflation),
    R.ordinal.inflation,
    1e-4,
  );
});

test('Firth’s method has penalised likelihood ratios', async () => {
  const odds = await oddsOf({ island, depth, y: species.map((name) => String(name === 'Chinstrap')) });
  expect(odds.testKind).toBe('penalized-likelihood-ratio');
  expectWithin(
    odds.tests.map(({ test }) => test.statistic),
    R.firth,
    1e-4,
  );
  expect(odds.effects.map(({ crude }) => crude.firth)).toEqual([true, true, false]);
});

test('under survey weights, tests and crude ratios match the survey package', async () => {
  const task = { ...MALE, features: ['species', 'mass'], weights: { column: 'w', as: 'survey' } };
  const odds = await oddsOf({ species, mass, w, y: sex }, task);
  expectTests(odds, R.survey);
  expectSlopes([odds.effects[2].crude], R.survey.crude);
});

test('with 15 groups, a useless category of groups is seldom significant, and one slope keeps its own p', async () => {
  let alarms = 0;
  for (let seed = 0; seed < 200; seed++) {
    const random = createRandom([seed]);
    const shifts = times(15, () => random.normal());
    const id = times(300, (row) => row % 15);
    const y = id.map((group) => (random.uniform() < 1 / (1 + Math.exp(shifts[group])) ? 'yes' : 'no'));
    const cells = { arm: id.map((group) => 'abc'[group % 3]), x: id.map(() => random.normal()), id, y };
    const { tests, effects } = await oddsOf(cells, { features: ['arm', 'x'], group: 'id' });
    if (tests[0].test.p < 0.05) alarms++;
    expectNear(tests[1].test.p, effects[2].adjusted.p, 1e-8);
  }
  expect(alarms).toBeGreaterThan(2);
  expect(alarms).toBeLessThan(18);
});

test.each([
  ['logistic', { l2: 1 }, /a penalty pulls/],
  ['logistic', { l1: 1 }, /a penalty pulls/],
  ['ascent', {}, /one best fit/],
  ['bayes-logistic', { chains: 1, warmup: 100, draws: 100 }, /Bayesian fit has no tests/],
])(
  '%s with %o has crude ratios and inflation, and says why it has no tests',
  async (model, settings, why) => {
    const odds = await oddsOf({ depth, mass, y: sex }, MALE, { model, settings });
    expect(testsTable(odds).caption).toMatch(why);
    expect(testsTable(odds).grid.head).toEqual(['Feature', 'VIF']);
    expectSlopes([odds.effects[0].crude], R.crude.depth);
    // 1 / (1 − r²), where R gives the correlation r.
    expectNear(odds.tests[0].inflation, 1 / (1 - 0.4720157 ** 2), 1e-5);
    expectFinite([oddsTable(odds, []), oddsFigure(odds, [])]);
  },
);

test('as the work grows, likelihood ratios give way to Wald tests, and then to none', () => {
  const blocks = times(9, (at) => ({ name: `x${at}`, features: [`x${at}`], columns: [at] }));
  expect([10, 11, 101].map((work) => chooseTest({}, blocks, work, 'maximum-likelihood', 100))).toEqual([
    'likelihood-ratio',
    'wald',
    'none-too-large',
  ]);
});
