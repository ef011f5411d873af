import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { Problem } from '@shared/core/problem';
import { ENCODINGS, QUOTINGS } from '@shared/core/work/reading';
import { isNumeric, type Table } from '@shared/table/table';
import { currentRow } from '../../../electron/engine/read/cursor';
import { Scanner } from '../../../electron/engine/read/scanner';
import { WESTERN_ENCODINGS, write } from './dialects';
import { cells, read, type Cell } from './files';

const seed = 20240131;
const separator = fc.constantFrom(',', ';', '\t', '|');
const textOf = (pieces: string[], maxLength: number): fc.Arbitrary<string> =>
  fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: 'max' });

function inChunks(text: string, size: number): Buffer[] {
  const bytes = Buffer.from(text);
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
}

test('the scanner splits rows as papaparse does, wherever the chunks end', () => {
  const cell = textOf(['a', '1', '-', '.', 'e', 'é', '猫', ' ', ',', ';', '\t', '|', '"', '\n', '\r\n'], 5);
  const rows = fc.array(fc.array(cell, { minLength: 2, maxLength: 80 }), { minLength: 1, maxLength: 6 });
  const newline = fc.constantFrom('\n', '\r\n', '\r');
  const size = fc.integer({ min: 1, max: 40 });
  const property = fc.property(
    rows,
    separator,
    newline,
    fc.boolean(),
    size,
    (data, delimiter, newline, quotes, size) => {
      const text = Papa.unparse(data, { delimiter, newline, quotes });
      const scanner = new Scanner(
        inChunks(text, size),
        { separator: delimiter, quoting: 'doubled' },
        '.',
        'test',
      );
      const scanned: string[][] = [];
      while (scanner.next()) scanned.push(currentRow(scanner).cells);
      expect(scanned).toEqual(Papa.parse(text, { delimiter, newline }).data);
    },
  );
  fc.assert(property, { seed, numRuns: 1000 });
});

test('the scanner’s numbers equal Number()’s to the last bit', () => {
  const digits = (maxLength: number): fc.Arbitrary<string> => textOf([...'0123456789'], maxLength);
  const typed = fc
    .tuple(
      fc.constantFrom('', '-'),
      digits(12),
      digits(12),
      fc.option(fc.integer({ min: -330, max: 290 })),
      fc.nat(30),
    )
    .map(
      ([sign, whole, fraction, far, near]) =>
        `${sign}${whole}.${fraction}1e${near % 2 ? near - 10 : (far ?? 0)}`,
    );
  const printed = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value.toExponential());
  const fixed = fc.tuple(fc.integer(), fc.nat(12)).map(([value, places]) => (value / 977).toFixed(places));
  const plain = fc
    .tuple(fc.constantFrom('', '-'), digits(16), digits(20))
    .filter(([, whole, fraction]) => whole + fraction !== '')
    .map(([sign, whole, fraction]) => `${sign}${whole}.${fraction}`);
  const whole = fc.integer({ min: -1e15 + 1, max: 1e15 - 1 }).map(String);
  // Exactly between two float64 values, and just beside that.
  const halfway = fc
    .tuple(fc.bigInt({ min: 2n ** 52n, max: 2n ** 53n - 1n }), fc.constantFrom('49', '5', '50', '51'))
    .map(([below, fraction]) => `${below}.${fraction}`);
  const row = fc.array(fc.oneof(typed, printed, fixed, plain, whole, halfway), {
    minLength: 80,
    maxLength: 80,
  });
  const property = fc.property(row, fc.constantFrom('.', ','), (texts, mark) => {
    const scanner = new Scanner(
      [Buffer.from(texts.join(';').replaceAll('.', mark))],
      { separator: ';', quoting: 'doubled' },
      mark,
      'test',
    );
    scanner.next();
    expect([...scanner.numbers.subarray(0, scanner.count)]).toEqual(texts.map(Number));
  });
  fc.assert(property, { seed, numRuns: 1000 });
});

test('a random table in a random dialect is read back equal', async () => {
  const number = fc.oneof(
    fc.integer(),
    fc.integer().map((value) => value / 1000),
    fc.double({ min: -1e14, max: 1e14, noNaN: true }).map((value) => value + 0),
  );
  const label = fc.constantFrom(
    'red',
    'café',
    'a, b',
    'x;y',
    'p|q',
    'say "hi"',
    'two\nlines',
    '€ zone',
    'None',
  );
  // The first row is full and has a number that shows the decimal mark.
  const table = fc.array(fc.boolean(), { minLength: 1, maxLength: 5 }).chain((numeric) => {
    const first = fc.tuple<Cell[]>(
      fc.constant(0.5),
      ...numeric.map((is) => (is ? number : fc.constant('red'))),
    );
    const row = fc.tuple<Cell[]>(number, ...numeric.map((is) => fc.option<Cell>(is ? number : label)));
    return fc.tuple(first, fc.array(row, { maxLength: 25 })).map(([top, rest]) => [top, ...rest]);
  });
  const dialect = fc.record({
    separator,
    decimal: fc.constantFrom('.', ','),
    encoding: fc.constantFrom(...WESTERN_ENCODINGS),
    byteOrderMark: fc.boolean(),
    lineEnds: fc.array(fc.constantFrom('\n', '\r\n', '\r'), { minLength: 1, maxLength: 3 }),
    quoteAll: fc.boolean(),
    padded: fc.boolean(),
    trailingSeparator: fc.boolean(),
    noLastLineEnd: fc.boolean(),
    above: fc.constantFrom<string[][]>([], ['Survey of 2024']),
  });
  const property = fc.asyncProperty(table, dialect, async (rows, habits) => {
    const names = ['width', 'größe', 'mass, g', 'kind', 'T °C', 'class'].slice(0, rows[0].length);
    const expected = Object.fromEntries(names.map((name, index) => [name, rows.map((row) => row[index])]));
    expect(cells(await read(write([names, ...rows], habits)))).toEqual(expected);
  });
  await fc.assert(property, { seed, numRuns: 600 });
});

