import { expect, test } from 'vitest';
import { describeRange, summariseTable } from '@shared/present/table-summary';
import { tableOf, times } from '../support';

const numbersOf = (x) => summariseTable(tableOf({ x })).columns[0].numbers;

test.each([
  ['hours', times(24, (at) => at), 24],
  ['ages', times(90, (at) => 10 + at), 18],
  ['tenths', times(45, (at) => (66 + at) / 10), 15],
])('evenly spread %s have bars of one height', (_, values, bars) =>
  expect(numbersOf(values).histogram).toEqual(times(bars, () => values.length / bars)),
);

test.each([
  [[5000, 24_423.4, 118_750], '5,000 to 118,750, mean 49,391'],
  [[1999, 2017], '1999 to 2017, mean 2008'],
  [[0, 0.12345], '0 to 0.1235, mean 0.06173'],
])('the range of %j is written in one format', (values, text) =>
  expect(describeRange('number', numbersOf(values))).toBe(text),
);
