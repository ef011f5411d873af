import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inputFields } from '@shared/predict/inputs';
import { levelMatcher } from '@shared/table/matching';
import { formatDate } from '@shared/table/table';
import { typedValue } from '@shared/table/typed-value';
import { cells, codes, columnOf, kinds, message, read } from './files';
import { numberXml, rowXml, withRows } from './workbooks';

const readCase = (name, options = {}) => read(readFileSync(`test/fixtures/cases/${name}`), options);
const column = (text, options = {}) => read(columnOf(text.split(' '), ';'), options);
const levels = (table, at = 0) => table.columns[at].levels.toSorted();

test('files in a Cyrillic and a Japanese code page keep their words', async () => {
  expect(cells(await readCase('windows-1251.csv'))).toHaveProperty('ответ');
  expect(levels(await readCase('shift-jis.csv'), 1)).toEqual(['アイス', 'セット', 'ホット']);
});

describe('letter case', () => {
  test.each([
    'AA Aa aa',
    'mM MM',
    'AABB AaBb aabb',
    'A/A A/a',
    'MPa mPa',
    'AAA Aaa',
    'CO Co',
    'T t',
    'F M f m',
  ])('keeps %s apart, until the offered merge is taken', async (text) => {
    const table = await column(text);
    expect(levels(table)).toEqual(text.split(' ').sort());
    expect(table.warnings).toMatchObject([{ code: 'letter-case', remedy: { mergeCase: ['x'] } }]);
    const merged = await column(text, { mergeCase: ['x'] });
    expect(levels(merged)).toHaveLength(new Set(text.toLowerCase().split(' ')).size);
  });

  test.each([
    ['Yes Yes YES yes No No no', 'No Yes'],
    ['No No no maybe', 'No maybe'],
    ['Male Male MALE M M m', 'M Male'],
    ['iPhone iPhone iphone', 'iPhone'],
    ['да да Да нет нет НЕТ', 'да нет'],
    ['Y Y y N N n', 'N Y'],
    ['none2 none2 None2 AA Aa', 'AA Aa none2'],
  ])('is a slip in %s', async (text, expected) => {
    expect(levels(await column(text))).toEqual(expected.split(' '));
  });

  test('tells three genotypes apart', async () => {
    expect(levels(await readCase('genotypes.csv'))).toEqual(['AA', 'Aa', 'aa']);
  });

  test('is ignored in a new row, but not in a symbol', () => {
    expect(['male', 'f', 'MM', 'aa'].map(levelMatcher(['Male', 'F', 'mM', 'AA']))).toEqual([
      'Male',
      'F',
      undefined,
      undefined,
    ]);
    expect(levelMatcher(['AA'], true)('aa')).toBe('AA');
  });
});

describe('yes and no', () => {
  test('are two levels however they are written', async () => {
    expect(cells(await column('TRUE FALSE TRUE yes 0 1 No')).x.join(' ')).toBe(
      'TRUE FALSE TRUE TRUE FALSE TRUE FALSE',
    );
    expect(cells(await column(`${'0 1 '.repeat(30)}TRUE`)).x.at(-1)).toBe('1');
    const table = await readCase('truths-and-digits.xlsx');
    expect([levels(table).length, levels(table, 2).length]).toEqual([2, 2]);
  });

  test.each(['T F N', 'yes no 1 2', '0 1 N'])('do not merge %s', async (text) => {
    expect(new Set(cells(await column(text)).x).size).toBe(text.split(' ').length);
  });

  test('match each other in new rows', async () => {
    const match = levelMatcher(levels(await readCase('truths-train.csv')));
    const { member } = cells(
      await readCase('truths-new.csv', { kinds: [{ column: 'member', kind: 'text' }] }),
    );
    expect([...member, 'y', 'maybe'].map(match)).toEqual([
      'TRUE',
      'FALSE',
      'TRUE',
      'FALSE',
      'TRUE',
      undefined,
    ]);
    expect(typedValue('number', 'yes').value).toBe(1);
  });
});

describe('a value past a detection limit', () => {
  test('is half a lower limit, or an upper limit itself', async () => {
    const table = await readCase('detection-limits.csv');
    expect(cells(table).crp.filter((value) => value === 0.25)).toHaveLength(23);
    expect(message(table, 'detection-limits')).toContain('half that limit');
    expect(cells(await column('<0,5 <0,5 <0,5 ≤1 2,5 >100')).x).toEqual([0.25, 0.25, 0.25, 0.5, 2.5, 100]);
    expect(typedValue('number', '< 0.5').value).toBe(0.25);
  });

  test.each(['<5 >5 <5', '<18 18-65 >65', '0 1 2 >2 >2 >2'])('is a label in %s', async (text) => {
    expect(cells(await column(text)).x).toEqual(text.split(' '));
  });
});

