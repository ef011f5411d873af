import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { formatDate } from '@shared/table/table';
import { cells, codes, columnOf, kinds, message, read, refusal } from './files';

const repeat = (values: string[], times: number): string[] => Array<string[]>(times).fill(values).flat();
const upTo = (count: number): string[] => Array.from({ length: count }, (_, index) => String(index));

describe('encodings', () => {
  test('a byte order mark is no part of the first name', async () => {
    expect(cells(await read('\ufeffcountry,y\nFR,1'))).toEqual({ country: ['FR'], y: [1] });
  });

  test('° and µ survive in a Windows-1252 header, and € in its cells', async () => {
    const table = await read(iconv.encode('BMI,T °C,size µm,cost\n20,1,2,€3', 'windows-1252'));
    expect(cells(table)).toEqual({ BMI: [20], 'T °C': [1], 'size µm': [2], cost: [3] });
  });

  test.each(['utf-8', 'windows-1252'] as const)(
    'a first accent after a megabyte is right in %s',
    async (encoding) => {
      const table = await read(iconv.encode(columnOf([...repeat(['plain'], 150_000), 'café']), encoding));
      expect(table.columns[0]).toMatchObject({ levels: ['café', 'plain'] });
      expect(table.reading.encoding).toBe(encoding);
    },
  );

  test('a chosen encoding is used, and characters that it cannot read are reported', async () => {
    expect(cells(await read('é,y\n1,2', { encoding: 'windows-1252' }))).toHaveProperty('Ã©');
    const table = await read(iconv.encode('é,y\n1,2', 'windows-1252'), { encoding: 'utf-8' });
    expect(codes(table)).toEqual(['damaged-characters']);
  });
});

describe('the decimal mark', () => {
  test('is settled for the whole file', async () => {
    expect(cells(await read('a;b\n0,435;2,87\n1,286;4\n0,118;2,059')).a).toEqual([0.435, 1.286, 0.118]);
    expect(cells(await read('a;b\n1.234;2,5')).a).toEqual([1234]);
    expect(cells(await read('a,b\n"1,234",2.5')).a).toEqual([1234]);
  });

  test('may be settled by the last cell', async () => {
    const table = await read(columnOf([...repeat(['1.234', '7'], 2000), '0,5'], ';'));
    expect(cells(table).x.slice(-3)).toEqual([1234, 7, 0.5]);
  });

  test('is asked for when nothing tells, and then obeyed', async () => {
    const text = 'a;b\n5;x\n1,234;y';
    const problem = await refusal(read(text));
    expect(problem.code).toBe('ambiguous-decimal');
    expect(problem.message).toMatch(/“1,234” in column “a”, line 3/);
    expect(cells(await read(text, { decimal: ',' })).a).toEqual([5, 1.234]);
    expect(cells(await read(text, { decimal: '.' })).a).toEqual([5, 1234]);
  });

  test('is not asked for between commas, nor for a column of labels', async () => {
    expect(cells(await read('a,b\n1.234,5.678')).a).toEqual([1.234]);
    expect(kinds(await read(columnOf(['ab', 'cd', '1,234'], ';')))[0]).toBe('category');
  });

  test('never changes from cell to cell', async () => {
    const table = await read('a;b;c\n1,5;2,5;1.5\n2,5;3,5;2.5');
    expect([cells(table).c, codes(table)]).toEqual([['1.5', '2.5'], ['mixed-decimals']]);
  });
});

