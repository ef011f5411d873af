import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { ENCODINGS } from '@shared/core/work/reading';
import { examplePath } from '../support';
import { cells, read } from './files';

test.each([
  ['utf-16be', 'Имя'],
  ['utf-16le', 'Имя'],
  ['utf-16be', '一月'],
  ['utf-16le', '一月'],
])('%s without a mark may start with %s', async (encoding, name) => {
  const table = await read(iconv.encode(`${name},class\n10,yes\n20,no\n`, encoding));
  expect([table.reading.encoding, cells(table)[name]]).toEqual([encoding, [10, 20]]);
});

test.each(['utf-16le', 'utf-16be'])(
  '%s without a mark keeps its byte order among many digits',
  async (encoding) => {
    const text = readFileSync(examplePath('iris'), 'utf8').replace('sepal', 'sépale');
    const table = await read(iconv.encode(text, encoding));
    expect([table.reading.encoding, table.rows]).toEqual([encoding, 150]);
  },
);

test.each(ENCODINGS)('a first name that is also a signature is text in %s', async (encoding) => {
  for (const name of ['BMI', 'MZ_twin', 'ID3']) {
    const table = await read(iconv.encode(`${name},place\n20,café\n`, encoding));
    expect(cells(table)).toEqual({ [name]: [20], place: ['café'] });
  }
});

test('a control character beside the only accent does not make a file binary', async () => {
  const text = `x,y\r\n${'1,tea\r\n'.repeat(500)}2,café\r\n\x1a`;
  expect(cells(await read(iconv.encode(text, 'windows-1252'))).y.at(-1)).toBe('café');
});

test.each(['utf-8', 'windows-1252'])(
  'the only accent may lie at the end of a chunk of %s',
  async (encoding) => {
    const start = `x,y\n${'1,tea\n'.repeat(43_000)}2,`;
    for (const before of [2, 1, 0]) {
      const label = `${'a'.repeat(2 ** 18 - start.length - before)}é`;
      expect(
        cells(await read(iconv.encode(`${start}${label}\n3,tea\n`, encoding)))
          .y.at(-2)
          ?.toString()
          .slice(-2),
      ).toBe('aé');
    }
  },
);
