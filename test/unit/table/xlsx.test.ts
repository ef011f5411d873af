import { createHash } from 'node:crypto';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { Problem } from '@shared/core/problem';
import { readTable } from '../../../electron/engine/read/read-table';
import { surveySheet } from '../../../electron/engine/read/xlsx/sheet-survey';
import { cells, codes, kinds, message, read, refusal, save } from './files';
import { declaringSize, edited, numberXml, rowXml, SHEET, withRows, workbook, workbookOf } from './workbooks';

const JANUARY_31 = 19_753;
const pair = (x: number): string => rowXml(numberXml(x), numberXml(x + 1));

describe('cells', () => {
  test('keep their kinds: dates, booleans, codes, and numbers stored as text', async () => {
    const table = await read(
      await workbook([
        ['day', 'ok', 'code', 'stored', 'note'],
        [new Date('2024-01-31'), true, '007', '1.5', 'a & <b>\n“é”'],
        [new Date('2024-02-01T12:00Z'), false, 12, 2.25, '=1+1'],
      ]),
    );
    expect(cells(table)).toEqual({
      day: [JANUARY_31, JANUARY_31 + 1.5],
      ok: ['TRUE', 'FALSE'],
      code: ['007', '12'],
      stored: [1.5, 2.25],
      note: ['a & <b>\n“é”', '=1+1'],
    });
    expect(kinds(table)).toEqual(['date', 'category', 'category', 'number', 'category']);
  });

  test.each<[string, number, string | number]>([
    ['0%', 0.07, 7],
    ['000', 7, '007'],
    ['h:mm', 0.5625, '13:30:00'],
    ['[h]:mm', 1.5, 129_600],
    ['[mm]', -0.5, -43_200],
    ['h:mm:ss.00', 9.58 / 86_400, 9.58],
    ['mm:ss.0', 45_322.5, JANUARY_31 + 0.5],
    ['ggge"年"m"月"', 45_322, JANUARY_31],
    ['yyyy-mm-dd', 1, Date.UTC(1900, 0, 1) / 86_400_000],
    ['yyyy-mm-dd', 61, Date.UTC(1900, 2, 1) / 86_400_000],
    ['[$-409]d-mmm-yy;@', 45_322, JANUARY_31],
    ['0.0\\ \\d\\a\\y\\s', 45_322.25, 45_322.25],
    ['#,##0.00;[Red]-#,##0.00', 1234.567, 1234.567],
    ['0.00E+00', 1e-9, 1e-9],
  ])('in the format %s, %d is read as %s', async (format, value, expected) => {
    const table = await read(
      await workbook([
        ['x', 'y'],
        [{ value, format }, 1],
      ]),
    );
    expect(cells(table).x).toEqual([expected]);
  });

  test('count their days from 1904 where the workbook says so', async () => {
    const book = await workbook([
      ['x', 'y'],
      [new Date('2024-01-31'), 1],
    ]);
    const mac = edited(book, 'xl/workbook.xml', (xml) =>
      xml.replace('<sheets>', '<workbookPr date1904="1"/><sheets>'),
    );
    expect(cells(await read(mac)).x).toEqual([JANUARY_31 + 1462]);
  });

  test('with a formula give its result, and are named if that is an error or absent', async () => {
    const formulas = [
      '<c><f>1+1</f><v>2</v></c>',
      '<c t="e"><f>1/0</f><v>#DIV/0!</v></c>',
      '<c><f>A2</f></c>',
      '<c t="str"><f>""</f><v></v></c>',
    ];
    const table = await read(await withRows(formulas.map((cell) => rowXml(cell, numberXml(1)))));
    expect(cells(table).x).toEqual([2, null, null, null]);
    expect(message(table, 'error-cells')).toContain('“#DIV/0!” (line 3)');
    expect(message(table, 'uncomputed-formulas')).toContain('1 formula (line 4)');
  });

  test('join their runs of rich text, without the phonetic guide', async () => {
    const rich =
      '<c t="inlineStr"><is><r><t>東</t></r> <r><t>京_x0021_</t></r><rPh><t>トウ</t></rPh></is></c>';
    expect(cells(await read(await withRows([rowXml(rich, numberXml(1))]))).x).toEqual(['東京!']);
  });

  test('keep characters that are written as references, past U+FFFF too', async () => {
    const cell = '<c t="inlineStr"><is><t>&#128512;&#x20BB7;&#233;&amp;lt;</t></is></c>';
    expect(cells(await read(await withRows([rowXml(cell, numberXml(1))]))).x).toEqual(['😀𠮷é&lt;']);
  });

  test('that are numbers have no say in the decimal mark, and are not changed by it', async () => {
    const book = await workbook([
      ['x', 'y'],
      [1.234, '2,5'],
      [2.5, '1.000'],
      [3.5, 4.125],
    ]);
    expect(cells(await read(book))).toEqual({ x: [1.234, 2.5, 3.5], y: [2.5, 1000, 4.125] });
    expect(cells(await read(await workbook([['x'], [1.234]]))).x).toEqual([1.234]);
  });
});

