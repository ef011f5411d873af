import { expect, test } from 'vitest';
import { formatFixed, formatNumber, formatPercent } from '@shared/core/format';
import { thinnedCurve } from '@shared/present/figures/history';
import { formatOdds } from '@shared/present/odds/ratios';
import { sortRows } from '@shared/present/rows';
import { plainNumberText } from '../../../renderer/components/typed-number';
import { tableOf } from '../support';

test.each([
  [0.012345, '0.0123'],
  [999.7, '1,000'],
  [123456.7, '123,457'],
  [-2e-7, '-2.00e-7'],
  [3e12, '3.00e12'],
  [NaN, 'n/a'],
  [null, 'n/a'],
])('%d is shown as %s', (value, text) => expect(formatNumber(value)).toBe(text));

test('rounding never turns nearly all into all, nor nearly zero into minus zero', () => {
  expect([1, 0.99999, 0.00001, 0].map(formatPercent)).toEqual(['100%', '>99.9%', '<0.1%', '0%']);
  expect(formatFixed(-1e-9)).toBe('0.000');
});

test('an odds ratio keeps the digits that set it apart from 1, and never overflows', () => {
  const shown = (...ratios) => formatOdds(ratios.map(Math.log));
  expect(shown(1.0029, 0.9707, 1.034)).toEqual(['1.00', '0.97', '1.03']);
  expect(shown(1.0007, 1.0005, 1.0009)).toEqual(['1.0007', '1.0005', '1.0009']);
  expect(shown(12.345, 0.00123, 1234.5)).toEqual(['12.35', '0.0012', '1,235']);
  expect(formatOdds([5000])).toEqual(['>1e299']);
});

test('thinning a curve keeps its ends and a lone dip', () => {
  const values = Float64Array.from({ length: 100_000 }, (_, step) => (step === 76_543 ? -1 : step));
  const { x } = thinnedCurve(values);
  expect(x.length).toBeLessThan(410);
  expect(x).toEqual(expect.arrayContaining([0, 76_543, 99_999]));
});

test('sorting keeps ties in the order of the file, and gaps last', () => {
  const [column] = tableOf({ x: [2, null, 1, 2, null] }).columns;
  expect([...sortRows(column, false)]).toEqual([2, 0, 3, 1, 4]);
  expect([...sortRows(column, true)]).toEqual([0, 3, 2, 1, 4]);
});

test('a typed comma is read only where its meaning is plain', () => {
  expect([
    plainNumberText('0,5', false),
    plainNumberText('0,001', false),
    plainNumberText('10,000', true),
  ]).toEqual(['0.5', '0.001', '10000']);
  expect(Number(plainNumberText('1,000', false))).toBeNaN();
});
