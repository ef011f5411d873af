import { expect, test } from 'vitest';
import { compare } from '@shared/compare/compare';
import { evaluate } from '@shared/metrics/metrics';
import { wilsonInterval } from '@shared/metrics/ratios';
import { findModel } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { scoredModelsOf, viewComparison } from '@shared/present/comparison';
import { askAboutLeakage, askAboutTime } from '@shared/present/flattery';
import {
  describeHealth,
  describeStanding,
  explainStandings,
  inOrderOfScore,
  rankingGrid,
} from '@shared/present/ranking';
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
  return viewComparison(run(scoredModelsOf(fitted), { aim }), fitted, aim);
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
    /^“Eager” is recommended: it has the best .*\. It costs 200 on 400 held-out rows, against 300 for acting on every row, .* clear saving, of 33.3%/,
  ],
  [
    { by: 'costs', miss: 1, alarm: 1 },
    /^“Eager” costs 160 .* against 100 for acting on none, .* That is no saving/,
  ],
  [
    { by: 'recall', recall: 0.9 },
    /^“Eager” is recommended: it has the best .*\. It finds 90.0% of the 100 .* 150 false alarms, against 300 .* That clearly beats/,
  ],
])('with %o, the verdict gives that measure and leaves accuracy out', (aim, words) => {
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
  expect(standings('Still fitting')).toEqual(['Recommended so far', 'Clearly worse so far', 'Still fitting']);
  expect(standings('Failed')).toEqual(['Recommended', 'Clearly worse', 'Failed']);
});

const steady = (name, loss, more, spread = 0) => {
  const right = (row) => Math.exp(-loss - spread * (-1) ** row);
  return binary(
    name,
    truth,
    truth.map((label, row) => (label ? right(row) : 1 - right(row))),
    more,
  );
};
const named = (models) => {
  const { ranks, ...rest } = run(models);
  return { ...rest, ranked: ranks.map((rank) => ({ ...rank, name: models[rank.index].name })) };
};

test('the table is in order of score, wherever the recommended model stands', () => {
  const view = named(
    [0.402, 0.404, 0.4, 0.4033].map((loss, precedence) => steady(`M${precedence}`, loss, { precedence })),
  );
  expect(inOrderOfScore(view).map(({ name }) => name)).toEqual(['M2', 'M0', 'M3', 'M1']);
  expect(describeStanding(view.ranked[0], view)).toBe('Recommended');
  expect(describeStanding(view.ranked[0], { ...view, recommends: false })).toBe('Almost the best');
});

test('a clearly worse model above one with no clear difference is explained', () => {
  const models = [steady('Top', 0.4), steady('Steady', 0.41), steady('Erratic', 0.42, {}, 0.35)];
  expect(explainStandings(named(models))).toMatch(
    /“Top”, row by row. “Steady” trails .* “Erratic” is larger/,
  );
  expect(explainStandings(named(models.slice(0, 2)))).toBe('');
});

test('of three models, the verdict says why neither the best nor the simplest is recommended', () => {
  const models = [
    ['Plain', 0.41, 0.3],
    ['Forest', 0.402, 0],
    ['Blend', 0.4, 0],
  ].map(([name, loss, spread], place) =>
    steady(name, loss, { precedence: place, complexity: place }, spread),
  );
  expect(run(models).verdict).toBe(
    '“Forest” is recommended: it is simpler than the best, “Blend”, and scores almost the same. “Plain” is the simplest that is not clearly worse, but it scores less well (0.410 against 0.402).',
  );
});

test('a fit that stopped short is recommended over the exact one only where it is clearly better', () => {
  const exact = steady('Exact', 0.45);
  expect(run([exact, steady('Ascent', 0.4, { stopsShort: true })]).verdict).toMatch(
    /^“Ascent” is recommended/,
  );
  const lucky = steady('Ascent', 0.44, { stopsShort: true }, 0.4);
  const { ranks, verdict } = run([exact, lucky]);
  expect(ranks).toMatchObject([
    { index: 0, standing: 'best' },
    { index: 1, standing: 'tied' },
  ]);
  expect(verdict).toMatch(
    /^“Exact” is recommended: .* of the fits that converged. “Ascent” \(0.440\) is only/,
  );
});

test('gradient ascent on separable classes stops short of logistic regression', async () => {
  const { ranked } = await viewOf(
    { x: x.slice(0, 60), y: x.slice(0, 60).map((value) => (value > 0 ? 'yes' : 'no')) },
    ['ascent', 'logistic'],
  );
  expect(ranked[0].id).toBe('logistic');
});

test('a feature that only repeats another leaves a fit sound', async () => {
  const { ranked } = await viewOf({ ...straight, twice: x.map((value) => 2 * value) }, ['logistic']);
  expect(describeHealth(ranked[0], 'logLoss')).toBe('Sound');
});

test('the fine print asks about a date, and about a feature that outweighs the rest, only where there is one', () => {
  const column = (kind) => ({ columns: [{ name: 'day', kind, numbers: { min: 0, max: 9 } }] });
  const [{ remedy }] = askAboutTime(column('date'), { validation: { plan: 'cv' } });
  expect(remedy.task.validation).toMatchObject({ plan: 'ordered', by: 'day' });
  expect(askAboutTime(column('date'), remedy.task)).toEqual([]);
  expect(askAboutTime(column('number'), { validation: { plan: 'cv' } })).toEqual([]);
  const rises = (...all) => ({
    total: all.length,
    sets: all.map((rise, at) => ({ features: [`x${at}`], rise })),
  });
  expect(askAboutLeakage(rises(5, 2, 1, 1))[0].message).toContain('“x0”');
  expect([rises(3, 2, 1, 1), rises(5, 1)].flatMap(askAboutLeakage)).toEqual([]);
});

test.each([
  [[0.4, 0.5], 0, '“Plain” is recommended: it has the best log-loss (0.400). No other model is simpler.'],
  [[0.5, 0.4], 0, '“Deep” is recommended: it has the best log-loss (0.400). No simpler model is as good.'],
  [
    [0.402, 0.4],
    0,
    '“Plain” is recommended: it is simpler than the best, “Deep”, and scores almost the same. No other model is simpler.',
  ],
  [
    [0.41, 0.4],
    0.3,
    '“Deep” is recommended: it has the best log-loss (0.400). “Plain” is the simplest that is not clearly worse, but it scores less well (0.410 against 0.400).',
  ],
  [[0.56, 0.56], 0, '“Plain” has the best log-loss (0.560). It does not clearly beat guessing.'],
])('with log-losses of %j, give or take %f, the verdict is: %s', (losses, spread, verdict) => {
  const models = ['Plain', 'Deep'].map((name, place) =>
    steady(name, losses[place], { precedence: place, complexity: place }, place ? 0 : spread),
  );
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
