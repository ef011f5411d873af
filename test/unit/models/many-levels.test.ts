import { mean } from 'd3-array';
import { expect, test } from 'vitest';
import { lda } from '@shared/models/lda';
import { logistic } from '@shared/models/logistic';
import { createRandom } from '@shared/numerics/random/random';
import { predict } from '@shared/pipeline/pipeline';
import { haveManyLevels } from '@shared/task/many-levels';
import { measure } from '@shared/task/size';
import { checkedResult } from '../../../electron/engine/project/format/result';
import {
  codesOf,
  expectNear,
  expectWithin,
  fitCells,
  ignore,
  reference,
  tableOf,
  times,
  warningOf,
} from '../support';

/** `place` has effects of variance 1, and `noise` has none. */
function made(rows, levels, classes = 2) {
  const random = createRandom([rows, levels]);
  const pick = () => Math.floor(random.uniform() * levels);
  const effects = times(levels, () => times(classes - 1, () => random.normal()));
  const [places, x] = [times(rows, pick), times(rows, () => random.normal())];
  const y = places.map((place, row) => {
    const odds = [1, ...effects[place].map((effect) => Math.exp(effect + 0.5 * x[row]))];
    let rest = random.uniform() * odds.reduce((a, b) => a + b);
    return `c${odds.findIndex((one) => (rest -= one) < 0)}`;
  });
  return { x, place: places.map((place) => `p${place}`), noise: times(rows, () => `n${pick()}`), y };
}

const rowsOf = (cells) => ({ columns: tableOf(cells).columns, index: Int32Array.from(cells.x.keys()) });

test('a category has many levels past 50, or past 10 where those add up to over 200', () => {
  expect(haveManyLevels([0, 50, 51, 11])).toEqual([false, false, true, false]);
  expect(haveManyLevels([50, 50, 50, 50, 10])).not.toContain(true);
  expect(haveManyLevels([50, 50, 50, 50, 11, 10])).toEqual([true, true, true, true, true, false]);
});

test('the fit agrees with a random intercept by lme4', async () => {
  const { cells, slope, se, variance, effects } = reference('many-levels');
  const { fit, parts } = await fitCells(cells, logistic, { l2: 1e-6 }, { positive: 'yes' });
  const row = (name) => parts.coefficients.rows.find(({ term }) => term === name);
  // Schall's variance is known to be a little smaller than Laplace's.
  expectNear(1 / fit.parameters.ridges[0] / variance, 1, 0.15);
  expectNear(row('x').estimate, slope, 0.01);
  expectNear(row('x').se / se, 1, 0.01);
  expectWithin(
    Object.keys(effects).map((level) => row(`place: ${level}`).estimate),
    Object.values(effects),
    0.08,
  );
});

test.each([2, 3])(
  'with %i classes, the coefficients are the optimum and give the probabilities',
  async (classes) => {
    const cells = made(1500, 70, classes);
    const result = await fitCells(cells, logistic);
    const { rows } = result.parts.coefficients;
    const estimates = new Map(rows.map((row) => [`${row.class} ${row.term}`, row.estimate]));
    const probabilities = cells.y.flatMap((_, row) => {
      const odds = result.fit.classes.map((name) => {
        const of = (term) => estimates.get(`${name} ${term}`) ?? 0;
        return Math.exp(
          of('(intercept)') +
            of('x') * cells.x[row] +
            of(`place: ${cells.place[row]}`) +
            of(`noise: ${cells.noise[row]}`),
        );
      });
      return odds.map((one) => one / odds.reduce((a, b) => a + b));
    });
    expectWithin(result.scored.probabilities, probabilities, 1e-10);
    const [ridge, noiseRidge] = result.fit.parameters.ridges;
    expect(noiseRidge).toBeGreaterThan(8 * ridge);
    for (const { class: name, term, estimate } of rows.filter(({ term }) => term.startsWith('place'))) {
      const k = result.fit.classes.indexOf(name);
      const residual = (row) => Number(cells.y[row] === name) - probabilities[row * classes + k];
      const own = [...cells.y.keys()].filter((row) => `place: ${cells.place[row]}` === term);
      expectNear(own.length * mean(own, residual), ridge * estimate, 0.01);
    }
    expect(result.warnings).toEqual([]);
  },
);

