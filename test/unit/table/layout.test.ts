import { describe, expect, test } from 'vitest';
import { cells, codes, message, read } from './files';

describe('the separator', () => {
  test.each([
    ['len, cm;wid, cm\n1,5;2,5\n3,5;4,5', { 'len, cm': [1.5, 3.5], 'wid, cm': [2.5, 4.5] }],
    ['1,5;2,5\n3,5;4,5', { column_1: [1.5, 3.5], column_2: [2.5, 4.5] }],
    ['n,tags\n1,a;b;c\n2,d;e;f', { n: [1, 2], tags: ['a;b;c', 'd;e;f'] }],
    ['"a;b",c\n"x;y",1\n"x;z",2', { 'a;b': ['x;y', 'x;z'], c: [1, 2] }],
    ['x\n1,5\n2,25\n3', { x: [1.5, 2.25, 3] }],
    ['name\nAnn\nBo\nLee, Cy\nDi', { name: ['Ann', 'Bo', 'Lee, Cy', 'Di'] }],
    ['a\tb\n"Big" Ben\t5" nail', { a: ['"Big" Ben'], b: ['5" nail'] }],
  ])('is found in %j', async (text, expected) => {
    expect(cells(await read(text))).toEqual(expected);
  });

  test.each([' ', ':', '§'])('may be chosen to be %j', async (separator) => {
    const table = await read('a_b_c\n1_2.5_°x\n3__y'.replaceAll('_', separator), { separator });
    expect(cells(table)).toEqual({ a: [1, 3], b: [2.5, null], c: ['°x', 'y'] });
  });
});

describe('the header', () => {
  test('is not a lone wide line among rows of one cell, which would lose the rows above it', async () => {
    const lines = ['name', 'Ann', 'Bo', 'Cy', 'a;b;c', 'Di', 'Ed'];
    await expect(read(lines.join('\n'), { separator: ';' })).rejects.toThrow('Line 5');
  });

  test('gets distinct names, leaving a real x_1 and x_2 alone', async () => {
    const table = await read('x,x,x_1\n1,2,3');
    expect(cells(table)).toEqual({ x: [1], x_2: [2], x_1: [3] });
    expect(message(table, 'renamed-columns')).toContain('“x_2”');
    expect(Object.keys(cells(await read('x,x,x_2,,x\n1,2,3,4,5')))).toEqual([
      'x',
      'x_3',
      'x_2',
      'column_4',
      'x_4',
    ]);
  });

  test.each([
    ['id,2019,2020,class\n1,5.5,3,a\n2,4,1,b', 1],
    ['0,1,2\n5.5,3,1\n4,1,7', 1],
    ['0,1,target\n5.5,3,1\n4,1,0', 1],
    ['a,\n1,2\n3,4', 1],
    ['a,,,\n1,2,3,4\n3,4,5,6', 1],
    [',x\n1,2\n2,4', 1],
    ['# x,y\n1,2\n3,4', 1],
    ['colour,shape\nred,round\nred,square', 1],
    ['answer,score\nyes,\nno,', 1],
    ['Report,\nx,y\n1,2\n3,4', 2],
    ['Report\nx,y\n1,2', 2],
    ['Report, 2024\nx,y\n1,2\n3,4', 2],
    ['Exported by,Ann\nRows,2\n\nx,y\n1,2\n3,4', 4],
    ['Site,North\nx,y,z\n1,2,a\n3,4,b', 2],
    ['Sepal,,Petal,,Kind\nl1,w1,l2,w2,class\n1,2,3,4,a\n5,6,7,8,b', 2],
    ['1,2,3\n4,5,6\n7,8,9', 0],
    ['p,x,s\ne,x,s\np,b,y\ne,b,s', 0],
    ['?,2.5,a\n1,3.5,a\n2,4.5,b', 0],
    ['5.1,,,\n4.9,3,1.4,a\n4.7,3.2,1.3,a', 0],
  ])('of %j is on line %i', async (text, headerRow) => {
    expect((await read(text)).reading.headerRow).toBe(headerRow);
  });

  test('may be chosen, or said to be absent', async () => {
    expect(cells(await read('a,b\n1,2\n3,4\n5,6', { headerRow: 3 }))).toEqual({ 3: [5], 4: [6] });
    expect(cells(await read('a,b\nc,d', { headerRow: 0 }))).toEqual({
      column_1: ['a', 'c'],
      column_2: ['b', 'd'],
    });
    expect(cells(await read(`${'a; b; c\n'.repeat(999)}x,y\n1,2`, { headerRow: 1000 }))).toEqual({
      x: [1],
      y: [2],
    });
  });

  test('keeps a named column without values, which a model may need', async () => {
    const table = await read('a,b,c\n1,,3');
    expect([cells(table), codes(table)]).toEqual([{ a: [1], b: [null], c: [3] }, ['no-values']]);
  });
});

