import { expect, test } from 'vitest';
import { compare } from '@shared/compare/compare';
import { hardRows } from '@shared/compare/hard-rows';
import { mcNemarInterval } from '@shared/compare/mcnemar';
import { RANK_BY_IDS } from '@shared/core/work/work';
import { wilsonInterval } from '@shared/metrics/ratios';
import { ignore, reference } from '../support';
import { binary, guess, scoredModelOf, synthetic } from './support';

const run = (models, by = 'logLoss', basis = 'held-out') => compare(models, { by, basis, seed: 1 }, ignore);
const withGuess = (models) => [...models, guess([...models[0].scored.truth])];
const width = ([low, high]) => high - low;

test.each(reference('metrics').mcnemar_exact)(
  'the interval for $only_first_right against $only_second_right leaves zero at SciPy’s exact p',
  ({ only_first_right: first, only_second_right: second, p }) => {
    const excludesZero = (alpha) => {
      const [low, high] = mcNemarInterval(first, second, 2000, { alpha, inflation: 1 });
      return low > 0 || high < 0;
    };
    expect(excludesZero(p * (1 - 1e-6))).toBe(false);
    if (p < 1) expect(excludesZero(p * (1 + 1e-6))).toBe(true);
  },
);

test('with many rows, the exact interval is close to the usual one for paired shares', () => {
  const half = 1.96 * Math.sqrt((0.3 - 0.2 ** 2) / 10_000);
  const [low, high] = mcNemarInterval(2500, 500, 10_000, { alpha: 0.05, inflation: 1 });
  expect(low).toBeCloseTo(0.2 - half, 3);
  expect(high).toBeCloseTo(0.2 + half, 3);
});

test('two models on a single split get the paired t interval', () => {
  const losses = (values) => values.map((loss) => Math.exp(-loss));
  const truth = [1, 1, 1, 1];
  const { ranks } = run([binary('B', truth, losses([2, 3, 4, 7])), binary('A', truth, losses([1, 1, 1, 1]))]);
  // The differences 1, 2, 3, 6 have mean 3 and variance 14/3; t with 3 degrees of freedom is 3.182446.
  const half = 3.182446 * Math.sqrt(14 / 3 / 4);
  expect(ranks.map(({ index, standing }) => [index, standing])).toEqual([
    [1, 'best'],
    [0, 'tied'],
  ]);
  expect(ranks[1].behind.interval).toEqual([expect.closeTo(3 - half, 5), expect.closeTo(3 + half, 5)]);
});

test.each(RANK_BY_IDS)('by %s, a twin ties, and a weak model and the guess are clearly worse', (by) => {
  const [weak, strong] = synthetic(1, [0.8, 2.5], { cases: 400 });
  const { ranks, details } = run(withGuess([weak, strong, { ...strong, name: 'Twin' }]), by);
  expect(ranks.map(({ index }) => index)).toEqual([1, 2, 0, 3]);
  expect(ranks.map(({ standing }) => standing)).toEqual([
    'best',
    'tied',
    'worse',
    by === 'mcc' ? null : 'worse',
  ]);
  expect(details).toMatch(
    /^“Model 2” got .* it clearly beats guessing\. .* between “Model 2” and “Twin”; “Model 1” is clearly worse\./,
  );
  for (const { score, interval } of [ranks[0], ranks[2]])
    expect(interval[0] < score && score < interval[1]).toBe(true);
  const { by: gap, interval } = ranks[2].behind;
  expect(0 < interval[0] && interval[0] < gap && gap < interval[1]).toBe(true);
});

test.each(RANK_BY_IDS)('by %s, the interval is as wide as the score varies from table to table', (by) => {
  const found = Array.from(
    { length: 40 },
    (_, seed) => run(synthetic(seed, [1.2], { cases: 1500 }), by).ranks[0],
  );
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const center = mean(found.map(({ score }) => score));
  const spread = Math.sqrt(mean(found.map(({ score }) => (score - center) ** 2)));
  // The spread of 40 scores is itself uncertain by 11%.
  expect(
    Math.abs(Math.log(mean(found.map(({ interval }) => width(interval))) / (2 * 1.96 * spread))),
  ).toBeLessThan(0.33);
});

test.each(['logLoss', 'auc'])('by %s, ten copies of each case add no certainty once grouped', (by) => {
  const gap = (options) => width(run(synthetic(3, [1, 1.5], options), by).ranks[1].behind.interval);
  expect(gap({ copies: 10, grouped: true }) / gap({})).toBeCloseTo(1, 1);
});

test('training scores are ranked, but name no winner', () => {
  const { ranks, verdict } = run(synthetic(1, [0.5, 3]), 'logLoss', 'training');
  expect(ranks).toMatchObject([
    { index: 1, standing: null },
    { index: 0, standing: null, behind: null },
  ]);
  expect(verdict).toContain('name no winner');
});

