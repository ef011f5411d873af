import fs from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { afterEach, expect, test, vi } from 'vitest';
import { findModel } from '@shared/models/registry';
import { predictTable } from '@shared/predict/predict';
import { exportHeldOut } from '../../../electron/engine/export/held-out';
import { exportCoefficients, exportDraws } from '../../../electron/engine/export/parameters';
import { exportPredictions } from '../../../electron/engine/export/predictions';
import { writeRows } from '../../../electron/engine/export/write-rows';
import { readNewRows } from '../../../electron/engine/predict/read-new-rows';
import { readCells } from '../../../electron/engine/read/read-cells';
import { readTable } from '../../../electron/engine/read/read-table';
import { folder, ignore, save, train } from '../predict/support';
import { examplePath, fitTask, loadExample, tableOf, taskFor } from '../support';
import { workbook } from '../table/workbooks';

afterEach(() => vi.restoreAllMocks());

const [CSV, XLSX] = [join(folder, 'out.csv'), join(folder, 'out.xlsx')];
const csvRows = (delimiter = ',') => Papa.parse(fs.readFileSync(CSV, 'utf8').trimEnd(), { delimiter }).data;

async function sheetRows() {
  const table = await readTable(XLSX, { headerRow: 1 }, ignore);
  return readCells(XLSX, { headerRow: 1 }, table, ignore, (head, rows) => [head, ...rows]);
}

const FORMULAS = ['=1+1', '+A1', '-2+3', '@SUM(A1)', ' =1', '\t=1'];
const AS_TYPED = ['-5', '+3.2', '007', '-1e-3', '-12%', '-', 'a,"b"\nc', 'é日本😀', '<b>&', '_x0041_', ' x '];

