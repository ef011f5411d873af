import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { inputFields } from '@shared/predict/inputs';
import { predictTable } from '@shared/predict/predict';
import { readNewRows } from '../../../electron/engine/predict/read-new-rows';
import { readTable } from '../../../electron/engine/read/read-table';
import { ignore } from '../support';
import { save, train } from './support';

async function trainOn(lines, options = {}) {
  const table = await readTable(save('old.csv', lines.join('\n')), options, ignore);
  const names = table.columns.map(({ name }) => name);
  const { predictor, result } = await train(table, { target: names.at(-1), features: names.slice(0, -1) });
  const predict = async (newLines, chosen = {}) => {
    const path = save('new.csv', newLines.join('\n'));
    const read = await readNewRows(path, chosen, predictor.inputs, table.reading, ignore);
    return predictTable(predictor, read.table, ignore);
  };
  const expected = (row) => [...result.scored.probabilities.subarray(2 * row, 2 * row + 2)];
  return { predict, expected };
}

const FILES = {
  'a category that looks like numbers': [
    ['code,y', '007,a', '7,b', '1.50,a', 'A1,b', 'B,a', 'C,b', 'D,b', 'E,a'],
  ],
  'NA as a level, beside gaps': [['region,x,y', 'EU,1,a', 'NA,2,b', ',3,a', 'APAC,NA,b', 'NA,5,b', 'EU,6,a']],
  'a dash as a level': [['x,sign,y', '1,+,a', '2,-,b', '3,,a', '4,-,b', '5,+,b']],
  'decimal commas that could be thousands': [
    ['x;k;y', '1,234;1.2;a', '2,5;u;b', '1.500;1.2;a', '3;v;b', '4;w;a'],
  ],
  'decimal points between semicolons': [['x;y', '1.234;a', '2.5;b', '1,500;a', '3;b']],
  'month-first dates': [['day,y', '01/02/2024,a', '03/25/2024,b', '05/04/2024,a', '06/07/2024,b']],
  'a chosen order of dotted dates': [
    ['day,y', '01.02.2024,a', '03.05.2024,b', '05.04.2024,b'],
    { dateOrder: 'mdy' },
  ],
  'chosen missing markers': [
    ['x,k,y', '-99,NA,a', '2,?,b', '3,u,a', '7,NA,b'],
    { missingMarkers: ['-99', '?'] },
  ],
  'numbers as column names': [['10,25,y', '1,5,a', '2,3,b', '4,4,a', '6,1,b'], { headerRow: 1 }],
};

test.each(Object.keys(FILES))(
  'with %s, each row alone is predicted as in the training file',
  async (name) => {
    const [[head, ...rows], options] = FILES[name];
    const { predict, expected } = await trainOn([head, ...rows], options);
    for (const [row, line] of rows.entries())
      expect([...(await predict([head, line])).probabilities], line).toEqual(expected(row));
  },
);

test('rows without a header are read as the training file’s were', async () => {
  const lines = ['u,p,a', 'v,q,b', 'u,q,a', 'v,p,b', 'u,p,b'];
  const { predict, expected } = await trainOn(lines, { headerRow: 0 });
  expect([...(await predict([lines[1]])).probabilities]).toEqual(expected(1));
});

test('a byte order mark in training is no part of the first name', async () => {
  const { predict, expected } = await trainOn(['\ufeffcountry,y', 'FR,1', 'DE,0', 'FR,0', 'FR,1']);
  expect([...(await predict(['country', 'FR'])).probabilities]).toEqual(expected(0));
});

test('NA stays a gap where it was one, whatever the new labels suggest', async () => {
  const { predict, expected } = await trainOn(['k,y', 'FR,a', 'DE,b', 'Other,a', 'NA,b', 'FR,a']);
  expect([...(await predict(['k', 'FR', 'DE', 'NA'])).probabilities]).toEqual([0, 1, 3].flatMap(expected));
});

test('a file that shows conventions of its own is read by them', async () => {
  const { predict, expected } = await trainOn([
    'x;day;y',
    '1,5;25/03/2024;a',
    '2,5;01/02/2024;b',
    '4;02/02/2024;b',
  ]);
  for (const line of ['X;Day;other\n1.5;03/25/2024;inf', 'day,x\n2024-03-25,1.5'])
    expect([...(await predict([line])).probabilities]).toEqual(expected(0));
});

test('a missing column is named', async () => {
  const { predict } = await trainOn(['x,z,y', '1,2,a', '2,1,b', '3,5,a']);
  await expect(predict(['x,w', '1,2'])).rejects.toMatchObject({
    code: 'missing-column',
    message: '“new.csv” lacks the column “z”, which the model needs. It has “x” and “w”.',
  });
  await expect(predict(['x,z'])).rejects.toMatchObject({ code: 'no-rows' });
});

test('a name may have spaces for underscores, unless two columns would fit', async () => {
  const { predict, expected } = await trainOn(['bill_length,y', '1,a', '2,b', '3,a']);
  expect([...(await predict(['Bill Length', '2'])).probabilities]).toEqual(expected(1));
  await expect(predict(['Bill Length,BILL_LENGTH', '2,3'])).rejects.toMatchObject({ code: 'missing-column' });
});

test('a few words that do not show their code page are read in that of training', async () => {
  const bytes = (text) => iconv.encode(text, 'windows-1251');
  const old = save('old.csv', bytes('k,y\nда,здоровый\nнет,больной\nда,больной\nнет,здоровый\n'));
  const table = await readTable(old, {}, ignore);
  const inputs = inputFields(table, [], ['k']);
  const read = await readNewRows(save('new.csv', bytes('k\nда\n')), {}, inputs, table.reading, ignore);
  expect(read.table.columns[0].levels).toEqual(['да']);
});