describe('rows', () => {
  test('are all read under a filter on the header row', async () => {
    const rows = [pair(1), pair(2).replace('<row>', '<row hidden="1">'), pair(3)];
    const filter =
      '<autoFilter ref="A1:B4"><filterColumn colId="0"><filters><filter val="1"/><filter val="3"/></filters></filterColumn></autoFilter>';
    const table = await read(await withRows(rows, filter));
    expect(cells(table).x).toEqual([1, 2, 3]);
    expect(codes(table)).toEqual(['hidden-rows']);
  });

  test('that are formatted but empty count for nothing, however far away', async () => {
    const table = await read(await withRows([pair(1), '<row r="1048576"><c r="XFD1048576" s="0"/></row>']));
    expect([table.rows, ...codes(table)]).toEqual([1]);
  });

  test('that share a merged cell each get its value, and no others do', async () => {
    const table = await read(
      await workbook([
        ['site', 'dose', 'x'],
        [{ value: 'north', rowSpan: 3 }, { value: 5, rowSpan: 2 }, 1],
        [null, null, 2],
        [null, 6, 3],
        [null, null, 4],
        [{ value: 'south', rowSpan: 2 }, 7, 5],
        [null, 8, 6],
      ]),
    );
    expect(cells(table)).toEqual({
      site: ['north', 'north', 'north', null, 'south', 'south'],
      dose: [5, 5, 6, null, 7, 8],
      x: [1, 2, 3, 4, 5, 6],
    });
    expect(table.warnings).toMatchObject([
      { code: 'merged-cells', note: true, message: expect.stringContaining('A2:A4, B2:B3 and A6:A7') },
    ]);
  });

  test('are not made of a name merged over the units, or of a record two rows tall', async () => {
    const tall = (value: string | number) => ({ value, rowSpan: 2 });
    const table = await read(
      await workbook([
        [tall('site'), 'depth'],
        [null, 'mm'],
        [tall('north'), tall(1)],
        [null, null],
        ['south', 2],
      ]),
    );
    expect(cells(table)).toEqual({ site: ['north', 'south'], depth: [1, 2] });
  });

  test('find their merges wherever the sheet’s XML is cut into pieces', () => {
    const xml = strToU8(
      '<x:t>mergeCell ref="A1:A9"></x:t><x:mergeCell ref="AB2:AC30"/><mergeCell ref="A1:B1"/>',
    );
    for (let at = 0; at < xml.length; at++) {
      const { merges } = surveySheet([xml.subarray(0, at), xml.subarray(at)]);
      expect(merges).toEqual([{ range: 'AB2:AC30', column: 27, top: 2, bottom: 30 }]);
    }
  });
});

describe('sheets', () => {
  const book = workbookOf({
    Empty: [],
    Notes: [['About this file'], ['Made in spring']],
    'R&D': [
      ['a', 'b'],
      [1, 2],
    ],
    Later: [
      ['c', 'd'],
      [3, 4],
    ],
  });

  test('the first that holds a table is read, and the others are named', async () => {
    const table = await read(await book);
    expect(table.reading).toEqual({
      format: 'xlsx',
      sheet: 'R&D',
      sheets: ['Empty', 'Notes', 'R&D', 'Later'],
      decimal: '.',
      headerRow: 1,
    });
    expect(message(table, 'other-sheets')).toContain('“Empty”, “Notes” and “Later”');
  });

  test('a hidden one is passed over', async () => {
    const hidden = edited(await book, 'xl/workbook.xml', (xml) =>
      xml.replace('name="R', 'state="hidden" name="R'),
    );
    expect((await read(hidden)).reading.sheet).toBe('Later');
  });

  test('a chosen one is read, or the choice is explained', async () => {
    expect(cells(await read(await book, { sheet: 'later' }))).toEqual({ c: [3], d: [4] });
    expect((await refusal(read(await book, { sheet: 'Empty' }))).message).toContain(
      '(sheet “Empty”) is empty',
    );
    expect((await refusal(read(await book, { sheet: 'Other' }))).message).toContain('“Later”');
  });
});