test('one model alone, or none, is not compared', () => {
  const { ranks, verdict } = run([binary('Only', [0, 1, 1, 0], [0.1, 0.9, 0.2, 0.3])], 'accuracy');
  expect(ranks).toEqual([
    {
      index: 0,
      score: 0.75,
      interval: wilsonInterval(3, 4),
      behind: null,
      standing: null,
      againstGuess: 'tied',
    },
  ]);
  expect(verdict).toContain('“Only” got 75.0% of 4 held-out rows right (95% interval 30.1% to 95.4%)');
  expect(run([]).ranks).toEqual([]);
});

test('a lead over guessing that could be luck is not called one', () => {
  expect(run(withGuess(synthetic(2, [0.4], { cases: 60 })), 'auc').verdict).toContain(
    'does not clearly beat guessing',
  );
});

test('of a rare class, the default cut-off gives way to what the likeliest rows hold', () => {
  const models = withGuess(synthetic(1, [0.8], { cases: 3000, share: 0.02 }));
  const [{ scored, rule }] = models;
  const likeliest = [...scored.truth.keys()].sort(
    (a, b) => scored.probabilities[2 * b + 1] - scored.probabilities[2 * a + 1],
  );
  const found = (rows) => rows.filter((row) => scored.truth[row] === 1).length;
  const [{ note, message }] = run(models).caveats;
  expect(note).toBe(true);
  expect(message).toContain(
    `about ${Math.round((100 * found(likeliest.slice(0, 600))) / found(likeliest))}% of “yes”`,
  );
  const [chosen] = run(models.with(0, { ...models[0], rule: { ...rule, cutoff: 0.6 } })).caveats;
  expect(chosen.message).toMatch(/^“Model 1” finds none of “yes”.*lower the cut-off/);
  expect(run(models, 'accuracy').verdict).toContain('No model beats guessing on accuracy');
});

test('a worse model that is more accurate only because it finds fewer is not recommended', () => {
  const [weak, strong] = synthetic(1, [0.3, 2], { cases: 3000, share: 0.05 });
  const { caveats } = run([weak, { ...strong, rule: { ...strong.rule, cutoff: 0.05 } }]);
  const { message } = caveats.find(({ code }) => code === 'more-accurate-loser');
  expect(message).toMatch(/^“Model 1” is right more often .* at the expense of the rarer rows/);
  expect(message).not.toContain('rank by accuracy');
});

test.each(RANK_BY_IDS)(
  'by %s, one row, one class, one group or perfect scores give only finite numbers',
  (by) => {
    const cases = [[[1]], [[1, 1, 1]], [[0, 1]], [[0, 1, 0, 1], Int32Array.of(7, 7, 7, 7)]];
    for (const [truth, groups] of cases) {
      const models = [
        binary('A', truth, truth, { groups }),
        binary(
          'B',
          truth,
          truth.map(() => 0),
          { groups },
        ),
      ];
      const text = JSON.stringify(run(models, by), (_, value) =>
        typeof value === 'number' ? String(value) : value,
      );
      expect(text).not.toMatch(/NaN|Infinity/);
    }
  },
);

test('hard rows are those that models disagree on or all get wrong, whatever the guess says', () => {
  const truth = [1, 1, 1, 0, 0];
  const found = hardRows([
    guess(truth),
    binary('A', truth, [1, 1, 0, 0, 1]),
    binary('B', truth, [1, 0, 0, 0, 1]),
  ]);
  expect([[...found.disagreed], [...found.allWrong], found.predicted.length]).toEqual([[1], [2, 4], 3]);
  expect(hardRows([guess(truth)]).allWrong).toHaveLength(0);
});

test.each(['balancedAccuracy', 'auc', 'mcc'])('by %s, a class with no scored rows changes nothing', (by) => {
  const pair = synthetic(1, [1, 2]);
  const widened = pair.map(({ name, scored }) => {
    const probabilities = [...scored.probabilities].flatMap((chance, at) =>
      at % 2 ? [chance, 0] : [chance],
    );
    const classes = [...scored.classes, 'absent'];
    return scoredModelOf(name, { ...scored, classes, probabilities: Float64Array.from(probabilities) });
  });
  const [two, three] = [pair, widened].map((models) =>
    compare(models, { by, basis: 'held-out', seed: 1 }, ignore).ranks.flatMap(({ score, interval }) => [
      score,
      ...interval,
    ]),
  );
  three.forEach((value, at) => expect(value).toBeCloseTo(two[at], 9));
});

test('hopeless models do not widen the gap between two good ones', () => {
  const [first, second, ...hopeless] = synthetic(3, [3, 2.8, ...Array(10).fill(0.1)]);
  const options = { by: 'logLoss', basis: 'held-out', seed: 1 };
  const [alone, among] = [[], hopeless].map((more) => compare([first, second, ...more], options, ignore));
  expect(among.ranks[1].behind).toEqual(alone.ranks[1].behind);
  expect(among.ranks.slice(2).map(({ standing }) => standing)).toEqual(Array(10).fill('worse'));
});