describe('numbers', () => {
  test.each([
    [
      ['1,234.5', '12,34,567', "1'000", '+.5', '−2', '1E3', '１２'],
      [1234.5, 1234567, 1000, 0.5, -2, 1000, 12],
    ],
    [
      ['1.234,5', '1\u00a0234,5', '1 000 000', '1,5e-2'],
      [1234.5, 1234.5, 1e6, 0.015],
    ],
    [
      ['12%', '7.5 %'],
      [12, 7.5],
    ],
    [
      ['$1,200', '-$3', '$-4', '($5.50)'],
      [1200, -3, -4, -5.5],
    ],
    [
      ['0.049-', '1,200-', '7.5'],
      [-0.049, -1200, 7.5],
    ],
    [
      ['3,50 €', '1.000 €'],
      [3.5, 1000],
    ],
    [
      ['39.1 mm', '40mm'],
      [39.1, 40],
    ],
    [
      ['1', 'NA', 'n/a', '', '?', '-', 'NaN', 'None', '#DIV/0!', '#N/A'],
      [1, ...Array<null>(9).fill(null)],
    ],
  ])('%j are read', async (texts, values) => {
    expect(cells(await read(columnOf(texts, ';'))).x).toEqual(values);
  });

  test('stay numbers beside a few words, which are named', async () => {
    const table = await read(columnOf([...upTo(50), 'broken', 'low']));
    expect(cells(table).x.slice(-3)).toEqual([49, null, null]);
    expect(message(table, 'stray-cells')).toContain('“broken” (line 52) and “low” (line 53)');
  });

  test('0/1 columns get one kind with or without a blank, as do class codes', async () => {
    expect(kinds(await read('a,b,class\n0,1,1\n1,,2\n0,0,3'))).toEqual(['number', 'number', 'number']);
  });

  test.each([3, 300])(
    'are bands, with no warning, where ranges lie between %i noughts and the top',
    async (rows) => {
      const texts = [...repeat(['0%', '0%'], rows), '1 - 10%', '11 - 23%', '1 - 10%', '100%'];
      const table = await read(columnOf(texts));
      expect([cells(table).x, codes(table)]).toEqual([texts, []]);
    },
  );

  test('stay numbers where one answer lies between two points of a scale', async () => {
    const table = await read(columnOf([...repeat(['1', '2', '3', '4'], 10), '3-4']));
    expect(table.warnings).toMatchObject([{ code: 'stray-cells', column: 'x' }]);
  });

  test.each([
    ['codes', ['007', '12', '130']],
    ['codes', ['123456789012345678', '123456789012345679']],
    ['codes', [...upTo(3000), '007']],
    ['mixed-column', repeat(['0', '1', '2', '0', '3+'], 10)],
    ['mixed-units', ['5 kg', '300 g']],
  ])('are kept as typed where they are %s', async (code, texts) => {
    const table = await read(columnOf(texts));
    expect([cells(table).x, codes(table)]).toEqual([texts, [code]]);
  });

  test('with fractions take in what may be codes, and name it', async () => {
    const text = columnOf(['250.01', '008', '038.9', '428']);
    const table = await read(text);
    expect(cells(table).x).toEqual([250.01, 8, 38.9, 428]);
    expect(message(table, 'possible-codes')).toContain('“008” (line 3)');
    expect(codes(await read(text, { kinds: [{ column: 'x', kind: 'number' }] }))).toEqual([]);
  });

  test('that give way to words are kept as typed', async () => {
    const texts = [...repeat(['1.50', '1e2'], 500), ...repeat(['low'], 2000)];
    expect(cells(await read(columnOf(texts))).x).toEqual(texts);
  });

  test('that start after many words are numbers all the same', async () => {
    const table = await read(columnOf([...repeat(['pending'], 500), ...upTo(20_000)]));
    expect(cells(table).x.slice(499, 502)).toEqual([null, 0, 1]);
  });
});