describe('a workbook is refused', () => {
  const compound = (stream: string): Buffer =>
    Buffer.concat([
      Buffer.from('d0cf11e0a1b11ae1', 'hex'),
      Buffer.alloc(1016),
      Buffer.from(stream, 'utf16le'),
    ]);
  const small = withRows([pair(1)]);
  const swollen = withRows([pair(1), ' '.repeat(12_000_000)]);
  const many = Array.from({ length: 300 }, (_, row) => pair(row));
  // Hardly packed, so that a size past the limit is plausible for the archive.
  const bulky = async (): Promise<Uint8Array> =>
    zipSync({ ...unzipSync(await small), [SHEET]: createHash('shake128', { outputLength: 3e6 }).digest() });

  test.each<[string, string, () => Uint8Array | Promise<Uint8Array>, string]>([
    ['cut short', 'damaged-workbook', async () => (await small).subarray(0, 900), 'cut short'],
    ['with a password', 'password-protected', () => compound('EncryptedPackage'), 'password'],
    ['in the old format and damaged', 'damaged-file', () => compound('Workbook'), 'damaged'],
    ['that is an old Word document', 'unread-format', () => compound('WordDocument'), 'Word'],
    [
      'that is another zip',
      'not-a-workbook',
      () => zipSync({ '_rels/.rels': strToU8('<Relationships/>') }),
      'zip archive',
    ],
    ['past the limit', 'workbook-too-large', async () => declaringSize(await bulky(), 510e6), 'CSV'],
    ['that swells', 'unpacks-too-large', () => swollen, '12 MB'],
    ['that declares gigabytes', 'unpacks-too-large', async () => declaringSize(await small, 4e9), '4,000 MB'],
    [
      'that hides its size',
      'unpacks-too-large',
      async () => declaringSize(await swollen, 900),
      'more than it declares',
    ],
    [
      'with a cell far below',
      'stray-cell',
      () => withRows([pair(1), '<row r="1048576"><c r="A1048576"><v>1</v></c></row>']),
      'A1048576',
    ],
    [
      'with a cell far to the right',
      'stray-cell',
      () => withRows([rowXml('<c r="XFD2"><v>1</v></c>')]),
      'XFD2',
    ],
    [
      'with a late cell beside the table',
      'stray-cell',
      () => withRows([...many, rowXml('<c r="D302"><v>1</v></c>')]),
      'D302',
    ],
    [
      'with a changed digit',
      'damaged-workbook',
      async () => {
        const stored = Buffer.from(zipSync(unzipSync(await small), { level: 0 }));
        stored.write('<v>9', stored.indexOf('<v>2'));
        return stored;
      },
      'damaged',
    ],
  ])('%s, as %s', async (_, code, make, words) => {
    const problem = await refusal(read(await make()));
    expect([problem.code, problem.message]).toEqual([code, expect.stringContaining(words)]);
  });
});

test('progress rises while a workbook loads, and cancels it at any point', async () => {
  const path = save(await withRows(Array.from({ length: 20_000 }, (_, row) => pair(Math.sin(row)))));
  const shares: number[] = [];
  await readTable(path, {}, (share) => shares.push(share));
  expect(shares).toEqual([...shares].sort((a, b) => a - b));
  expect(new Set(shares).size).toBeGreaterThan(20);
  const cancelled = new Problem('cancelled', 'Cancelled.');
  for (const from of [0, 0.1, 0.5]) {
    const progress = (share: number): void => {
      if (share >= from) throw cancelled;
    };
    await expect(readTable(path, {}, progress)).rejects.toBe(cancelled);
  }
});
