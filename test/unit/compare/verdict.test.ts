import { expect, test } from 'vitest';
import { compare } from '@shared/compare/compare';
import { evaluate } from '@shared/metrics/metrics';
import { wilsonInterval } from '@shared/metrics/ratios';
import { findModel } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { describeHealth, rankingGrid, scoredModelOf, viewComparison } from '@shared/present/comparison';
import { rankingRecords } from '@shared/present/ranking-records';
import { scoreLines } from '@shared/present/score-lines';
import { Pace } from '@shared/present/time-left';
import { fitTask, tableOf, taskFor } from '../support';
import { binary, guess, RULE, synthetic } from './support';

const run = (models, options = {}) =>
  compare(models, { by: 'logLoss', basis: 'held-out', seed: 1, ...options }, () => {});
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const metricsOf = ({ scored, ranking }) => evaluate(scored, ranking, RULE).metrics;

async function viewOf(columns, ids, aim = null) {
  const table = tableOf(columns);
  const task = taskFor(table, { target: 'y', validation: { plan: 'cv', folds: 5 } });
  const fitted = [];
  for (const kind of ids.map(findModel))
    fitted.push({
      model: { id: kind.id, name: kind.id },
      kind,
      result: await fitTask(table, task, kind),
      rule: RULE,
    });
  return viewComparison(run(fitted.map(scoredModelOf), { aim }), fitted, aim);
}

const random = createRandom([4]);
const x = times(400, () => random.normal());
const straight = { x, y: x.map((value) => (2 * value + random.normal() > 0 ? 'yes' : 'no')) };

test('a class of one row leaves every average over classes, and is named', async () => {
  const { ranked, caveats } = await viewOf({ x, y: straight.y.with(0, 'odd') }, ['logistic']);
  const { metrics } = ranked[0].evaluation;
  const [first, second] = metrics.classes.filter(({ rows }) => rows > 1);
  expect(metrics.unjudged).toEqual(['odd']);
  expect(metrics.auc).toBeCloseTo((first.auc + second.auc) / 2, 12);
  expect(metrics.balancedAccuracy).toBeCloseTo((first.recall + second.recall) / 2, 12);
  expect(metrics.macroF1).toBeCloseTo((first.f1 + second.f1) / 2, 12);
  expect(scoreLines(metrics, null).find(({ label }) => label === 'AUC').detail).toContain('“odd”');
  expect(caveats).toMatchObject([{ code: 'unjudged-classes', message: expect.stringContaining('“odd”') }]);
});

test('accuracy’s interval covers the truth with ten groups of alike rows, where Wilson’s does not', () => {
  const groups = Int32Array.from(times(300, (row) => row % 10));
  const covered = { grouped: 0, plain: 0 };
  for (let seed = 0; seed < 400; seed++) {
    const draws = createRandom([seed]);
    const chances = times(10, () => 0.4 + 0.6 * draws.uniform());
    const right = times(300, (row) => Number(draws.uniform() < chances[groups[row]]));
    const { accuracy, accuracyInterval } = metricsOf(
      binary(
        'A',
        right,
        right.map(() => 1),
        { groups },
      ),
    );
    const covers = ([low, high]) => Number(low < 0.7 && 0.7 < high) / 400;
    covered.grouped += covers(accuracyInterval);
    covered.plain += covers(wilsonInterval(300 * accuracy, 300));
  }
  expect(covered.grouped).toBeGreaterThan(0.92);
  expect(covered.plain).toBeLessThan(0.75);
});

test('the ranking and the model’s own scores give one interval for grouped accuracy', () => {
  const models = synthetic(1, [1], { cases: 20, copies: 10, grouped: true });
  expect(run(models, { by: 'accuracy' }).ranks[0].interval).toEqual(metricsOf(models[0]).accuracyInterval);
});

test.each([
  [0.0004, 0, 'tied'],
  [0.004, 0, 'tied'],
  [0.006, 1, 'worse'],
])(
  'a certain gap of %f in a log-loss of 0.5 puts model %i first, and the other is %s',
  (gap, first, standing) => {
    const truth = times(200, (row) => row % 2);
    const losing = (loss, precedence) =>
      binary(
        `Model ${precedence}`,
        truth,
        truth.map((label) => (label ? Math.exp(-loss) : 1 - Math.exp(-loss))),
        { precedence },
      );
    const { ranks, details } = run([losing(0.5 + gap, 0), losing(0.5, 1)]);
    expect([ranks[0].index, ranks[1].standing]).toEqual([first, standing]);
    expect(details.includes('too small to matter')).toBe(gap === 0.004);
  },
);

test('the exact fit comes before gradient ascent, and is sound', async () => {
  const { ranked } = await viewOf(straight, ['ascent', 'logistic']);
  expect(ranked.map(({ id }) => id)).toEqual(['logistic', 'ascent']);
  expect(describeHealth(ranked[0], 'logLoss')).toBe('Sound');
});

test('a model that fails its predictive check is not sound', async () => {
  const y = x.map((value) => (value ** 2 + value + random.normal() / 2 > 1 ? 'yes' : 'no'));
  const { ranked } = await viewOf({ x, y }, ['bayes-logistic']);
  expect(describeHealth(ranked[0], 'logLoss')).toMatch(/fails its predictive check/i);
});

