import { describe, expect, test } from 'vitest';
import { compare } from '@shared/compare/compare';
import { describeAgainst } from '@shared/compare/against';
import { describeOwnTerms } from '@shared/core/work/term';
import { logistic } from '@shared/models/logistic';
import { findModel } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { predict } from '@shared/pipeline/pipeline';
import { termsOf } from '@shared/preprocess/design/encoding';
import { selectDataset } from '@shared/task/dataset';
import { withOwnTerms } from '@shared/task/own-terms';
import { blendResult, blendScores } from '@shared/validation/blend';
import { estimateSeconds } from '@shared/validation/budget';
import { termFlag, termsFromFlags } from '../../../electron/cli/term-flags';
import { scoredModelOf, sigmoid } from '../compare/support';
import {
  codesOf,
  expectNear,
  expectWithin,
  fitCells,
  fitTask,
  ignore,
  loadExample,
  reference,
  tableOf,
  taskFor,
  taskOfCells,
  times,
  warningOf,
} from '../support';

const R = reference('terms');
const CV = { validation: { plan: 'cv', folds: 5 } };
const interaction = (...features) => ({ kind: 'interaction', features });
const spline = (feature, df) => ({ kind: 'spline', feature, df });
const rowsOf = ({ columns, rows }) => ({ columns, index: Int32Array.from(times(rows, (row) => row)) });

/** Two numbers, a category and noise, with classes drawn from the log-odds that `truth` gives a row. */
function simulate(seed, rows, truth) {
  const random = createRandom([seed]);
  const all = times(rows, () => ({
    a: random.normal(),
    b: 50 + 10 * random.normal(),
    c: 'pqr'[Math.floor(3 * random.uniform())],
    noise: random.normal(),
  }));
  const cells = Object.fromEntries(Object.keys(all[0]).map((name) => [name, all.map((row) => row[name])]));
  return { ...cells, y: all.map((row) => (random.uniform() < sigmoid(truth(row)) ? 'yes' : 'no')) };
}

const CASES = {
  numbers: [['bill_depth_mm', 'body_mass_g'], [interaction('bill_depth_mm', 'body_mass_g')]],
  mixed: [['species', 'bill_depth_mm'], [interaction('species', 'bill_depth_mm')]],
  spline: [['body_mass_g', 'species'], [spline('body_mass_g', 4)]],
  splineByNumber: [
    ['body_mass_g', 'bill_depth_mm'],
    [spline('body_mass_g', 2), interaction('body_mass_g', 'bill_depth_mm')],
  ],
  emptyCells: [['species', 'island', 'body_mass_g'], [interaction('species', 'island')]],
};

test.each(Object.keys(CASES))('a fit with terms matches R, and so do its predictions: %s', async (name) => {
  const [features, terms] = CASES[name];
  const table = await loadExample('penguins');
  const baselines = [{ feature: 'island', level: 'Biscoe' }];
  const task = taskFor(table, { target: 'sex', positive: 'male', features, baselines, missing: 'drop' });
  const { parts, fit } = await fitTask(table, task, logistic, {}, { terms });
  const { rows } = parts.coefficients;
  expectWithin(
    rows.map(({ estimate }, j) => (estimate - R[name].estimates[j]) / R[name].errors[j]),
    times(R[name].terms.length, () => 0),
    1e-6,
  );
  expectWithin(
    rows.map(({ se }, j) => se / R[name].errors[j]),
    times(rows.length, () => 1),
    1e-6,
  );
  expectNear(parts.aic, R[name].aic, 1e-8);
  expectWithin(
    predict(fit, rowsOf(tableOf(R.new)), ignore).filter((_, at) => at % 2 === 1),
    R[name].predicted,
    1e-7,
  );
});

