import { expect, test } from 'vitest';
import { searchRows } from '@shared/present/row-search';
import { pageOfRows, shownNumber, sortRows } from '@shared/present/rows';
import { ignore, tableOf } from '../support';

const table = tableOf({
  town: ['Oslo', 'Bergen', null, 'OSLO east'],
  ratio: [0.1 + 0.2, 2 / 3, -0.31, 1200],
  day: [19753, 19754, 20100, 0],
});
table.columns[2].kind = 'date';

test.each([
  [0.1 + 0.2, '0.3'],
  [2 / 3, '0.666667'],
  [2024, '2024'],
  [123456789012345, '123456789012345'],
  [1234567.891, '1234567.89'],
  [1e-9 / 3, '3.33333e-10'],
])('%d is shown as %s', (value, shown) => expect(shownNumber(value)).toBe(shown));

test.each([
  ['oslo', [0, 3]],
  ['0.3', [0]],
  ['-0.3', [2]],
  ['0.666667', [1]],
  ['0.66', [1]],
  ['1,200', [3]],
  ['12', []],
  ['2024', [0, 1]],
  ['2024-01', [0]],
  ['2024-02-01', [1]],
  ['missing', [2]],
  ['.*', []],
])('a search for %s finds rows %j', (search, rows) =>
  expect([...searchRows(table, search, null, ignore)]).toEqual(rows),
);

test('found rows keep their order, their numbers and their exact values', () => {
  const order = searchRows(table, 'oslo', sortRows(table.columns[1], true), ignore);
  const page = pageOfRows(table, [], order, { start: 0, count: 9, firstColumn: 1, columnCount: 1 });
  expect(page.total).toBe(2);
  expect(page.rows).toEqual([
    { number: 4, cells: ['1200'], exact: ['1200'] },
    { number: 1, cells: ['0.3'], exact: ['0.30000000000000004'] },
  ]);
});
