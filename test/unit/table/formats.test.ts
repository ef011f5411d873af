import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { applySteps } from '@shared/prepare/apply';
import { cellText } from '@shared/table/table';
import { readCells } from '../../../electron/engine/read/read-cells';
import { readTable } from '../../../electron/engine/read/read-table';
import { cells, codes, kinds, message, read, refusal, save } from './files';
import { fixture, PENGUINS, penguinsCsv } from './formats';

const shown = (table) =>
  Object.fromEntries(
    table.columns.map((column) => [
      column.name,
      Array.from({ length: table.rows }, (_, row) => cellText(column, row)),
    ]),
  );

describe.each(Object.entries(PENGUINS))('penguins as %s', (_, [format, bytes]) => {
  test('gives the columns of the clean file, whatever its name, and its cells for an export', async () => {
    const clean = await read(penguinsCsv);
    const shares = [];
    const path = save(bytes);
    const table = await readTable(path, {}, (share) => shares.push(share));
    expect(table.columns).toEqual(clean.columns);
    expect(table.warnings).toEqual([]);
    expect(table.reading.format).toBe(format);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    const [head, rows] = await readCells(
      path,
      {},
      table,
      () => {},
      (head, rows) => [head, [...rows]],
    );
    expect(head).toEqual(clean.columns.map(({ name }) => name));
    expect(rows).toHaveLength(clean.rows);
    expect(rows[0].join()).toBe('Adelie,Torgersen,39.1,18.7,181,3750,male,2007');
  });

  test('can be cancelled once it is under way', async () => {
    const cancelled = new Error('cancelled');
    for (const after of [2, 4]) {
      let calls = 0;
      const reading = readTable(save(bytes), {}, () => {
        if (++calls > after) throw cancelled;
      });
      await expect(reading).rejects.toBe(cancelled);
    }
  });

  test('is refused when it is cut short', async () => {
    for (const share of [0.3, 0.9]) {
      const problem = await refusal(read(bytes.subarray(0, Math.floor(share * bytes.length))));
      expect(problem.code).toBe('damaged-file');
    }
  });
});

describe('SPSS and Stata', () => {
  const essay = ['é0123456789'.repeat(250), 'short', null, 'short'];
  const month = ['1960-01-01', '2024-02-01', '1959-12-01', null];
  const spss = {
    region: ['North', 'South', null, 'North'],
    ward: ['Births', null, 'Urgent', null],
    essay,
    lap: ['61.5', '3600', null, '0'],
  };

  test.each([
    ['survey.sav', spss],
    ['survey-plain.sav', spss],
    ['survey-113.dta', { month }],
    ['survey-115.dta', { month }],
    ['survey-117.dta', { month, essay }],
    ['survey-118.dta', { month, essay }],
    ['survey-119.dta', { month, essay }],
  ])('%s keeps its labels, gaps and dates', async (name, own) => {
    const table = await read(fixture(name));
    expect(shown(table)).toEqual({
      satisfaction: ['Low', 'Élevé', null, 'Low'],
      age: ['34.5', null, null, '61'],
      trust: ['1', '2', '3', '5'],
      job: ['Nurse', 'Other (2)', 'Other (3)', '4'],
      town: ['Zürich', 'Besançon', null, 'NA'],
      born: ['1950-03-01', '2024-02-29', null, '1970-01-01'],
      seen: ['2024-01-31 13:30:05', null, '1999-12-31 23:59:59', '2000-01-01 06:00:00'],
      ...own,
    });
    expect(kinds(table).slice(0, 7).join()).toBe('category,number,number,category,category,date,date');
    expect(table.columns[0].description).toBe('How satisfied are you with the café?');
    expect(message(table, 'partly-labelled')).toContain('“trust”');
  });

  test.each(['survey.sav', 'survey-118.dta'])(
    '%s has its levels in the order of their codes, after a filter too',
    async (name) => {
      const table = await read(fixture(name));
      const filtered = applySteps(
        table,
        [{ do: 'filter', column: 'trust', test: '≥', value: '2' }],
        () => {},
      );
      for (const { columns } of [table, filtered]) expect(columns[0].levels).toEqual(['Low', 'Élevé']);
    },
  );

  test('a chosen kind gives the labels or the codes', async () => {
    const chosen = [
      { column: 'trust', kind: 'category' },
      { column: 'satisfaction', kind: 'number' },
    ];
    const table = await read(fixture('survey.sav'), { kinds: chosen });
    expect(cells(table)).toMatchObject({
      trust: ['Never', '2', '3', 'Always'],
      satisfaction: [1, 2, null, 1],
    });
    expect(codes(table)).not.toContain('partly-labelled');
  });

  test('an SPSS file need not count its rows, but a count must be right', async () => {
    const counting = (rows) => {
      const bytes = fixture('penguins.sav');
      bytes.writeInt32LE(rows, 80);
      return read(bytes);
    };
    expect((await counting(-1)).rows).toBe(344);
    expect((await refusal(counting(343))).code).toBe('damaged-file');
    expect((await refusal(counting(345))).code).toBe('damaged-file');
    expect((await refusal(counting(6_000_000))).code).toBe('too-many-rows');
  });

  test('weights in SPSS are pointed out', async () => {
    const bytes = fixture('survey.sav');
    bytes.writeInt32LE(2, 76);
    expect(message(await read(bytes), 'row-weights')).toContain('“age”');
  });

  test('the code page of an old Stata file can be chosen', async () => {
    const bytes = fixture('survey-115.dta');
    bytes.write('Z\xfcrich\0', bytes.indexOf('Zürich'), 'latin1');
    const table = await read(bytes);
    expect(cells(table).town[0]).toBe('Zürich');
    expect(table.reading.encoding).toBe('windows-1252');
    expect(cells(await read(bytes, { encoding: 'utf-8' })).town[0]).toBe('Z\ufffdrich');
  });
});

