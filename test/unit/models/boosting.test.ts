import { bisectLeft, mean, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boosting } from '@shared/models/boosting';
import { childOf } from '@shared/models/forest/tree';
import { findModel } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { atIteration, predict, predictEach } from '@shared/pipeline/pipeline';
import { binnedColumns } from '@shared/preprocess/bins/binning';
import { EdgeSearch } from '@shared/preprocess/bins/edges';
import { describeSettings } from '@shared/present/report/methods';
import { ON_SCREEN, viewResult } from '@shared/present/result-view';
import { checkedResult } from '../../../electron/engine/project/format/result';
import { expectNear, expectWithin, fitCells, ignore, tableOf, times } from '../support';

/** A number with gaps, a whole number, and a category of so many levels, each of which has an effect. */
function made(rows, levels, classes, effect = 1) {
  const random = createRandom([rows, levels]);
  const effects = times(levels, () => effect * random.normal());
  const places = times(rows, () => Math.floor(random.uniform() * levels));
  const x = times(rows, () => (random.uniform() < 0.1 ? null : random.normal()));
  const count = times(rows, () => Math.floor(6 * random.uniform()));
  const y = places.map((place, row) => {
    const score = effects[place] + effect * 0.3 * ((x[row] ?? 2) + count[row] - 2.5) + random.normal();
    return `c${Math.floor(classes / (1 + Math.exp(score)))}`;
  });
  return { x, count, place: places.map((place) => `p${place}`), y };
}

const rowsOf = ({ x, count, place }) => ({
  columns: tableOf({ x, count, place }).columns,
  index: Int32Array.from(x.keys()),
});

test.each([
  [2, 1_501, { leaves: 255, leastWeight: 0.01 }],
  [3, 1_501, { leaves: 9, rowShare: 0.7 }],
  [2, 160_001, { leaves: 9, rowShare: 0.7 }],
])(
  'on %d classes and %d rows, the trees’ scores and covers are those of a walk down them',
  async (classes, rows, given) => {
    const cells = made(rows, 200, classes);
    const { fit, parts } = await fitCells(cells, boosting, { iterations: 4, ...given });
    const { links, roots, values, covers, start } = fit.parameters;
    const { codes } = binnedColumns.apply(fit.preprocessing, rowsOf(cells), ignore);
    const reached = new Int32Array(covers.length);
    const expected = times(rows, (row) => {
      const scores = [...start];
      roots.forEach((link, tree) => {
        while (link >= 0) link = links[childOf(fit.parameters, link, codes, 3 * row)];
        scores[tree % start.length] += values[~link];
        reached[~link]++;
      });
      const odds = (classes === 2 ? [0, ...scores] : scores).map(Math.exp);
      return odds.map((one) => one / sum(odds));
    });
    expect(covers).toEqual(reached);
    const found = predict(fit, rowsOf(cells), ignore);
    expect(expected.flat().every((p, at) => Math.abs(p - found[at]) < 1e-12)).toBe(true);
    const logLikelihood = sum(expected, (own, row) => Math.log(own[fit.classes.indexOf(cells.y[row])]));
    expectNear(parts.history.logLikelihood[4] / logLikelihood, 1, 1e-10);
  },
);

test('iterations that are predicted together are those predicted alone', async () => {
  const cells = made(300, 5, 3);
  const { fit } = await fitCells(cells, boosting);
  const stages = [0, 1, 4].map((iteration) => atIteration(fit, iteration));
  predictEach(stages, rowsOf(cells), ignore, (found, at) =>
    expectWithin(found, predict(stages[at], rowsOf(cells), ignore), 1e-15),
  );
});

test('only the iterations are called tuned', async () => {
  const fitted = await fitCells(made(300, 5, 2), boosting);
  const result = viewResult(fitted, { ownName: '', others: [] }, ON_SCREEN);
  const text = describeSettings({ model: { settings: {} }, info: boosting, result });
  expect(text.split(' · ').filter((part) => part.includes('(tuned)'))).toEqual([
    `Iterations: ${fitted.parts.tuning.chosen.iterations} (tuned)`,
  ]);
});

describe.each(['tree', 'forest', 'boosting'])('%s on 1,500 levels', (id) => {
  const FOLDS = { validation: { plan: 'cv', folds: 2 }, features: ['x', 'count', 'place'] };
  const given = id === 'forest' ? { trees: 20 } : {};

  test('learns from the rare ones too', async () => {
    const cells = made(9_000, 1_500, 2, 3);
    const result = await fitCells(cells, findModel(id), given, FOLDS);
    const { fit } = checkedResult(result, 9_000);
    const rowsAt = new Map();
    for (const place of cells.place) rowsAt.set(place, (rowsAt.get(place) ?? 0) + 1);
    const rare = [...rowsAt.keys()].sort((a, b) => rowsAt.get(a) - rowsAt.get(b)).slice(100, 400);
    const chance = (label) => {
      const place = rare.filter((own) => cells.y.every((y, row) => y === label || cells.place[row] !== own));
      const rows = rowsOf({ x: place.map(() => 0), count: place.map(() => 2.5), place });
      return mean(predict(fit, rows, ignore).filter((_, at) => at % 2 === 0));
    };
    expect(chance('c0') - chance('c1')).toBeGreaterThan(0.5);
  });

  test('is not misled where they mean nothing', async () => {
    const { ranking } = await fitCells(made(4_000, 1_500, 2, 0), findModel(id), given, FOLDS);
    expectNear(ranking.logLoss, Math.LN2, 0.01);
  });
});

test('a value’s bin is that of a plain search, whatever the edges', () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true });
  const edges = fc.uniqueArray(fc.oneof(number, fc.integer({ min: -9, max: 9 })));
  fc.assert(
    fc.property(edges, fc.array(number), fc.nat(10_000), (given, others, searches) => {
      const sorted = Float64Array.from(given).sort();
      const search = new EdgeSearch(sorted, searches);
      for (const value of [...given, ...others])
        expect(search.edgesBelow(value)).toBe(bisectLeft(sorted, value));
    }),
    { seed: 1, numRuns: 300 },
  );
});
