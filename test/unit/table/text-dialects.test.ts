import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readCells } from '../../../electron/engine/read/read-cells';
import { cells, codes, message, read, refusal, save } from './files';

const fixture = (name: string): Buffer =>
  readFileSync(new URL(`../../fixtures/cases/${name}`, import.meta.url));
const plain = (count: number): string => '1,ok,a\n2,fine,b\n'.repeat(count / 2);

test.each([
  ['stray-quotes.tsv', 60, 'y,x,remark'],
  ['unclosed-quote.tsv', 40, 'y,x,remark'],
  ['backslash-quotes.csv', 60, 'x,remark,y'],
  ['single-quotes.csv', 60, 'x,home town,y'],
  ['short-rows.csv', 60, 'x,y,comment'],
  ['row-names.txt', 60, 'row_name,x,g,y'],
  ['aligned.txt', 60, 'dose,weight,outcome'],
  ['doubled-tabs.txt', 40, 'column_1,column_2,column_3'],
  ['survey-three-headers.csv', 120, 'Duration (in seconds),Q1,Q2,Q3'],
  [
    'survey-two-headers.csv',
    80,
    'Respondent ID,Do you cycle to work?,Which plan do you use?,Will you renew?',
  ],
  ['types-below-names.tab', 60, 'len,colour,kind'],
  ['number-names.csv', 60, 'class,400,410,420,430'],
  ['label-and-text.tsv', 60, 'column_1,column_2'],
])('%s has %i rows, also for an export and when told how it was read', async (name, rows, names) => {
  const table = await read(fixture(name));
  expect([table.rows, table.columns.map(({ name }) => name).join()]).toEqual([rows, names]);
  expect(cells(await read(fixture(name), table.reading))).toEqual(cells(table));
  const exported = await readCells(
    save(fixture(name)),
    {},
    table,
    () => {},
    (_, lines) => [...lines],
  );
  expect(exported.map(({ length }) => length)).toEqual(Array(rows).fill(table.columns.length));
});

test.each([
  ['two stray quotes', '3,"no,a\n4,so,b\n5,15",a\n', ['"no', 'so', '15"']],
  ['stray quotes beside real ones', '3,"x, y",a\n3,"no,a\n4,so,b\n5,15",a\n', ['x, y', '"no', 'so', '15"']],
  ['a quote that meets the next', '3,"x,a\n4,"y",b\n', ['"x', 'y']],
  ['a quote that is never closed', '3,"x,a\n4,y,b\n', ['"x', 'y']],
  ['backslashes', '3,"say \\"hi\\", go",a\n', ['say "hi", go']],
  ['single quotes', "3,'it''s, so',a\n", ["it's, so"]],
  ['an address', '3,"1 High St, Leeds\nYorks, UK",a\n', ['1 High St, Leeds\nYorks, UK']],
])('%s are read rightly, however far down', async (_, end, notes) => {
  for (const above of [10, 1000]) {
    const text = `x,note,y\n${plain(above)}${end}`;
    const table = await read(text);
    expect(cells(table).note.slice(above)).toEqual(notes);
    const exported = await readCells(
      save(text),
      {},
      table,
      () => {},
      (_, lines) => [...lines],
    );
    expect(exported.slice(above).map((row) => row[1])).toEqual(notes);
  }
});

test('a chosen quoting holds, and a cell that swallows rows is named', async () => {
  const table = await read(fixture('stray-quotes.tsv'), { quoting: 'doubled' });
  expect(table.rows).toBe(40);
  expect(message(table, 'rows-in-cell')).toContain('line 12');
});

test('aligned columns may have blanks and spaces', async () => {
  const table = await read(
    'city       size  kind\nNew York    1.5  a\nRome             b\nOslo       12.0  a\nSan Jose    3.0  b\n',
  );
  expect(cells(table)).toEqual({
    city: ['New York', 'Rome', 'Oslo', 'San Jose'],
    size: [1.5, null, 12, 3],
    kind: ['a', 'b', 'a', 'b'],
  });
});

test('spaces and tabs may be mixed, and a tab may first be doubled far down', async () => {
  expect(cells(await read('18.0   8  307.0\t"ford torino"\n15.0   6   97.5\t"fiat"\n')).column_4).toEqual([
    'ford torino',
    'fiat',
  ]);
  expect(cells(await read(`x\ty\n${'1\t2\n'.repeat(500)}3\t\t4\n`)).y.at(-1)).toBe(4);
});

test('one column is not split at its spaces, and another separator is named', async () => {
  expect(cells(await read('name\nAnn Lee\nBo Ray\nCy Fox'))).toEqual({
    name: ['Ann Lee', 'Bo Ray', 'Cy Fox'],
  });
  expect(message(await read('a~b\n1~x\n2~y'), 'one-column')).toContain('“~”');
});

test('short rows are padded and counted, and a last line that is cut off is named', async () => {
  const table = await read('c,x,y\naverage,1\ngood,2,3\nbad\ngood,4,5\n');
  expect(cells(table)).toEqual({
    c: ['average', 'good', 'bad', 'good'],
    x: [1, 2, null, 4],
    y: [null, 3, null, 5],
  });
  expect([codes(table), message(table, 'short-rows')]).toEqual([
    ['short-rows'],
    expect.stringContaining('2 rows (from line 2)'),
  ]);
  expect(message(await read('c,x\nNew York,1\nNew York,2\nNew Yo'), 'cut-off')).toContain('(4)');
  expect(cells(await read('1,2\n4,5,6\n7,8,9')).column_3).toEqual([null, 6, 9]);
  expect(codes(await read('a,b\n1,2\n\nSecond batch\n3,4'))).toContain('remark');
});

test('questions describe their columns', async () => {
  const descriptions = async (text) => (await read(text)).columns.map(({ description }) => description);
  expect(await descriptions(fixture('survey-three-headers.csv'))).toEqual([
    undefined,
    'How old are you?',
    'Which plan do you use?',
    'Will you renew?',
  ]);
  const boxes = `ID,Pets?,,,Renew?\n,Cat,Dog,Fish,Response\n${'1,Cat,,,yes\n2,,Dog,Fish,no\n'.repeat(5)}`;
  expect(await descriptions(boxes)).toEqual([undefined, 'Cat', 'Pets?: Dog', 'Pets?: Fish', undefined]);
});

test('the first row of data may be chosen', async () => {
  const table = await read('a,b\nfirst,1\nx,2\ny,3', { dataRow: 3 });
  expect([cells(table), table.columns[0].description]).toEqual([{ a: ['x', 'y'], b: [2, 3] }, 'first']);
  expect((await read(fixture('survey-two-headers.csv'), { dataRow: 2 })).rows).toBe(81);
  expect((await refusal(read('a,b\n1,2', { dataRow: 9 }))).code).toBe('data-row');
});