test('a model is set against guessing, whether or not that is among the models', () => {
  const truth = times(200, (row) => Number(row % 4 === 0));
  const wild = binary(
    'Wild',
    truth,
    times(200, (row) => (row % 3 ? 0.02 : 0.7)),
  );
  for (const models of [[wild], [wild, guess(truth)]]) {
    const rank = run(models).ranks.find(({ index }) => index === 0);
    expect(describeHealth({ ...rank, doubts: [], unusedFeatures: [] }, 'logLoss')).toBe('Loses to guessing');
  }
  expect(run([wild]).verdict).toContain('It loses to guessing.');
});

// Of 100 positive rows it finds 90, and it raises 150 false alarms among 300: 60% right, where guessing has 75%.
const truth = times(400, (row) => Number(row < 100));
const eager = binary(
  'Eager',
  truth,
  times(400, (row) => (row < 90 || row >= 250 ? 0.4 : 0.07)),
  { rule: { ...RULE, cutoff: 0.1 } },
);

test.each([
  [
    { by: 'costs', miss: 5, alarm: 1 },
    /^“Eager” is recommended: it costs 200 on 400 held-out rows, against 300 for acting on every row, .* clear saving, of 33.3%/,
  ],
  [
    { by: 'costs', miss: 1, alarm: 1 },
    /^“Eager” costs 160 .* against 100 for acting on none, .* That is no saving/,
  ],
  [
    { by: 'recall', recall: 0.9 },
    /^“Eager” is recommended: it finds 90.0% of the 100 .* 150 false alarms, against 300 .* That clearly beats/,
  ],
])('with %o, the verdict leads with that measure and leaves accuracy out', (aim, words) => {
  const { verdict } = run([eager, guess(truth)], { aim });
  expect(verdict).toMatch(words);
  expect(verdict).not.toContain('60.0%');
});

test('an accuracy below the commonest class’s share is never praised', () => {
  const models = [eager, { ...guess(truth), rule: eager.rule }];
  const { verdict, details } = run(models);
  expect(verdict + details).not.toContain('60.0%');
  expect(run(models, { by: 'accuracy' }).details).toMatch(/gets 75.0%\. It does not clearly beat guessing/);
});

test('a model that is clearly cheaper than the first is named', () => {
  const timid = { ...eager, name: 'Timid', rule: RULE };
  const { caveats } = run([timid, eager], { aim: { by: 'costs', miss: 5, alarm: 1 } });
  expect(caveats[0].message).toBe('At your costs, “Eager” is clearly cheaper: it costs 200.');
});

test('the ranking shows the cost, and its export says when it is not final', async () => {
  const view = await viewOf(straight, ['logistic', 'majority'], { by: 'costs', miss: 2, alarm: 1 });
  expect(rankingGrid(view).head).toEqual(expect.arrayContaining(['AUC', 'Cost']));
  const standings = (state) =>
    rankingRecords(view, [{ name: 'forest', state }])
      .slice(1)
      .map((row) => row[2]);
  expect(standings('Still fitting')).toEqual(['Best so far', 'Clearly worse so far', 'Still fitting']);
  expect(standings('Failed')).toEqual(['Best', 'Clearly worse', 'Failed']);
});

test('below the first place, precedence settles only nearly equal scores', () => {
  const models = [0.5, 0.504, 0.5002, 0.5001].map((loss, precedence) =>
    binary(
      `Model ${precedence}`,
      truth,
      truth.map((label) => (label ? Math.exp(-loss) : 1 - Math.exp(-loss))),
      { precedence },
    ),
  );
  expect(run(models).ranks.map(({ index }) => index)).toEqual([0, 2, 3, 1]);
});

test.each([
  [[0.4, 0.5], 0, '“Plain” has the best log-loss (0.400), and is recommended. It is also the simplest.'],
  [[0.5, 0.4], 0, '“Deep” has the best log-loss (0.400), and is recommended. No simpler model is as good.'],
  [
    [0.402, 0.4],
    0,
    '“Deep” has the best log-loss (0.400). “Plain” (0.402) is the simplest that is as good, and is recommended.',
  ],
  [
    [0.41, 0.4],
    0.3,
    '“Deep” has the best log-loss (0.400), and is recommended. “Plain” (0.410) is the simplest that is not clearly worse.',
  ],
  [[0.56, 0.56], 0, '“Plain” did best on log-loss (0.560). It does not clearly beat guessing.'],
])('with log-losses of %j, give or take %f, the verdict is: %s', (losses, spread, verdict) => {
  const models = ['Plain', 'Deep'].map((name, place) => {
    const right = (row) => Math.exp(-losses[place] - (place ? 0 : spread * (-1) ** row));
    const probabilities = truth.map((label, row) => (label ? right(row) : 1 - right(row)));
    return { ...binary(name, truth, probabilities), precedence: place, complexity: place };
  });
  expect(run(models)).toMatchObject({ verdict, recommends: verdict.includes('recommended') });
});

test('the time left follows the pace since the work began to move', () => {
  const pace = new Pace();
  expect([pace.secondsLeft(0, 0), pace.secondsLeft(0.25, 60_000), pace.secondsLeft(0.3, 60_500)]).toEqual([
    null,
    null,
    null,
  ]);
  expect(pace.secondsLeft(0.5, 70_000)).toBe(20);
});
