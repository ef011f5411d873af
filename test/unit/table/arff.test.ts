import { expect, test } from 'vitest';
import { cells, codes, kinds, message, read, refusal } from './files';

const HEADER = '@relation r\n@attribute x numeric\n@attribute y {a, b}\n@data\n';

test('comments, quotes, letter case and every type of attribute are understood', async () => {
  const table = await read(
    [
      "% It's a comment",
      '',
      '@RELATION "the weather"',
      "@Attribute 'wind speed'\tREAL % knots",
      '@attribute count integer [0,9]',
      "@attribute sky{'part, cloud',NA,'?'}",
      '@attribute note STRING',
      '@attribute day date "MM/dd/yyyy"',
      '@DATA',
      "1.5e1, 007, 'part, cloud', 'it\\'s 5%', 01/02/1970 % why",
      '% between rows',
      '?\t2\tNA\t"007"\t?',
      "-.5,3,'?',?,'01/03/1970'",
    ].join('\r\n'),
  );
  expect(cells(table)).toEqual({
    'wind speed': [15, null, -0.5],
    count: [7, 2, 3],
    sky: ['part, cloud', 'NA', '?'],
    note: ["it's 5%", '007', null],
    day: [1, null, 2],
  });
  expect(kinds(table)).toEqual(['number', 'number', 'category', 'text', 'date']);
  expect(table.reading).toEqual({ format: 'arff', encoding: 'utf-8', dateOrder: 'mdy' });
  expect(table.warnings).toEqual([]);
});

test('declared values stay labels, and stay apart', async () => {
  const table = await read('@relation r\n@attribute x {0,1}\n@attribute y {AA,Aa}\n@data\n0,AA\n1,Aa');
  expect(cells(table)).toEqual({ x: ['0', '1'], y: ['AA', 'Aa'] });
});

test('a sparse row leaves out zeros and first values, and weights are reported', async () => {
  const table = await read(`${HEADER}{0 2.5}\n{1 b}, {3}\n{}\n{0 ?, 1 'b'}\n4,b,{0.5}`);
  expect(cells(table)).toEqual({ x: [2.5, 0, 0, null, 4], y: ['a', 'b', 'a', 'b', 'b'] });
  expect(message(table, 'row-weights')).toContain('2 rows (from line 6)');
});

test('a word among numbers is named with its line', async () => {
  const table = await read(`${HEADER}1,a\nlow,b`);
  expect([codes(table), message(table, 'stray-cells')]).toEqual([
    ['stray-cells'],
    expect.stringContaining('line 6'),
  ]);
});

test.each([
  [`${HEADER}1,a\n2`, 'Line 6', '1 value'],
  [`${HEADER}1,,a,b`, 'Line 5', '3 values'],
  [`${HEADER}\n1,c`, 'Line 6', '“c”'],
  [`${HEADER}1,'a`, 'Line 5', 'never closed'],
  [`${HEADER}{2 1}`, 'Line 5', 'from 0 to 1'],
  [`${HEADER}{0 1, 0 2}`, 'Line 5', 'twice'],
  [`${HEADER}{0 1, 1`, 'Line 5', 'sparse'],
  [HEADER, 'data.csv', 'no rows'],
  ['@relation r\n@attribute bag relational', 'Line 2', '“relational”'],
  ['@relation r\n@attribute x {a,', 'Line 2', 'close'],
  ['@relation r\n@attribute x real\n1', 'Line 3', '@data'],
  ['@relation r\n@attribute x real', 'data.csv', 'cut short'],
])('%j is refused at %s, with %s', async (text, place, cause) => {
  const problem = await refusal(read(text));
  expect(problem.message).toContain(place);
  expect(problem.message).toContain(cause);
});

test('a pattern that starts with a two-digit year settles the order of dates', async () => {
  const table = await read('@relation r\n@attribute day date "yy-MM-dd"\n@data\n01-02-03\n04-05-06');
  expect(cells(table).day).toEqual([Date.UTC(2001, 1, 3), Date.UTC(2004, 4, 6)].map((ms) => ms / 86_400_000));
});