test('an unseen level has no effect, shares mix effects, and a stored fit predicts the same', async () => {
  const result = await fitCells(made(600, 60), logistic, {}, { features: ['x', 'place'] });
  const { fit } = checkedResult(result, 600);
  const of = (name) => result.parts.coefficients.rows.find(({ term }) => term === name).estimate;
  const logOdds = (rows) => {
    const found = predict(fit, rows, ignore);
    return Math.log(found[fit.positive] / found[1 - fit.positive]);
  };
  const unseen = rowsOf({ x: [0], place: ['elsewhere'] });
  expectNear(logOdds(unseen), of('(intercept)'), 1e-10);
  const parts = [3, 7].map((group) => ({ group, shares: Float64Array.of(0.5) }));
  const mixed = { ...unseen, columns: [unseen.columns[0], { kind: 'shares', name: 'place', parts }] };
  const effect = mean(parts, ({ group }) => of(`place: ${fit.preprocessing.codings[1].groups[group]}`));
  expectNear(logOdds(mixed), of('(intercept)') + effect, 1e-10);
});

test.each([2, 3])('categories alone are fitted, with %i classes', async (classes) => {
  const validation = { plan: 'cv', folds: 3 };
  const result = await fitCells(
    made(900, 60, classes),
    logistic,
    { tune: true },
    { features: ['place'], validation },
  );
  expect(result.unusedFeatures).toEqual([]);
  const { probabilities, truth } = result.scored;
  const loss = mean(truth, (own, row) => -Math.log(probabilities[row * classes + own]));
  expect(loss).toBeLessThan(Math.log(classes) - 0.02);
});

test('a model that pools levels says so, and warns when they hold most rows', async () => {
  const place = (levels) => ({
    place: times(4 * levels, (row) => `p${row >> 2}`),
    y: times(4 * levels, (row) => (row % 2 ? 'a' : 'b')),
  });
  const most = warningOf(await fitCells(place(200), lda), 'pooled-levels');
  expect(most.message).toContain('“place” (75% of the rows)');
  expect(most.note).toBeUndefined();
  expect(warningOf(await fitCells(place(60), logistic, { l2: 0 }), 'pooled-levels').note).toBe(true);
  expect(codesOf(await fitCells(place(200), logistic))).toEqual([]);
});

test('levels count against the limit on cells only for a model that makes indicators of them', () => {
  const column = { kind: 'category', levels: times(50, String) };
  const size = measure(
    times(30, () => column),
    1_000_000,
    2,
  );
  const settings = { l2: null, standardize: true, tune: false };
  expect(logistic.input.bytes(size)).toBe(4 * 30 * 1_000_000);
  expect(logistic.estimate(size, settings).seconds + logistic.input.seconds(size)).toBeLessThan(30);
  expect(() => logistic.estimate(size, { ...settings, l2: 0 })).toThrow('1,500 terms');
  expect(() => lda.input.seconds(size)).toThrow('1,500 terms');
});

test('in a blend, the pooled levels of one member are the average level of another', async () => {
  const cells = made(900, 120);
  const fits = [];
  for (const kind of [lda, logistic])
    fits.push((await fitCells(cells, kind, {}, { features: ['x', 'place'] })).fit);
  const [pooling, shrinking] = fits;
  const unseen = rowsOf({ x: [0], place: ['elsewhere'] });
  const through = (reader, member, group, share) => {
    const parameters = { members: [{ ...member, weight: 1 }] };
    const place = { kind: 'shares', name: 'place', parts: [{ group, shares: Float64Array.of(share) }] };
    return predict(
      { ...reader, kind: 'blend', parameters },
      { ...unseen, columns: [unseen.columns[0], place] },
      ignore,
    );
  };
  expectWithin(through(pooling, shrinking, 50, 1), predict(shrinking, unseen, ignore), 1e-12);
  expectWithin(through(shrinking, pooling, 0, 0), predict(pooling, unseen, ignore), 1e-12);
});
