import { expect, test } from 'vitest';
import { cells, codes, read } from './files';

test('a repeat of the header is skipped in a table of labels only', async () => {
  const part = `colour,shape\n${'red,round\nblue,flat\n'.repeat(100)}`;
  const table = await read(part + part);
  expect([table.rows, codes(table)]).toEqual([400, ['repeated-header']]);
});

test('a row stays if it only equals a single name, or names that are numbers', async () => {
  expect(cells(await read('a\nb\na', { headerRow: 1 }))).toEqual({ a: ['b', 'a'] });
  expect((await read('0,1\n1,1\n0,1', { headerRow: 1 })).rows).toBe(2);
});

test('an early repeat does not make the header pass for data', async () => {
  const part = `colour,shape\n${'red,round\nblue,flat\n'.repeat(10)}`;
  const table = await read(part + part);
  expect([Object.keys(cells(table)), table.rows]).toEqual([['colour', 'shape'], 40]);
});

test('a first row that recurs as often as the others is data', async () => {
  expect((await read('red,round\nblue,flat\n'.repeat(10))).rows).toBe(20);
});