describe('a row of data', () => {
  test.each([
    ['missing numbers', 'x,y,c\nNA,NA,a\n1,2,a\n3,4,b', 3],
    ['words for numbers', 'x,y,c\nunknown,pending,\n1,2,a\n3,4,b', 3],
    ['a label that is also a unit', 'x,sex\n,m\n1,f\n3,f', 3],
    ['a unit beside a label', 'x,c\nmm,z\n1,a\n3,b', 3],
    ['the level “total”', 'loss,x\ntotal,1\npartial,2\ntotal,3', 3],
    ['a last row that happens to be the sum', 'x,y\n1,1\n2,2\n3,3\n4,4\n5,5\n15,15', 6],
    ['only a label in the last row', 'c,x,y\na,1,2\nb,3,4\nNew York,,', 3],
    ['the only “average”, near the mean', 'rating,x\ngood,4\nbad,2.5\naverage,3', 3],
    ['the only “Total”, beside a class', 'firm,x,c\nBP,1,a\nEni,2,a\nTotal,3,a', 3],
    ['words after an empty line', 'x,y\n1,2\n\nlost,lost\n3,4\n5,6', 4],
    ['a hash sign first', 'c,x\n#1,1\n# 2,2', 2],
    ['one cell, without a header', '5.1,,,\n4.9,3,1.4,a\n4.7,3.2,1.3,a', 3],
  ])('is kept with %s', async (_, text, rows) => {
    expect((await read(text)).rows).toBe(rows);
  });

  test('is kept, with a warning, if it says “Total” and does not add up', async () => {
    const table = await read('firm,x,y\nShell,1,2\nBP,3,4\nTotal,9,1');
    expect([table.rows, ...codes(table)]).toEqual([3, 'possible-totals']);
  });
});

describe('a summary below the rows', () => {
  const rows = 'id,x,y\ns1,1,0\ns2,2,1\ns3,3,0\n';

  test.each([
    's4,6,1\nMean,3,0.5\nSD,2.16,0.58',
    's4,6,1\nCount,4,4\nMin,1,0\nTotal,12,2\nStd. dev.,2.16,0.58',
    'Max,6,1\nMean,3,0.5\nMedian,2.5,0.5',
  ])('is skipped whole where its mean or sum adds up: %j', async (end) => {
    expect(cells(await read(rows + end))).toMatchObject({ x: [1, 2, 3, 6], y: [0, 1, 0, 1] });
  });

  test.each([
    ['Mean,9.5,0.9\nSD,1,0.58', 5, '“Mean”'],
    ['Max,3,1', 4, '“Max”'],
  ])('is otherwise kept, and named: %j', async (end, count, named) => {
    const table = await read(rows + end);
    expect(table.rows).toBe(count);
    expect(message(table, 'possible-totals')).toContain(named);
  });
});

test('a last pupil called Max stays, though the average hardly needs him', async () => {
  const table = await read(`name,x\n${'Ann,60\nBob,80\n'.repeat(50)}Max,71\nAverage,70.0099`);
  expect(cells(table).x.slice(-2)).toEqual([80, 71]);
});

test('totals and averages leave no trace in the levels, also with thousands marks', async () => {
  const table = await read('c;x\na;900,5\nb;1.100,5\n\nSumme;2.001\nMittelwert;1.000,5\nQuelle: Amt;');
  expect(cells(table)).toEqual({ c: ['a', 'b'], x: [900.5, 1100.5] });
  expect(table.columns[0]).toMatchObject({ levels: ['a', 'b'] });
});

test('a row with a separator too many is read, and named', async () => {
  const table = await read('a,b\n1,2\n3,4,\n5,6');
  expect(cells(table)).toEqual({ a: [1, 3, 5], b: [2, 4, 6] });
  expect(message(table, 'extra-separators')).toContain('line 3');
});

test('a code fence around the table, and an end-of-file character, are skipped', async () => {
  expect(cells(await read('```csv\na,b\n1,2\n3,4\n```\n\x1a'))).toEqual({ a: [1, 3], b: [2, 4] });
});
