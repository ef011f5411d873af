import { expect, test } from 'vitest';
import type { TypedCell } from '../../../electron/engine/read/cursor';
import { readCells } from '../../../electron/engine/read/read-cells';
import { read, save } from './files';
import { workbook } from './workbooks';

const allRows = (head: string[], rows: Iterable<TypedCell[]>): TypedCell[][] => [head, ...rows];

async function typedRows(content: string | Uint8Array): Promise<TypedCell[][]> {
  return readCells(save(content), {}, await read(content), () => {}, allRows);
}

test('text comes back as typed, in the rows and columns of its table', async () => {
  const text = 'Study\n\nid;;x;x\n007;;1,50;" A ""b"""\n\nid;;x;x\n008;;2,0;NA\n009;;NA;a\nTotal;;3,5;';
  expect(await typedRows(text)).toEqual([
    ['id', 'x', 'x'],
    ['007', '1,50', ' A "b"'],
    ['008', '2,0', 'NA'],
    ['009', 'NA', 'a'],
  ]);
});

test('a workbook’s cells keep their types', async () => {
  const rows = [
    ['code', 'x', 'day', 'ok'],
    ['007', 1.5, new Date('2024-01-31T13:30Z'), true],
    ['008', '2.50', null, false],
  ];
  expect(await typedRows(await workbook(rows))).toEqual(rows);
});

test('ARFF values lose only their quotation marks, and unnamed columns get the table’s names', async () => {
  const arff = "@relation r\n@attribute x real\n@attribute y {'a b'}\n@data\n1.50,?\n{}";
  expect(await typedRows(arff)).toEqual([
    ['x', 'y'],
    ['1.50', '?'],
    ['0', 'a b'],
  ]);
  expect((await typedRows('1,2\n3,4'))[0]).toEqual(['column_1', 'column_2']);
});

test('a file that has changed since it was read is refused', async () => {
  const table = await read('x\n1');
  await expect(
    readCells(
      save('x\n2'),
      {},
      table,
      () => {},
      () => {},
    ),
  ).rejects.toHaveProperty('code', 'file-changed');
});

test('so is one that gives fewer rows than its table has', async () => {
  const table = { ...(await read('x\n1')), rows: 2 };
  await expect(readCells(save('x\n1'), {}, table, () => {}, allRows)).rejects.toHaveProperty(
    'code',
    'file-changed',
  );
});