describe('Parquet', () => {
  test.each(['none', 'gzip', 'brotli', 'zstd', 'lz4'])(
    'keeps each type, with compression %s',
    async (codec) => {
      const table = await read(fixture(`types-${codec}.parquet`));
      expect(shown(table)).toEqual({
        single: ['39.1', null, null],
        price: ['0.3', '-12.25', null],
        id: ['9007199254740993', '9007199254740995', null],
        paid: ['TRUE', 'FALSE', null],
        town: ['Zürich', null, 'NA'],
        born: ['1950-03-01', null, '2024-02-29'],
        seen: ['2024-01-31 13:30:05', null, null],
        lap: ['61.5', null, '3600'],
      });
      expect(message(table, 'nested-columns')).toContain('“tags”');
    },
  );

  test('too many rows are refused', async () => {
    expect((await refusal(read(fixture('too-long.parquet')))).code).toBe('too-many-rows');
  });
});

describe('spreadsheets', () => {
  test.each(['cells.xls', 'cells.ods'])('%s reads as the same workbook does as .xlsx', async (name) => {
    const [table, xlsx] = [await read(fixture(name)), await read(fixture('cells.xlsx'))];
    expect(shown(table)).toEqual(shown(xlsx));
    expect(shown(table)).toMatchObject({
      town: ['Zürich', 'Zürich', 'Київ & <co>'],
      seen: ['2024-07-31 13:30:05', '1999-12-31 23:59:59', null],
      share: ['12.5', '7', '100'],
    });
    expect(table.reading).toMatchObject({ sheet: 'Données', sheets: ['Notes', 'Données', 'Empty'] });
    expect(codes(table)).toEqual(codes(xlsx));
  });

  test.each(['utf-8', 'utf-16', 'windows-1252'])(
    'a web page in %s reads as a browser shows it',
    async (encoding) => {
      const page = `<html><style>td { color: red }</style><table><tr><td>Menu</table>
      <TABLE><tr><th>town<th>code<th>price
      <tr><td rowspan=2><b>Besançon</b> &amp;<br>Z&uuml;rich<td>007<td>1,5
      <tr><td>&#48;12<td>&nbsp;
      <tr><td colspan="2"><td>2,25</TABLE>`;
      expect(cells(await read(iconv.encode(page, encoding)))).toEqual({
        town: ['Besançon & Zürich', 'Besançon & Zürich', null],
        code: ['007', '012', null],
        price: [1.5, null, 2.25],
      });
    },
  );

  test('Excel’s XML of 2003 is read', async () => {
    const row = (type, ...values) =>
      `<Row>${values.map((value) => `<Cell><Data ss:Type="${type}">${value}</Data></Cell>`).join('')}</Row>`;
    const space = 'urn:schemas-microsoft-com:office:spreadsheet';
    const xml = `<?xml version="1.0"?><Workbook xmlns="${space}" xmlns:ss="${space}"><Worksheet ss:Name="A"><Table>${row('String', 'é', 'y')}${row('Number', 1.5, 2)}</Table></Worksheet></Workbook>`;
    expect(cells(await read(xml))).toEqual({ é: [1.5], y: [2] });
    expect((await refusal(read(xml.slice(0, xml.indexOf('</Table>'))))).code).toBe('damaged-file');
  });

  test('one that is too large to hold is refused, with its limit', async () => {
    const problem = await refusal(read(Buffer.concat([fixture('cells.xls')], 30_000_001)));
    expect(problem.message).toContain('up to 30 MB');
  });

  test('a record that runs past the end of an .xls is refused', async () => {
    const bytes = fixture('penguins.xls');
    bytes.set([254, 255, 255, 255, 7], 6501);
    expect((await refusal(read(bytes))).code).toBe('damaged-file');
  });

  test('a page with no table says so', async () => {
    expect((await refusal(read('<!DOCTYPE html><p>Please sign in'))).code).toBe('no-table-inside');
  });
});