test('codes that look like exponents are labels, and exponents are numbers', async () => {
  expect(levels(await readCase('codes-like-exponents.csv'), 1)).toEqual(
    expect.arrayContaining(['2E1', '4E2']),
  );
  expect(kinds(await column('12E345 7E999'))[0]).toBe('category');
  for (const text of ['2e1 4e2', '2E+1 4E+2', '2.5E1 4E2', '1E3 1E6'])
    expect(cells(await column(text)).x).toEqual(text.split(' ').map(Number));
});

test('a time in a column of numbers is its seconds', async () => {
  const table = await column('1:02:03 1:02 00:09.58', { kinds: [{ column: 'x', kind: 'number' }] });
  expect(cells(table).x).toEqual([3723, 3720, 9.58]);
});

describe('in a workbook', () => {
  test('durations are seconds', async () => {
    const table = await readCase('lap-times.xlsx');
    expect([cells(table).v[0], new Set(cells(table).v).size]).toEqual([9.58, 14]);
    expect(codes(table)).toContain('duration-cells');
  });

  test('a date in a time’s format is a date, to the millisecond', async () => {
    const [first] = cells(await readCase('timestamps-as-times.xlsx')).v;
    expect(Math.round(first * 86_400_000)).toBe(Date.parse('2024-01-31T13:30:00.123Z'));
    expect(formatDate(cells(await readCase('japanese-date-format.xlsx')).v[0])).toBe('2024-01-31');
  });

  test('strict times are as the sheet shows them', async () => {
    expect(levels(await readCase('strict-times.xlsx'))).toEqual(['09:15:00', '13:30:00']);
  });

  test('an inline string outranks a value beside it', async () => {
    const rows = ['<v>0</v><is><t>a</t></is>', '<is><t>b</t></is><v>0</v>'].map((xml) =>
      rowXml(`<c t="inlineStr">${xml}</c>`, numberXml(1)),
    );
    expect(cells(await read(await withRows(rows))).x).toEqual(['a', 'b']);
  });

  test('a repeated row number starts a row, or goes on with one', async () => {
    const row = (number, xml) => `<row r="${number}">${xml}</row>`;
    const again = [row(1, numberXml(1) + numberXml(2)), row(1, numberXml(3) + numberXml(4))];
    expect(cells(await read(await withRows(again)))).toEqual({ x: [1, 3], y: [2, 4] });
    const parts = [row(2, '<c r="A2"><v>1</v></c>'), row(2, '<c r="B2"><v>2</v></c>')];
    expect(cells(await read(await withRows(parts)))).toEqual({ x: [1], y: [2] });
  });
});

describe('in ARFF', () => {
  test('each date attribute has its own pattern', async () => {
    const { a, b } = cells(await readCase('two-date-patterns.arff'));
    expect([a[0], b[0]].map(formatDate)).toEqual(['2024-02-01', '2024-01-02']);
  });

  test.each([
    ['ddMMyyyy', '02012024', '2024-01-02'],
    ['yyyy-dd-MM', '2024-02-01', '2024-01-02'],
    ['yy/MM', '24/03', '2024-03-01'],
    ['hh:mm a, d MMM yy', '01:30 PM, 2 Jan 24', '2024-01-02 13:30:00'],
    ["yyyy-MM-dd'T'HH:mm:ssZ", '2024-01-02T13:30:00+0100', '2024-01-02 12:30:00'],
  ])('the pattern %s reads %s', async (pattern, text, expected) => {
    const table = await read(`@relation r\n@attribute a date "${pattern}"\n@data\n"${text}"\n`);
    expect(formatDate(cells(table).a[0])).toBe(expected);
  });

  test('a wide space is part of its label', async () => {
    expect(cells(await readCase('wide-space.arff')).a).toEqual(['山田\u3000太郎', 'b']);
  });
});

test('the range of a typed row leaves out the codes for a missing value', async () => {
  const steps = [{ do: 'missing', column: 'x', values: [-99] }];
  const [field] = inputFields(await column('-99 -99 -99 20 30 80'), steps, ['x']);
  expect(field).toMatchObject({ typical: '30', range: ['20', '80'] });
});
