import { describe, expect, test } from 'vitest';
import { COLUMN_KINDS, type ColumnKind, type ReadingOptions } from '@shared/core/work/reading';
import { MOST_SORTED_TEXTS } from '@shared/table/table';
import { write } from './dialects';
import { cells, codes, columnOf, read, type Cell } from './files';
import { workbook } from './workbooks';

const JANUARY_31 = 19_753;

describe.each<[string, (rows: Cell[][]) => Buffer | Promise<Buffer>]>([
  ['text', (rows) => write(rows, { separator: ';' })],
  ['a workbook', workbook],
])('in %s', (_, fileOf) => {
  const readRows = async (rows: Cell[][], options: ReadingOptions) => read(await fileOf(rows), options);
  const readColumn = (values: Cell[], options: ReadingOptions) =>
    readRows([['x', 'y'], ...values.map((value, row) => [value, row])], options);

  test.each<[Cell[], ColumnKind, Cell[]]>([
    [[1, 2.5, null], 'category', ['1', '2.5', null]],
    [[1, 2.5, null], 'text', ['1', '2.5', null]],
    [[45_322, 20_240_131, 1970, 3], 'date', [JANUARY_31, JANUARY_31, 0, null]],
    [['2024-01-31', 'NA'], 'number', [45_322, null]],
    [['2024-01-31', 'NA'], 'category', ['2024-01-31', null]],
    [['2024-01-31', 'NA'], 'text', ['2024-01-31', null]],
    [['007', 'low', 'high', 2], 'number', [7, null, null, 2]],
    [['yes', 'No', 'TRUE'], 'number', [1, 0, 1]],
    [['soon', 'later', '2024-01-31'], 'date', [null, null, JANUARY_31]],
    [['AA', 'AA', 'Aa'], 'text', ['AA', 'AA', 'Aa']],
    [[...'abcdefghijkl'], 'category', [...'abcdefghijkl']],
  ])('%j as %s is %j', async (values, kind, expected) => {
    const table = await readColumn(values, { kinds: [{ column: 'x', kind }] });
    expect([table.columns[0].kind, cells(table).x]).toEqual([kind, expected]);
  });

  test('a kind for a column that is gone is only reported', async () => {
    const table = await readColumn([1], { kinds: [{ column: 'gone', kind: 'text' }] });
    expect([cells(table).x, codes(table)]).toEqual([[1], ['unknown-column']]);
  });

  test.each(COLUMN_KINDS)('a repeat of the header is skipped also among %s columns', async (kind) => {
    const table = await readRows(
      [
        ['x', 'y'],
        [1, 'a'],
        [2, 'a'],
        ['x', 'y'],
        [3, 'b'],
      ],
      { kinds: [{ column: 'x', kind }] },
    );
    expect(cells(table).y).toEqual(['a', 'a', 'b']);
  });

  test('the header row may be any, or none', async () => {
    const rows = [
      ['a', 'b'],
      ['c', 'd'],
      [1, 2],
    ];
    expect(cells(await readRows(rows, { headerRow: 2 }))).toEqual({ c: [1], d: [2] });
    expect(cells(await readRows(rows, { headerRow: 0 })).column_1).toEqual(['a', 'c', '1']);
  });

  test('the decimal mark, the order of dates and missing markers are obeyed', async () => {
    expect(cells(await readColumn(['1,234'], { decimal: ',' })).x).toEqual([1.234]);
    expect(cells(await readColumn(['1,234'], { decimal: '.' })).x).toEqual([1234]);
    expect(cells(await readColumn(['01/02/1970'], { dateOrder: 'dmy' })).x).toEqual([31]);
    expect(cells(await readColumn(['01/02/1970'], { dateOrder: 'mdy' })).x).toEqual([1]);
    expect(cells(await readColumn([5, -999], { missingMarkers: ['-999'] })).x).toEqual([5, null]);
  });
});

test('options that mean nothing for a format are ignored', async () => {
  const options: ReadingOptions = { separator: '|', encoding: 'utf-16le' };
  expect(cells(await read(await workbook([['é'], [1]]), options))).toEqual({ é: [1] });
  expect((await read('x\n1', { sheet: 'Data' })).reading.sheet).toBeUndefined();
});

test('an ARFF file takes a chosen kind and missing markers', async () => {
  const options: ReadingOptions = {
    kinds: [{ column: 'y', kind: 'number' }],
    missingMarkers: ['-9'],
    decimal: ',',
  };
  const table = await read(
    '@relation r\n@attribute x real\n@attribute y {0,1.5}\n@data\n-9,1.5\n?,0\n1.250,?',
    options,
  );
  expect(cells(table)).toEqual({ x: [null, null, 1.25], y: [1.5, 0, null] });
});

test('very many texts stay in their order of appearance', async () => {
  const ids = Array.from({ length: MOST_SORTED_TEXTS + 1 }, (_, row) => `id${MOST_SORTED_TEXTS - row}`);
  expect((await read(columnOf(ids))).columns[0]).toMatchObject({ kind: 'text', levels: ids });
});

describe('rows pasted from a spreadsheet', () => {
  const paste = async (text: string) => cells(await read(text, { separator: '\t', encoding: 'utf-8' }));

  test.each([
    ['Excel', '\r\n'],
    ['LibreOffice', '\n'],
  ])('are read as %s shows them', async (_, end) => {
    const rows = [
      'item\tcost\tshare\tday\tok',
      '5" pipe, bent\t $1,200.50 \t12%\t1/31/2024\tTRUE',
      '"two\nlines, ""quoted"""\t $(3.00)\t#DIV/0!\t\tFALSE',
      '"Big" Ben\t $-   \t7.5%\t1/31/2024\t',
      '\t\t\t\t',
    ];
    expect(await paste(rows.join(end) + end)).toEqual({
      item: ['5" pipe, bent', 'two\nlines, "quoted"', '"Big" Ben'],
      cost: [1200.5, -3, 0],
      share: [12, null, 7.5],
      day: [JANUARY_31, null, JANUARY_31],
      ok: ['TRUE', 'FALSE', null],
    });
  });

  test('may be one column with commas in it, or lack a header', async () => {
    expect(await paste('name\r\nSmith, J\r\nJones, K\r\n')).toEqual({ name: ['Smith, J', 'Jones, K'] });
    expect(await paste('5,1\ta\n4,9\ta')).toEqual({ column_1: [5.1, 4.9], column_2: ['a', 'a'] });
  });
});