describe('archives', () => {
  const [small, large] = [strToU8('a,b\n1,2\n'), strToU8('x,y\n1,2\n3,4\n')];

  test('the largest table is read, with a warning, and another can be chosen', async () => {
    const zip = zipSync({ 'test.csv': small, 'train.csv': large, 'README.txt': penguinsCsv });
    const table = await read(zip);
    expect(table.reading).toMatchObject({ sheet: 'train.csv', sheets: ['test.csv', 'train.csv'] });
    expect(message(table, 'other-files')).toContain('“test.csv”');
    expect(cells(await read(zip, { sheet: 'test.csv' }))).toEqual({ a: [1], b: [2] });
    expect((await refusal(read(zip, { sheet: 'other.csv' }))).code).toBe('no-such-sheet');
  });

  test('every member of a gzip file is read', async () => {
    expect((await read(Buffer.concat([gzipSync(large), gzipSync('5,6\n')]))).rows).toBe(3);
  });

  test.each([
    ['a gzip file that swells', () => gzipSync(Buffer.alloc(20_000_000)), 'unpacks-too-large'],
    ['a zip that swells', () => zipSync({ 'a.csv': new Uint8Array(11_000_000) }), 'unpacks-too-large'],
    ['gzip in gzip', () => gzipSync(gzipSync(large)), 'no-table-inside'],
    ['a zip in a zip', () => zipSync({ 'a.zip': zipSync({ 'a.csv': large }) }), 'no-table-inside'],
    ['an empty zip', () => zipSync({}), 'no-table-inside'],
  ])('%s is refused', async (_, bytes, code) => {
    expect((await refusal(read(bytes()))).code).toBe(code);
  });
});

describe('a format that is not read', () => {
  const latin1 = (text) => Buffer.from(text, 'latin1');

  test.each([
    ['SAS', latin1(`${'\0'.repeat(12)}\xc2\xea\x81\x60\xb3\x14\x11\xcf`), 'CSV'],
    ['SAS transport', 'HEADER RECORD*******LIBRARY HEADER RECORD!!!!!!!', 'CSV'],
    ['R data', gzipSync('RDX3\nX\n\0\0\0\x03'), 'write.csv'],
    ['R data', gzipSync('X\n\0\0\0\x03\0\x04'), 'write.csv'],
    ['Access', '\0\x01\0\0Standard ACE DB\0', '.xlsx'],
    ['Numbers', zipSync({ 'Index/Document.iwa': new Uint8Array(4) }), 'Excel'],
    [
      '.xlsb',
      zipSync({ '[Content_Types].xml': new Uint8Array(4), 'xl/workbook.bin': new Uint8Array(4) }),
      '.xlsx',
    ],
    ['JSON', '[\n  {"a": 1, "b": 2}\n]', 'CSV'],
    ['JSON', '{"a":1}\n{"a":2}\n', 'CSV'],
    ['PDF', '%PDF-1.7\n', 'paste'],
    ['tar', gzipSync(`${'a.csv'.padEnd(257, '\0')}ustar\0`), 'Unpack'],
  ])('%s is named, with the way out', async (name, bytes, advice) => {
    const problem = await refusal(read(bytes));
    expect(problem.code).toBe('unread-format');
    expect(problem.message).toContain(name);
    expect(problem.message).toContain(advice);
  });

  test.each(['PAR1', 'PARENT', 'PK', 'BZh9', '$FL2', 'RDX2', '[mm]', '{id}', '<5', 'X'])(
    'is not taken for a column called %s',
    async (name) => {
      expect(cells(await read(`${name},y\n1,2\n3,4\n`))[name]).toEqual([1, 3]);
    },
  );
});
