import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { type Dialect, write } from './dialects';
import { type Cell, cells, codes, kinds, read } from './files';
import { workbook } from './workbooks';

const DIALECTS: Record<string, Dialect> = {
  'semicolons and decimal commas': { separator: ';', decimal: ',' },
  'commas and quoted decimal commas': { decimal: ',' },
  tabs: { separator: '\t' },
  spaces: { separator: ' ' },
  'spaces, quotes and decimal commas': { separator: ' ', quoteAll: true, decimal: ',' },
  'runs of spaces': { separator: ' ', runs: true, padded: true },
  'doubled tabs': { separator: '\t', runs: true },
  'single quotes': { quoting: 'single', quoteAll: true },
  'backslash escapes': { quoting: 'backslash', quoteAll: true },
  bars: { separator: '|' },
  'a byte order mark': { byteOrderMark: true },
  'UTF-16 as Excel saves it': {
    encoding: 'utf-16le',
    byteOrderMark: true,
    separator: '\t',
    lineEnds: ['\r\n'],
  },
  'big-endian UTF-16': { encoding: 'utf-16be', byteOrderMark: true },
  'UTF-16 without a mark': { encoding: 'utf-16le' },
  'Windows-1252': { encoding: 'windows-1252', above: ['Données de l’été'] },
  'old Mac line ends': { lineEnds: ['\r'] },
  'mixed line ends': { lineEnds: ['\n', '\r\n', '\r'], noLastLineEnd: true },
  'every cell quoted': { quoteAll: true },
  'spaces around cells': { padded: true },
  'a separator ending each row': { trailingSeparator: true },
  'a sep= line': { separator: ';', above: ['sep=;'] },
  'title rows': { above: ['Field study, spring 2024', 'Rows:,150', ''] },
  'comment lines': { above: ['# Exported: 2024-01-31', '# Source: field study'] },
};

const example = (name: string): Buffer =>
  readFileSync(new URL(`../../../examples/${name}.csv`, import.meta.url));

describe.each(['iris', 'penguins'])('%s', (name) => {
  const [header, ...body] = example(name)
    .toString()
    .trim()
    .split('\n')
    .map((line) => line.split(',').map((cell): Cell => (/^[\d.]+$/.test(cell) ? Number(cell) : cell)));
  const expected = Object.fromEntries(
    header.map((column, index) => [
      String(column),
      body.map((row) => (row[index] === 'NA' ? null : row[index])),
    ]),
  );
  const isNumber = body[0].map((cell) => typeof cell === 'number');
  const blank = header.map(() => '');
  const sums = isNumber.map((numeric, index) =>
    numeric ? Number(body.reduce((sum, row) => sum + (Number(row[index]) || 0), 0).toFixed(1)) : '',
  );

  test('is read as it stands, without a warning', async () => {
    const table = await read(example(name));
    expect(cells(table)).toEqual(expected);
    expect(kinds(table)).toEqual(isNumber.map((numeric) => (numeric ? 'number' : 'category')));
    expect(table.hash).toBe(createHash('sha256').update(example(name)).digest('hex'));
    expect(table.reading).toEqual({
      format: 'text',
      separator: ',',
      quoting: 'doubled',
      decimal: '.',
      encoding: 'utf-8',
      headerRow: 1,
    });
    expect(table.warnings).toEqual([]);
  });

  test.each(Object.entries(DIALECTS))(
    'is the same with %s, also when told how it was read',
    async (_, dialect) => {
      const file = write([header, ...body], dialect);
      const table = await read(file);
      expect(cells(table)).toEqual(expected);
      expect(table.warnings.filter(({ note }) => !note)).toEqual([]);
      expect(cells(await read(file, table.reading))).toEqual(expected);
    },
  );

  test.each<[string, Cell[][]]>([
    ['title-rows', [['Study', ...blank.slice(1)], blank, header, ...body]],
    ['header-rows', [header, header.map((name) => `What is its ${name}?`), ...body]],
    ['header-rows', [header, header, header.map((name) => `{"ImportId":"${name}"}`), ...body]],
    [
      'header-rows',
      [header, isNumber.map((numeric) => (numeric ? 'c' : 'd')), ['class', ...blank.slice(1)], ...body],
    ],
    ['units-row', [header, isNumber.map((numeric) => (numeric ? 'mm' : '')), ...body]],
    ['totals-row', [header, ...body, sums.map((sum, index) => (index === 0 ? 'Total' : sum))]],
    ['totals-row', [header, ...body, sums]],
    ['units-row', [header, isNumber.map((numeric) => (numeric ? '-' : '')), ...body]],
    ['empty-rows', [header, ...body.slice(0, 9), blank, [], ...body.slice(9), blank]],
    ['empty-columns', [header, ...body].map((row) => ['', row[0], '', ...row.slice(1)])],
    ['repeated-header', [header, ...body.slice(0, 99), header, ...body.slice(99)]],
    ['remark', [header, ...body, [], ['Measured by the field team']]],
    ['remark', [header, ...body, ['Source: field study', ...blank.slice(1)]]],
  ])('is the same, and says so, with %s', async (code, rows) => {
    for (const dialect of [{}, { separator: ';', decimal: ',' } as const]) {
      const table = await read(write(rows, dialect));
      expect(cells(table)).toEqual(expected);
      expect(codes(table)).toEqual([code]);
    }
  });

  test('is the same as a workbook, also away from the corner and among titles, units, totals and remarks', async () => {
    const plain = await read(await workbook([header, ...body]));
    expect([plain.columns, plain.warnings]).toEqual([(await read(example(name))).columns, []]);

    const title = [{ value: 'Field study', columnSpan: header.length }, ...header.slice(1).map(() => null)];
    const units = isNumber.map((numeric) => (numeric ? 'mm' : ''));
    const rows = [
      title,
      [],
      header,
      units,
      ...body,
      ['Total', ...sums.slice(1)],
      [],
      ['Measured by the team'],
    ];
    const dressed = await read(await workbook([[], ...rows.map((row) => [null, ...row])]));
    expect(dressed.columns).toEqual(plain.columns);
    expect(codes(dressed)).toEqual([
      'title-rows',
      'units-row',
      'empty-rows',
      'remark',
      'totals-row',
      'empty-columns',
    ]);
  });

  test('is the same as ARFF', async () => {
    const attributes = Object.entries(expected).map(([column, values], index) => {
      const labels = [...new Set(values)].filter((value) => value !== null);
      return `@attribute '${column}' ${isNumber[index] ? 'numeric' : `{${labels.join()}}`}`;
    });
    const rows = body.map((row) => row.map((cell) => (cell === 'NA' ? '?' : cell)).join());
    const table = await read([`@relation ${name}`, ...attributes, '@data', ...rows].join('\n'));
    expect([table.columns, table.warnings]).toEqual([(await read(example(name))).columns, []]);
  });

  test('keeps its first row when it has no header', async () => {
    const table = await read(write(body, { separator: ';', decimal: ',' }));
    expect(Object.values(cells(table))).toEqual(Object.values(expected));
    expect([table.reading.headerRow, table.columns[0].name, ...codes(table)]).toEqual([
      0,
      'column_1',
      'no-header',
    ]);
  });

  test.each([
    ['write.csv', ['', ...header]],
    ['write.table', header],
  ])('keeps its names in place beside the row names of R’s %s', async (_, names) => {
    const table = await read(
      write([names, ...body.map((row, index) => [index + 1, ...row])], { quoteAll: true }),
    );
    expect(cells(table)).toEqual({ row_name: body.map((_, index) => index + 1), ...expected });
  });
});