describe('labels', () => {
  test.each([1, 20_000])('NA is a region beside EU, and missing among numbers (%i times)', async (times) => {
    const table = await read(['region,n', ...repeat(['EU,1', 'NA,NA', 'APAC,3'], times)].join('\n'));
    expect(table.columns[0]).toMatchObject({ kind: 'category', levels: ['APAC', 'EU', 'NA'] });
    expect(cells(table).n.slice(-3)).toEqual([1, null, 3]);
  });

  test.each([
    [['male', 'female', 'NA'], null],
    [['M', 'F', 'NA'], null],
    [['YES', 'NO', 'NA'], null],
    [['FR', 'ZA', 'NA'], 'NA'],
    [['Asia', 'Europe', 'NA'], 'NA'],
    [['Asia', 'North America', 'Europe', 'NA'], null],
    [['AA', 'AB', 'BB', 'NA'], null],
    [['CA', 'NY', 'TX', 'NA'], null],
    [['mild', 'severe', 'None'], 'None'],
    [['K', 'Cl', 'Na'], 'Na'],
    [['+', '+', '-'], '-'],
    [['a', 'b', '?'], null],
  ])('the last of %j is %j', async (texts, last) => {
    expect(cells(await read(columnOf(texts))).x.at(-1)).toBe(last);
  });

  test('NA among country codes is in doubt, and says so', async () => {
    const { warnings } = await read(columnOf(['FR', 'ZA', 'NA']));
    expect(warnings).toEqual([
      { code: 'na-label', column: 'x', message: expect.stringContaining('Namibia') as string },
    ]);
  });

  test('that differ in case or spaces take the commonest spelling, unless they are text', async () => {
    const text = columnOf(['new  york', 'New York', 'New York', ' NEW YORK', 'Rome']);
    const table = await read(text);
    expect(table.columns[0]).toMatchObject({ levels: ['New York', 'Rome'] });
    expect(message(table, 'merged-labels')).toContain('“ NEW YORK” into “New York”');
    expect(table.warnings[0].remedy?.kind).toEqual({ column: 'x', kind: 'text' });
    const apart = await read(text, { kinds: [{ column: 'x', kind: 'text' }] });
    expect(new Set(cells(apart).x).size).toBe(4);
  });

  test('lose their terminal colours, and have one form of each accent', async () => {
    const table = await read(columnOf(['\x1b[32mcafé\x1b[0m', 'cafe\u0301', ...repeat(['café'], 200)]));
    expect(table.columns[0]).toMatchObject({ levels: ['café'] });
  });

  test('are text where mostly unique, in natural order and shared memory', async () => {
    const ids = upTo(5000).map((number) => `id${number}`);
    const table = await read(columnOf(ids.toReversed()));
    expect(table.columns).toMatchObject([{ kind: 'text', levels: ids }, { kind: 'category' }]);
    expect('codes' in table.columns[0] && table.columns[0].codes.buffer).toBeInstanceOf(SharedArrayBuffer);
  });
});