test('CSV has a byte order mark, disarms formulas, and leaves the rest as typed', async () => {
  await writeRows(
    CSV,
    ['=head', 'n'],
    [...FORMULAS, ...AS_TYPED].map((text) => [text, 1]),
    ignore,
  );
  expect([...fs.readFileSync(CSV).subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(csvRows().map(([text]) => text)).toEqual([
    ...['=head', ...FORMULAS].map((text) => `'${text}`),
    ...AS_TYPED,
  ]);
});

test('a workbook holds text as text, and numbers, dates and truths as such', async () => {
  const cells = [...FORMULAS, ...AS_TYPED, 'a\u0001\r\nb', 0.1 + 0.2, true, new Date('2024-02-29T12:30:00Z')];
  await writeRows(
    XLSX,
    ['cell', 'n'],
    cells.map((cell) => [cell, 1]),
    ignore,
  );
  expect((await sheetRows()).slice(1).map(([cell]) => cell)).toEqual(cells);
  expect(strFromU8(unzipSync(fs.readFileSync(XLSX))['xl/worksheets/sheet1.xml'])).not.toContain('<f>');
});

test('a number that is not finite is an empty cell', async () => {
  for (const path of [CSV, XLSX]) await writeRows(path, ['a', 'b', 'c'], [[NaN, -Infinity, 1]], ignore);
  expect(csvRows()[1]).toEqual(['', '', '1']);
  expect((await sheetRows())[1]).toEqual([null, null, 1]);
});

test('a table past Excel’s limits is refused before any row is asked for', async () => {
  const send = vi.fn();
  const rowsOf = (length) => ({ length, [Symbol.iterator]: send });
  const tooLarge = { code: 'too-large-for-excel' };
  await expect(writeRows(XLSX, ['a'], rowsOf(1_048_576), ignore)).rejects.toMatchObject(tooLarge);
  await expect(writeRows(XLSX, Array(16_385).fill('a'), rowsOf(1), ignore)).rejects.toMatchObject(tooLarge);
  expect(send).not.toHaveBeenCalled();
  await expect(writeRows(XLSX, ['a'], [['x'.repeat(32_768)]], ignore)).rejects.toThrow('Cell A2');
});

test.each([CSV, XLSX])(
  'a cancel or a failure leaves the earlier file, and nothing else (%#)',
  async (path) => {
    fs.writeFileSync(path, 'earlier');
    const before = fs.readdirSync(folder);
    const cancel = (share) => {
      if (share > 0.5) throw new Error('cancelled');
    };
    await expect(writeRows(path, ['a'], Array(10_000).fill([1]), cancel)).rejects.toThrow(/^cancelled$/);
    expect(fs.readFileSync(path, 'utf8')).toBe('earlier');
    expect(fs.readdirSync(folder)).toEqual(before);
    await expect(writeRows(join(folder, 'no', 'out.csv'), ['a'], [], ignore)).rejects.toThrow(
      'its folder does not exist',
    );
  },
);

async function exportFor(content, path, more = {}, changes = {}) {
  const training = { ...tableOf({ x: [1, 2, 3, 4], y: ['a', 'a', 'b', 'b'] }), reading: { format: 'text' } };
  const { predictor } = await train(training, { target: 'y', ...changes });
  const sourcePath = save('new.csv', content);
  const { table, options } = await readNewRows(sourcePath, {}, predictor.inputs, training.reading, ignore);
  const predictions = predictTable(predictor, table, ignore);
  await exportPredictions(
    { path, sourcePath, options, table, predictions, classes: ['a', 'b'], model: 'Mine', ...more },
    ignore,
  );
  return predictions.probabilities;
}

test('classes that differ in letter case each keep their name', async () => {
  await exportFor('x\n1\n', CSV, { classes: ['AA', 'Aa'] });
  expect(csvRows()[0]).toEqual(['x', 'predicted', 'p(AA)', 'p(Aa)', 'model']);
});

test('predictions follow the input’s cells as typed, under names of their own', async () => {
  const content = 'id,x,Predicted\n007,1.50,u\n008,+4,v\n009,NA,w\n';
  const probabilities = await exportFor(content, CSV);
  expect(csvRows().slice(0, 3)).toEqual([
    ['id', 'x', 'Predicted', 'predicted_2', 'p(a)', 'p(b)', 'model'],
    ['007', '1.50', 'u', 'a', String(probabilities[0]), String(probabilities[1]), 'Mine'],
    ['008', '+4', 'v', 'b', String(probabilities[2]), String(probabilities[3]), 'Mine'],
  ]);
  await exportFor(content, XLSX, { withRemarks: true }, { threshold: 0.6 });
  const rows = await sheetRows();
  expect(rows[1]).toEqual(['007', 1.5, 'u', 'a', probabilities[0], probabilities[1], null, 'Mine']);
  expect(rows[3]).toEqual([
    '009',
    'NA',
    'w',
    'undecided',
    probabilities[4],
    probabilities[5],
    'missing cell',
    'Mine',
  ]);
});

test('an input with decimal commas gets probabilities with them', async () => {
  const probabilities = await exportFor('x;k\n1,5;u\n-3,25;v\n', CSV);
  expect(csvRows(';')[2].slice(0, 3)).toEqual(['-3,25', 'v', 'a']);
  expect([...(await readTable(CSV, {}, ignore)).columns[3].values]).toEqual([
    probabilities[0],
    probabilities[2],
  ]);
});

test.each([CSV, XLSX])('a workbook’s percentages read back as they were read (%#)', async (path) => {
  const percentages = [0.07, 0.125, -0.03].map((value) => [{ value, format: '0%' }, 'u']);
  await exportFor(await workbook([['x', 'k'], ...percentages]), path);
  expect([...(await readTable(path, {}, ignore)).columns[0].values]).toEqual([7, 12.5, -3]);
});

test('a table never takes a project’s name', async () => {
  await expect(writeRows(join(folder, 'm.sepal'), ['a'], [[1]])).rejects.toThrow('.csv or .xlsx');
});

test('the input is never written over', async () => {
  await expect(exportFor('x\n1\n', join(folder, 'new.csv'))).rejects.toMatchObject({ code: 'same-file' });
});

test('held-out predictions sit beside their own rows, after a filter too', async () => {
  const asRead = await loadExample('iris');
  const target = asRead.columns.at(-1).name;
  const steps = [{ do: 'filter', column: asRead.columns[0].name, test: '>', value: '5' }];
  const { table, result, predictor } = await train(
    asRead,
    { validation: { plan: 'holdout', share: 0.25 } },
    { steps },
  );
  const sourcePath = examplePath('iris');
  const { sourceRows } = table;
  await exportHeldOut(
    { path: CSV, sourcePath, options: {}, asRead, sourceRows, model: 'Mine', result, rule: predictor.rule },
    ignore,
  );
  const [head, ...rows] = csvRows();
  const lines = fs.readFileSync(sourcePath, 'utf8').split(/\r?\n/);
  expect(head.slice(4, 8)).toEqual([target, 'row', 'actual', 'predicted']);
  expect([head.at(-1), ...new Set(rows.map((row) => row.at(-1)))]).toEqual(['model', 'Mine']);
  expect(rows.flatMap((row) => row.slice(8, -1).map(Number))).toEqual([...result.scored.probabilities]);
  for (const row of rows) expect([row.slice(0, 5).join(), row[6]]).toEqual([lines[row[5]], row[4]]);
});

test('coefficients and draws keep every digit', async () => {
  const row = { class: 'b', term: 'x', estimate: 1 / 3, se: null, interval: null, p: null };
  await exportCoefficients(CSV, { rows: [row], against: 'a', finite: true, intervals: 'wald' });
  expect(csvRows()[1]).toEqual(['b', 'a', 'x', `${1 / 3}`, '', '', '', '', `${Math.exp(1 / 3)}`, '', '']);
  const values = Float64Array.from({ length: 8 }, (_, at) => at / 7);
  await exportDraws(XLSX, { names: ['mu', 'sigma'], chains: 2, length: 2, values });
  const rows = await sheetRows();
  expect([rows[0], rows[3]]).toEqual([
    ['.chain', '.iteration', 'mu', 'sigma'],
    [2, 1, 2 / 7, 6 / 7],
  ]);
});

test('held-out rows with counts have a line for each fold, which says how many cases it holds', async () => {
  const sourcePath = `${CSV}.counts.csv`;
  fs.writeFileSync(sourcePath, 'x,n,y\n1,10,a\n1,4,b\n2,0,a\n2,6,b\n3,2,a\n');
  const asRead = await readTable(sourcePath, {}, ignore);
  const task = taskFor(asRead, {
    weights: { column: 'n', as: 'counts' },
    validation: { plan: 'cv', folds: 2 },
  });
  const result = await fitTask(asRead, task, findModel('logistic'));
  await exportHeldOut(
    { path: CSV, sourcePath, options: {}, asRead, model: 'Mine', result, rule: task },
    ignore,
  );
  const [head, ...rows] = csvRows();
  const casesOf = (number) => rows.filter((row) => row[3] === number).map((row) => Number(row.at(-1)));
  expect(head.at(-1)).toBe('rows scored');
  expect(['1', '2', '3', '4', '5'].map((number) => casesOf(number).reduce((a, b) => a + b, 0))).toEqual([
    10, 4, 0, 6, 2,
  ]);
  expect(casesOf('1')).toHaveLength(2);
});
