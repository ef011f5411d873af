import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Problem } from '@shared/core/problem';
import { isNumeric } from '@shared/table/table';
import { cells, read } from './files';
import { edited, SHEET, workbook } from './workbooks';

const seed = 20240131;

async function expectTableOrProblem(content: string | Uint8Array): Promise<void> {
  try {
    const { columns, rows } = await read(content);
    for (const column of columns) {
      expect(isNumeric(column) ? column.values : column.codes).toHaveLength(rows);
      if (isNumeric(column)) expect(column.values.some((value) => Math.abs(value) === Infinity)).toBe(false);
    }
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
}

/** Replaces a few stretches of a text with some of the pieces. */
function mangling(pieces: string[]): fc.Arbitrary<(text: string) => string> {
  const edit = fc.tuple(fc.noBias(fc.nat(9999)), fc.nat(6), fc.constantFrom('', ...pieces));
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map(
    (edits) => (whole) =>
      edits.reduce((text, [place, length, piece]) => {
        const at = place % text.length;
        return text.slice(0, at) + piece + text.slice(at + length);
      }, whole),
  );
}

test('a mangled ARFF file gives a table or a problem', async () => {
  const arff =
    "@relation r\n@attribute 'a b' real\n@attribute c {x,'y z'}\n@attribute d date\n@attribute e string\n@data\n" +
    "1,x,2024-01-31,'q'\n?,'y z',?,w\n{0 2, 3 t}\n2.5,x,2024-02-01,v,{2}\n";
  const pieces = [...'{},\'"\\%?\n\r 0é', '1e999', '@data', '@attribute', 'date', '{}', '-1'];
  const property = fc.asyncProperty(mangling(pieces), (mangle) => expectTableOrProblem(mangle(arff)));
  await fc.assert(property, { seed, numRuns: 1000 });
});

const book = await workbook([
  ['x', 'day', 'share', 'y'],
  [1, new Date('2024-01-31'), { value: 0.5, format: '0%' }, 'a'],
  [2, new Date('2024-02-01'), null, true],
]);

test('a workbook with a changed byte gives the same table or a problem', async () => {
  const expected = cells(await read(book));
  const property = fc.asyncProperty(fc.noBias(fc.nat(book.length - 1)), fc.nat(255), async (at, byte) => {
    const outcome = await read(Buffer.from(book).fill(byte, at, at + 1)).catch((error: unknown) => {
      if (!(error instanceof Problem)) throw error;
    });
    if (outcome) expect(cells(outcome)).toEqual(expected);
  });
  await fc.assert(property, { seed, numRuns: 400 });
});

test('a workbook with mangled XML gives a table or a problem', async () => {
  const part = fc.constantFrom(
    SHEET,
    SHEET,
    SHEET,
    'xl/workbook.xml',
    'xl/styles.xml',
    'xl/sharedStrings.xml',
  );
  const pieces = [
    ...'<>"&/-9Z',
    '99999999999',
    '1e308',
    '&#99999999;',
    '<row>',
    '</row><row>',
    '<c/>',
    ' t="d" ',
  ];
  const property = fc.asyncProperty(part, mangling(pieces), (name, mangle) =>
    expectTableOrProblem(edited(book, name, mangle)),
  );
  await fc.assert(property, { seed, numRuns: 400 });
});
