import { expect, test } from 'vitest';
import { bandsOf } from '@shared/explore/bands';
import { observedRates } from '@shared/explore/rates';
import { wilsonInterval } from '@shared/metrics/ratios';
import { tableOf } from '../support';

test.each([
  [
    [1, 2, 2, null],
    ['1', '2', '(missing)'],
    [0, 1, 1, 2],
  ],
  [
    [0, 0, 0, 0, 0, 0, 0, 1.5, 2, 30],
    ['under 1.5', '1.5 or more'],
    [0, 0, 0, 0, 0, 0, 0, 1, 1, 1],
  ],
  [
    [6, 5, 4, 3, 2, 1],
    ['under 3', '3 to under 5', '5 or more'],
    [2, 2, 1, 1, 0, 0],
  ],
  [
    ['d', 'a', 'a', 'b', 'b', 'c', 'c', null],
    ['a', 'b', 'c', '(other)', '(missing)'],
    [3, 0, 0, 1, 1, 2, 2, 4],
  ],
])('every row falls in the band that names it (%#)', (cells, names, bands) => {
  const found = bandsOf(tableOf({ x: cells }).columns[0], Int32Array.from(cells.keys()), 3);
  expect([found.names, [...found.bandOf]]).toEqual([names, bands]);
});

test('observed rates are of each band’s own rows, and follow survey weights', () => {
  const [column] = tableOf({ x: [1, 1, 1, 1, 2, 2, null] }).columns;
  const dataset = {
    rows: Int32Array.from(column.values.keys()),
    labels: Int32Array.of(0, 0, 0, 1, 1, 1, 0),
    classes: ['no', 'yes'],
  };
  const rates = (weights) =>
    observedRates({ ...dataset, weights }, column).map(({ name, rows, median, classes }) => [
      name,
      rows,
      median,
      classes[1].rate,
    ]);
  expect(rates()).toEqual([
    ['1', 4, 1, 0.25],
    ['2', 2, 2, 1],
    ['(missing)', 1, null, 0],
  ]);
  expect(rates(Float64Array.of(1, 1, 1, 3, 1, 1, 1))[0]).toEqual(['1', 4, 1, 0.5]);
  expect(observedRates(dataset, column)[0].classes[1].interval).toEqual(wilsonInterval(1, 4));
});