describe('dates', () => {
  const dates = async (...request: Parameters<typeof read>): Promise<string[]> =>
    cells(await read(...request)).x.map((days) => formatDate(Number(days)));

  test.each([
    '2024-01-31',
    '2024/1/31',
    '31/01/2024',
    '1/31/24',
    '31.01.2024',
    '31-Jan-24',
    'January 31st, 2024',
  ])('%s is read', async (text) => expect(await dates(columnOf([text], ';'))).toEqual(['2024-01-31']));

  test.each(['2024-01-31T13:30:00Z', '2024-01-31 14:30+01:00', '1/31/2024 1:30 PM'])(
    '%s keeps its time',
    async (text) => expect(await dates(columnOf([text]))).toEqual(['2024-01-31 13:30:00']),
  );

  test('take their order from any cell of the file, or from their dots', async () => {
    expect(await dates('x,z\n01/02/2024,02/13/2024')).toEqual(['2024-01-02']);
    expect(await dates(columnOf(['01.02.2024']))).toEqual(['2024-02-01']);
  });

  test('stay text, with a warning, until their order is known', async () => {
    const text = columnOf(['01/02/2024', '03/04/2024']);
    const table = await read(text);
    expect(kinds(table)[0]).toBe('text');
    expect(message(table, 'ambiguous-date')).toContain('“01/02/2024” in column “x”, line 2');
    expect((await refusal(read(text, { kinds: [{ column: 'x', kind: 'date' }] }))).code).toBe(
      'ambiguous-date',
    );
    expect(await dates(text, { dateOrder: 'dmy' })).toEqual(['2024-02-01', '2024-04-03']);
    expect(await dates(text, { dateOrder: 'mdy' })).toEqual(['2024-01-02', '2024-03-04']);
  });

  test.each([
    [['24-01-15', '24-01-31', '24-02-03', '25-01-02'], '2024-01-15'],
    [['24/01/15', '24/1/30', '24/2/3'], '2024-01-15'],
    [['85-06-15', '99-12-01'], '1985-06-15'],
    [['24.01.15 08:00', '24.03.31 09:00'], '2024-01-15 08:00:00'],
    [['15-01-24', '31-01-24', '03-02-24'], '2024-01-15'],
    [['13/01/24', '20/01/24'], '2024-01-13'],
    [['15/06/85', '12/03/04', '13/05/10'], '1985-06-15'],
    [['28.02.15', '31.03.15', '30.04.24'], '2015-02-28'],
  ])('%j show where their year is', async (texts, first) => {
    const table = await read(columnOf(texts));
    expect([formatDate(Number(cells(table).x[0])), codes(table)]).toEqual([first, []]);
  });

  test.each([
    [['24-01-15', '24-01-16'], '2024-01-15', '2015-01-24'],
    [['24/01/15', '24/01/20'], '2024-01-15', '2015-01-24'],
    [['15/01/01', '24/12/01'], '2015-01-01', '2001-01-15'],
    [['15/01/01', '15/12/28'], '2015-01-01', '2001-01-15'],
  ])('%j could have their year at either end', async (texts, ymd, dmy) => {
    const text = columnOf(texts);
    expect(message(await read(text), 'ambiguous-year')).toContain('could have the day or the year first');
    expect((await dates(text, { dateOrder: 'ymd' }))[0]).toBe(ymd);
    expect((await dates(text, { dateOrder: 'dmy' }))[0]).toBe(dmy);
  });

  test('with the year first settle a column like them, and spoil no other', async () => {
    const table = await read('x,z,w\n24-01-15,24-01-02,01/02/2024\n24-01-16,24-01-31,03/04/2024');
    expect([table.reading.dateOrder, ...kinds(table)]).toEqual(['ymd', 'date', 'date', 'text']);
    expect(formatDate(Number(cells(table).x[0]))).toBe('2024-01-15');
    expect(await dates('x,z\n31/01/2024,24-01-15', { dateOrder: 'ymd' })).toEqual(['2024-01-31']);
  });

  test('that do not exist are named, and version numbers are no dates', async () => {
    const table = await read(columnOf(['2024-02-28', '2024-02-29', '2024-02-30']));
    expect(message(table, 'stray-cells')).toContain('“2024-02-30” (line 4)');
    expect(kinds(await read(columnOf(['1.2.10', '1.3.11'])))[0]).toBe('category');
  });
});

describe('corrections', () => {
  test('missing markers replace the usual ones, in every column', async () => {
    const table = await read('n,c\n-999.0,NA\n2,gone\nInf,', { missingMarkers: ['-999', 'gone', 'Inf'] });
    expect(cells(table)).toEqual({ n: [null, 2, null], c: ['NA', null, null] });
  });

  test('a chosen kind is obeyed', async () => {
    const table = await read('a,b,c\n1.50,007,20240131\n2,x,20240201', {
      kinds: [
        { column: 'a', kind: 'category' },
        { column: 'b', kind: 'number' },
        { column: 'c', kind: 'date' },
        { column: 'd', kind: 'text' },
      ],
    });
    expect(cells(table)).toEqual({ a: ['1.50', '2'], b: [7, null], c: [19753, 19754] });
    expect(codes(table)).toEqual(['unknown-column', 'stray-cells']);
  });
});

test('a band that is open at its end is a label, and no negative number', async () => {
  expect(kinds(await read(columnOf(['100-', '200-', '2000-'])))[0]).toBe('category');
});
