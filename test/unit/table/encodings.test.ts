import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { ENCODINGS } from '@shared/core/work/reading';
import { examplePath } from '../support';
import { WESTERN_ENCODINGS } from './dialects';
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

test.each(WESTERN_ENCODINGS)('a first name that is also a signature is text in %s', async (encoding) => {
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

const tableOf = ([name, ...labels], rows = 90) =>
  `age|${name}|y\n${Array.from({ length: rows }, (_, row) => `${row}|${labels[row % labels.length]}|a\n`).join('')}`;

test.each([
  ['windows-1251', 'возраст Омск да нет'],
  ['koi8-u', 'город Москва самец самка'],
  ['ibm866', 'город Москва самец самка'],
  ['windows-1253', 'πόλη Αθήνα ναι όχι'],
  ['windows-1255', 'עיר ירושלים כן לא'],
  ['windows-1256', 'المدينة القاهرة نعم لا'],
  ['windows-874', 'จังหวัด กรุงเทพ ชาย หญิง'],
  // The second bytes of ポ and 表 are a bar and a backslash.
  ['shift_jis', '注文 セット ホット ポット 表'],
  ['euc-jp', '性別 東京 男性 おんな'],
  ['gbk', '性别 北京 男 女'],
  ['big5', '性別 台北 男 女 成功 會'],
  ['euc-kr', '성별 서울 남자 여자'],
])('%s is found, and shows a word', async (encoding, text) => {
  const words = text.split(' ');
  const table = await read(iconv.encode(tableOf(words), encoding));
  expect(table.reading.encoding).toBe(encoding);
  expect(words).toContain(table.reading.decodedWord);
  expect(cells(table)).toEqual(cells(await read(tableOf(words))));
});

test('a Western file with one accented word is Windows-1252', async () => {
  const words =
    'café crème naïve größe São España Århus Køge Þór œuf ÉTÉ città à µg/L °C £x m² ½ ± ® a–b it’s “ok” Nº';
  for (const word of words.split(' ')) {
    for (const text of [tableOf(['x', word, 'b']), `x\nb\n${word}`]) {
      const { reading } = await read(iconv.encode(text, 'windows-1252'));
      expect([reading.encoding, reading.decodedWord]).toEqual(['windows-1252', word]);
    }
  }
});

test.each(ENCODINGS)('penguins in %s is the clean table', async (encoding) => {
  const clean = readFileSync(examplePath('penguins'), 'utf8');
  const fits = (word) => iconv.decode(iconv.encode(word, encoding), encoding) === word;
  const island = ['Мечта', '夢島', '梦', '꿈', 'Όνειρο', 'חלום', 'حلم', 'ฝัน', 'Łódź', 'Rêve', 'Rüya'].find(
    fits,
  );
  const text = clean.replaceAll('Dream', island);
  const [table, expected] = [await read(iconv.encode(text, encoding), { encoding }), await read(text)];
  expect([table.columns, table.warnings]).toEqual([expected.columns, expected.warnings]);
});

test('a character of two bytes may lie across chunks', async () => {
  const start = `注文|y\n${'セット|a\n'.repeat(29_000)}`;
  const filler = 'a'.repeat(2 ** 18 - iconv.encode(start, 'shift_jis').length - 1);
  const table = await read(iconv.encode(`${start}${filler}ポ|b\n`, 'shift_jis'));
  expect(cells(table)['注文'].at(-1)).toBe(`${filler}ポ`);
});

test('a laboratory’s units are not taken for Chinese', async () => {
  const names = ['Pb µg/L', 'size µm', 'µl', 'µmol', 'T °C', 'T °F'];
  const table = await read(iconv.encode(`${names.join()}\n1,2,3,4,5,6\n`, 'windows-1252'));
  expect(Object.keys(cells(table))).toEqual(names);
});