test('a random table with other quotes, whitespace or short rows is read back equal', async () => {
  const number = fc.integer({ min: -9999, max: 9999 }).map((value) => value / 8);
  const label = fc.constantFrom(
    'red',
    'dark blue',
    'a, b',
    'say "hi", go',
    "it's",
    'two\nlines',
    '"C:\\dir"',
  );
  const row = fc.tuple<Cell[]>(number, label, fc.option(number), fc.option(label));
  const dialect = fc.oneof(
    fc.record({ separator, shortRows: fc.boolean() }),
    fc.record({ separator: fc.constantFrom(' ', '\t'), runs: fc.constant(true) }),
  );
  const quotes = fc.record({
    quoting: fc.constantFrom('doubled', 'backslash', 'single'),
    quoteAll: fc.boolean(),
  });
  const names = ['width', 'kind', 'mass', 'class'];
  const property = fc.asyncProperty(
    fc.array(row, { minLength: 8, maxLength: 30 }),
    dialect,
    quotes,
    async (rest, habits, quoting) => {
      const rows = [[0.5, 'red', 1, 'red'], ...rest];
      const expected = Object.fromEntries(names.map((name, index) => [name, rows.map((row) => row[index])]));
      expect(cells(await read(write([names, ...rows], { ...habits, ...quoting })))).toEqual(expected);
    },
  );
  await fc.assert(property, { seed, numRuns: 300 });
});

function expectSound({ rows, columns }: Table): void {
  const names = columns.map(({ name }) => name);
  expect(rows * columns.length).toBeGreaterThan(0);
  expect(new Set(names.filter(Boolean)).size).toBe(columns.length);
  for (const column of columns) {
    expect(isNumeric(column) ? column.values : column.codes).toHaveLength(rows);
    if (isNumeric(column)) {
      expect(column.values.some((value) => Math.abs(value) === Infinity)).toBe(false);
    } else {
      expect(new Set(column.codes.filter((code) => code !== -1))).toEqual(new Set(column.levels.keys()));
      expect(new Set(column.levels).size).toBe(column.levels.length);
    }
  }
}

test('any bytes give a sound table or a problem', async () => {
  const words = [
    '1',
    '2',
    '0',
    '.',
    '-',
    'e9',
    'a',
    'A',
    ' ',
    'NA',
    'Total',
    'mm',
    '%',
    '1/2/2024',
    '# ',
    'Inf',
    'é',
    '\u00a0',
  ];
  const soup = textOf(
    [
      ...words,
      ',',
      ',',
      ';',
      '\t',
      '"',
      "'",
      '\\',
      '  ',
      'Response',
      '\n',
      '\n',
      '\r',
      '\0',
      'sep=',
      '\ufeff',
    ],
    40,
  );
  const grid = fc
    .array(fc.array(textOf(words, 2), { minLength: 3, maxLength: 3 }), { maxLength: 8 })
    .map((rows) => rows.map((row) => row.join()).join('\n'));
  const options = fc.record(
    {
      separator: fc.constantFrom(',', ' ', '.', '§', 'spaces', 'tabs', 'aligned'),
      quoting: fc.constantFrom(...QUOTINGS),
      dataRow: fc.integer({ min: 1, max: 5 }),
      decimal: fc.constantFrom('.', ','),
      encoding: fc.constantFrom(...ENCODINGS),
      headerRow: fc.nat(3),
      missingMarkers: fc.constant(['1', 'a']),
      kinds: fc.constantFrom('number', 'date', 'text').map((kind) => [{ column: 'a', kind }]),
    },
    { requiredKeys: [] },
  );
  const content = fc.oneof(soup, grid, grid, fc.uint8Array({ maxLength: 60 }));
  const property = fc.asyncProperty(content, fc.oneof(fc.constant({}), options), (bytes, chosen) =>
    read(bytes, chosen).then(expectSound, (error: unknown) => {
      if (!(error instanceof Problem)) throw error;
    }),
  );
  await fc.assert(property, { seed, numRuns: 3000 });
});