test('each side of an interaction is named as its main effect is', async () => {
  const { parts } = await fitCells(
    simulate(1, 300, () => 0),
    logistic,
    {},
    { baselines: [{ feature: 'c', level: 'p' }] },
    { terms: [interaction('c', 'a')] },
  );
  expect(parts.coefficients.rows.slice(-2).map(({ term }) => term)).toEqual([
    'c: q vs p × a',
    'c: r vs p × a',
  ]);
});

test('bands find true steps, and each fold learns its own cuts and knots', async () => {
  const cells = simulate(2, 4000, ({ b }) => (b < 44 ? -2 : b < 58 ? 1 : -1));
  const result = await fitCells(cells, logistic, {}, CV, {
    terms: [{ kind: 'bands', feature: 'b', count: 3 }, spline('a', 3)],
  });
  const factors = (fit) => termsOf(fit.preprocessing).flatMap((term) => term.factors ?? []);
  expectWithin(
    factors(result.fit).flatMap(({ band }) => band?.[0] ?? []),
    [44, 58],
    0.6,
  );
  expect(new Set(result.folds.map((fit) => factors(fit)[0].spline.knots.join())).size).toBe(5);
  expect(codesOf(result)).toEqual(['learned-bands']);
});

test('bands that are cut on noise gain nothing on held-out rows', async () => {
  const terms = ['a', 'b', 'noise'].map((feature) => ({ kind: 'bands', feature, count: 10 }));
  const { ranking } = await fitCells(
    simulate(3, 600, () => 0),
    logistic,
    {},
    CV,
    { terms },
  );
  expect(ranking.logLoss).toBeGreaterThan(Math.LN2);
});

test.each(['logistic', 'ascent', 'bayes-logistic'])(
  '%s learns a curve and an interaction through gaps',
  async (id) => {
    const cells = simulate(4, 500, ({ a, b, c }) => 1 - a * a + (c === 'p' ? 0.15 : -0.15) * (b - 50));
    const gappy = { ...cells, a: cells.a.map((value, row) => (row % 20 === 0 ? null : value)) };
    const settings = id === 'bayes-logistic' ? { chains: 1, warmup: 100, draws: 100 } : {};
    const holdout = { validation: { plan: 'holdout', share: 0.4 } };
    const fit = (own) => fitCells(gappy, findModel(id), settings, holdout, own);
    const [plain, own] = [await fit(), await fit({ terms: [spline('a', 3), interaction('b', 'c')] })];
    expect(own.ranking.logLoss).toBeLessThan(plain.ranking.logLoss - 0.08);
  },
);

test.each([
  ['forest', [spline('a', 3)], /takes no interactions/],
  ['logistic', [spline('c', 3)], /“c” holds labels/],
  ['logistic', [interaction('a', 'a')], /cannot interact with itself/],
])('%s refuses a term that it cannot have', (id, terms, message) => {
  const { table, task } = taskOfCells(simulate(5, 50, () => 0));
  expect(() =>
    estimateSeconds(withOwnTerms(selectDataset(table, task), { terms }), findModel(id), {}, false),
  ).toThrow(message);
});

