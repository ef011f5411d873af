import { sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { sideOf } from '@shared/explain/surfaces/surface';
import { shareAlong } from '@shared/explore/axis';
import { pairPlot } from '@shared/explore/pairs';
import { createRandom } from '@shared/numerics/random/random';
import { distribution } from '@shared/present/explore/distribution';
import { viewOverview } from '@shared/present/explore/overview';
import { countCodes } from '@shared/table/classes';
import { selectDataset } from '@shared/task/dataset';
import { ignore, loadExample, tableOf, taskFor, times } from '../support';

const select = (table, changes) => selectDataset(table, taskFor(table, changes));
const [iris, penguins, digits] = await Promise.all(['iris', 'penguins', 'digits'].map(loadExample));
const area = ({ x, y }) => sum(y, (height, bin) => height * (x[bin + 1] - x[bin]));

function expectFinite(data) {
  JSON.stringify(data, (key, value) => {
    if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${key} is ${value}`);
    return value;
  });
}

describe('the overview', () => {
  test('of Iris has the petals first, 50 rows a class, and the known correlations', () => {
    const { ranked, balance, correlations } = viewOverview(select(iris), ignore);
    expect(ranked.slice(0, 2).sort()).toEqual(['petal_length', 'petal_width']);
    expect(ranked[3]).toBe('sepal_width');
    expect(balance.series.flatMap(({ x }) => x)).toEqual([50, 50, 50]);
    expect(correlations.values[0].map((r) => r.toFixed(4))).toEqual([
      '1.0000',
      '-0.1176',
      '0.8718',
      '0.8179',
    ]);
    expect(correlations.caption).toBe('');
  });

  test("correlates the 24 best of many features, in the table's order", () => {
    const { ranked, correlations } = viewOverview(select(digits), ignore);
    const names = digits.columns.map(({ name }) => name);
    expect(correlations.features).toEqual(names.filter((name) => ranked.slice(0, 24).includes(name)));
    expect(correlations.caption).toContain('24 of 64');
  });

  test('correlates the rows where both are present, and a constant with nothing', () => {
    const table = tableOf({ a: [1, 2, 3, null], b: [6, 4, 2, 90], c: [0.1, 0.1, 0.1, 0.1], y: [...'ppqq'] });
    const { values } = viewOverview(select(table), ignore).correlations;
    expect(values[0][1]).toBeCloseTo(-1, 12);
    expect(values[2]).toEqual([null, null, null]);
  });
});

test('a pair plot of many rows draws 1,500, the same for any features, with a rare class whole', () => {
  const random = createRandom([1]);
  const y = times(30_000, (row) => (row % 2000 === 0 ? 'rare' : row % 4 === 1 ? 'b' : 'a'));
  const dataset = select(tableOf({ u: y.map(random.normal), v: y.map((_, row) => row / 2), y }));
  const plot = pairPlot(dataset, ['u', 'v'], ignore);
  const [a, b, rare] = countCodes(plot.labels, 3);
  expect([a + b + rare, rare, plot.total]).toEqual([1500, 15, 30_000]);
  expect(a / b).toBeCloseTo(2.8, 1);
  expect(plot.positions).toEqual(plot.positions.toSorted());
  expect(plot.positions).toEqual(pairPlot(dataset, ['v'], ignore).positions);
  expect(plot.features[1]).toMatchObject({
    min: 0,
    max: 14_999.5,
    values: Float64Array.from(plot.positions, (at) => at / 2),
  });
  expect(Math.max(...plot.features[0].densities[0].y)).toBeCloseTo(1 / Math.sqrt(2 * Math.PI), 1);
});

describe('a distribution', () => {
  test.each(['petal_width', null])('of %s has an area of 1, overall and for each class', (feature) => {
    const histograms = distribution(select(iris), feature, ignore).flatMap(({ series }) =>
      series.filter(({ kind }) => kind === 'histogram'),
    );
    expect(histograms.map((series) => area(series).toFixed(9))).toEqual(Array(4).fill('1.000000000'));
  });

  test('of the sum has each class around its published mean', () => {
    const [setosa] = distribution(select(iris), null, ignore)[1].series;
    expect(
      area({ x: setosa.x, y: setosa.y.map((y, bin) => (y * (setosa.x[bin] + setosa.x[bin + 1])) / 2) }),
    ).toBeCloseTo(10.14, 0);
  });

  test("of a category counts its levels, and gives the classes' shares of each", () => {
    const [overall, byClass] = distribution(select(penguins), 'island', ignore);
    expect([overall.y.names, overall.series[0].x]).toEqual([
      ['Biscoe', 'Dream', 'Torgersen'],
      [168, 124, 52],
    ]);
    expect(byClass.series[0]).toMatchObject({ name: 'Adelie', x: [44 / 168, 56 / 124, 1] });
    expect(distribution(select(penguins), 'sex', ignore)[0].y.names.at(-1)).toBe('(missing)');
  });

  test('leaves a wild value off the chart, and says so', () => {
    const table = tableOf({
      x: times(100, (row) => (row === 5 ? 1e9 : Math.sin(row))),
      y: times(100, (row) => row % 2),
    });
    const [{ caption, series }] = distribution(select(table), 'x', ignore);
    expect(caption).toContain('1 value lies far off the chart');
    expect(area(series[0])).toBeCloseTo(0.99, 9);
  });
});

test.each([
  ['constant', () => 7],
  ['constant and huge', () => 1e30],
  ['empty', () => null],
  ['empty in one class', (row) => (row % 2 ? null : row)],
  ['present once', (row) => (row ? null : 0.3)],
  ['nearly all zero', (row) => (row ? 0 : 1e12)],
  ['skewed', (row) => Math.exp(row)],
  ['too large to square', (row) => (row % 3 ? 1e308 : -1e308)],
  ['too large in one row', (row) => (row ? Math.sin(row) : 1e308)],
  ['tiny', (row) => row * 1e-320],
  ['different in the last digit', (row) => 1 + (row % 3) * 2 ** -52],
])('a column that is %s gives finite charts', (_, cell) => {
  const table = tableOf({ x: times(200, cell), z: times(200, Math.cos), y: times(200, (row) => row % 2) });
  const dataset = select(table, { features: ['x', 'z'] });
  const [{ min, max, densities }] = pairPlot(dataset, ['x', 'z'], ignore).features;
  expect(max).toBeGreaterThan(min);
  expectFinite([
    densities,
    viewOverview(dataset, ignore),
    distribution(dataset, 'x', ignore),
    distribution(dataset, null, ignore),
  ]);
});

describe('a feature that a plain axis would squeeze', () => {
  const table = tableOf({
    flag: times(200, (row) => (row % 4 ? 0 : 1)),
    spend: times(200, (row) => 10 ** (row / 40)),
    even: times(200, (row) => row / 7),
    y: times(200, (row) => row % 2),
  });
  const names = ['flag', 'spend', 'even'];
  const dataset = select(table, { features: names });
  const [flag, spend, even] = pairPlot(dataset, names, ignore).features;

  test('has room around its codes, and a bar for each', () => {
    expect(flag).toMatchObject({ min: -0.5, max: 1.5, codes: true });
    const [{ y, series }] = distribution(dataset, 'flag', ignore);
    expect([y.names, series[0].x]).toEqual([
      ['0', '1'],
      [150, 50],
    ]);
  });

  test('is spread along a logarithmic axis, which the surfaces share', () => {
    expect(shareAlong(spend, 1e4) - shareAlong(spend, 1e3)).toBeCloseTo(
      shareAlong(spend, 1e5) - shareAlong(spend, 1e4),
      2,
    );
    const { points } = sideOf(dataset, { codings: [], unused: [] }, 'spend', 11);
    points.forEach((point, at) => expect(shareAlong(spend, point)).toBeCloseTo(at / 10, 12));
    expect(distribution(dataset, 'spend', ignore)[2].title).toBe('log(spend)');
    expect([even.knee, even.codes]).toEqual([undefined, undefined]);
  });
});