describe('a model without some features', () => {
  const cells = simulate(6, 300, ({ a, b }) => a + (b - 50) / 10);

  test.each(['logistic', 'tree', 'lda'])(
    'is the model of a task without them, and needs none of them to predict: %s',
    async (id) => {
      const own = await fitCells(cells, findModel(id), {}, CV, { without: ['a'], terms: [spline('a', 3)] });
      const plain = await fitCells(cells, findModel(id), {}, { ...CV, features: ['b', 'c', 'noise'] });
      expect(own.scored).toEqual(plain.scored);
      const rows = rowsOf(tableOf({ noise: [0], c: ['p'], b: [55] }));
      expect(predict(own.fit, rows, ignore)).toEqual(predict(plain.fit, rows, ignore));
    },
  );

  test('blends with one that lacks others', async () => {
    const results = [
      await fitCells(cells, logistic, {}, CV, { without: ['a'] }),
      await fitCells(cells, logistic, {}, CV, { without: ['b'] }),
    ];
    const scores = blendScores(
      results.map(({ scored }) => scored),
      ignore,
    );
    const { fit } = blendResult(
      findModel('blend'),
      results.map((result) => ({ name: '', result })),
      scores,
    );
    const rows = rowsOf(tableOf({ a: [1], b: [40], c: ['q'], noise: [0] }));
    const [first, second] = results.map((result) => predict(result.fit, rows, ignore)[0]);
    expectNear(
      predict(fit, rows, ignore)[0],
      scores.weights[0][0] * first + scores.weights[0][1] * second,
      1e-12,
    );
  });

  test('is described by the features that it has, where those are fewer, and as a lasso', () => {
    const features = ['a', 'b', 'c'];
    expect(describeOwnTerms(features, { without: ['b', 'c'] })).toBe('on only “a”');
    expect(describeOwnTerms(features, { without: ['c'], settings: { l1: 1, l2: null } })).toBe(
      'as a lasso, without “c”',
    );
  });

  test('is set against its original, whichever is the better, and says why Compare may differ', async () => {
    const scored = async (own) => scoredModelOf('', (await fitCells(cells, logistic, {}, CV, own)).scored);
    const pair = [await scored({ without: ['a', 'b'] }), await scored()];
    const against = (both, by, standings = ['worse', 'worse']) =>
      describeAgainst(compare(both, { by, basis: 'held-out', seed: 1 }, ignore), 'it', {
        models: 9,
        standings,
      }).message;
    expect(against(pair, 'logLoss', ['tied', 'best'])).toMatch(
      /Compare shows no clear difference.* 9 models/,
    );
    expect(against(pair, 'logLoss')).toMatch(/^Clearly worse than “it”.* of 0\.\d+ to 0\.\d+\.$/);
    expect(against(pair.toReversed(), 'logLoss')).toMatch(/^Clearly better.* of -0\.\d+ to -0\.\d+\.$/);
    expect(against(pair, 'auc')).toMatch(/^Clearly worse.* of -0\.\d+ to -0\.\d+\.$/);
  });
});

describe('the check of a linear model', () => {
  const offered = async (cells, own, changes) =>
    warningOf(await fitCells(cells, logistic, {}, changes, own), 'missed-term')?.remedy.term;

  test('offers the true terms one after another, and then no more', async () => {
    const cells = simulate(7, 1500, ({ a, b, c }) => 1 - a * a + (c === 'p' ? 0.1 : 0) * (b - 50));
    const terms = [spline('a', 3), interaction('b', 'c')];
    for (const count of [0, 1, 2])
      expect(await offered(cells, { terms: terms.slice(0, count) })).toEqual(terms[count]);
  });

  test('offers a term for at most one in 20 tables that need none, however their rows are grouped', async () => {
    let alarms = 0;
    for (let seed = 0; seed < 100; seed++) {
      const cells = simulate(100 + seed, 200, ({ a, c }) => a + Number(c === 'p'));
      const copied = Object.fromEntries(
        Object.entries({ ...cells, id: times(200, (row) => row) }).map(([name, values]) => [
          name,
          [...values, ...values, ...values],
        ]),
      );
      if (await (seed % 2 ? offered(cells) : offered(copied, {}, { group: 'id' }))) alarms++;
    }
    expect(alarms).toBeLessThanOrEqual(5);
  });
});

test('--term reads names in any letter case, even with its own separators in them', () => {
  const features = ['Age', 'time: start', 'a, b'];
  const terms = termsFromFlags(
    ['age:TIME: START', 'spline(a, b, 4)', 'Spline(age)', 'bands(Age,5)'],
    features,
  );
  expect(terms.map(termFlag)).toEqual(['Age:time: start', 'spline(a, b, 4)', 'bands(Age, 5)']);
  expect(() => termsFromFlags(['Age:Height'], features)).toThrow(/The features are “Age”/);
  expect(() => termsFromFlags(['spline(Age, 1)'], features)).toThrow(/from 2 to 10/);
});
