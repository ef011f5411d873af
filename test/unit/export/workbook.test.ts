import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { read, utils } from '@e965/xlsx';
import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { pointsOf, scorecardOf } from '@shared/export/workbook/scorecard';
import { modelAsWorkbook } from '@shared/export/workbook/workbook';
import { logistic } from '@shared/models/logistic';
import { findModel } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { predict } from '@shared/pipeline/pipeline';
import { everyRow } from '@shared/prepare/rows';
import { writeStreamed } from '../../../electron/engine/disk/write-whole';
import { sheetsBytes } from '../../../electron/engine/export/sheets';
import { folder } from '../predict/support';
import { fitTask, ignore, tableOf, taskFor } from '../support';
import { CASES, disagreements, expectedFor, exportedModel, madeRows, newRows, SHOPS } from './models';

const IN_SHEETS = CASES.filter(({ kind }) => !['boosting', 'forest'].includes(kind));
const sheetOf = (sheets, name) => sheets.find((sheet) => sheet.name === name);
const valuesOf = ({ rows }) => rows.slice(1).map((cells) => cells.map(({ value }) => value));

function depthOf(formula) {
  const open = [];
  let deepest = 0;
  for (const [token] of formula.replace(/"(?:[^"]|"")*"/g, '').matchAll(/\w?\(|\)/g)) {
    if (token === ')') open.pop();
    else open.push(token.length > 1);
    deepest = Math.max(deepest, open.filter(Boolean).length);
  }
  return deepest;
}

function expectWithinExcel(sheets) {
  const formulas = sheets.flatMap(({ rows }) => rows[1].flatMap(({ formula }) => formula ?? []));
  expect(Math.max(...formulas.map(({ length }) => length))).toBeLessThan(8192);
  expect(Math.max(...formulas.map(depthOf))).toBeLessThanOrEqual(64);
}

/** The class changes along one number, so that a tree becomes a long chain. */
const STRIPED = {
  name: 'a deep tree',
  kind: 'tree',
  classes: 2,
  settings: { leaves: 100, leaf: 1 },
  rows: madeRows(900, 2, 1).map((row, at) => ({ age: at / 10, y: Math.floor(at / 9) % 2 ? 'a' : 'b' })),
};

test.each([...IN_SHEETS, STRIPED])(
  'the values that a workbook is saved with are Sepal’s, within Excel’s limits: $name',
  async (wanted) => {
    const { model, rules } = await exportedModel(wanted);
    const sheets = modelAsWorkbook(model, rules);
    const [rows, width] = [valuesOf(sheetOf(sheets, 'Predict')), 1 + wanted.classes];
    expect(rows).toHaveLength(10);
    expect(
      disagreements(
        rows,
        rows.map((cells) => cells.slice(-width)),
      ),
    ).toEqual([]);
    expect(sheets.some(({ name }) => name === 'Scorecard')).toBe(wanted.classes === 2);
    expectWithinExcel(sheets);
  },
);

test.each(['logistic', 'additive'])(
  'the lines of a scorecard add up to a row’s log-odds: %s',
  async (kind) => {
    const { model } = await exportedModel({ kind, classes: 2 });
    const [[, , start], ...lines] = valuesOf(sheetOf(modelAsWorkbook(model), 'Scorecard'));
    const chosen = lines.flatMap(([feature], at) =>
      feature ? [[feature, lines[at + 1][1], lines[at + 1][2]]] : [],
    );
    const [[, ...chances]] = await expectedFor(model, [Object.fromEntries(chosen)]);
    const { positive } = model.predictor.fit;
    expect(chosen.reduce((total, line) => total + line[2], start)).toBeCloseTo(
      500 + 20 * Math.log2(chances[positive] / chances[1 - positive]),
      8,
    );
  },
);

test('a scorecard starts at a number’s least value, and skips no small count', async () => {
  const rows = range(200);
  const table = tableOf({
    visits: rows.map((row) => (row === 0 ? 89 : row % 4)),
    age: rows.map((row) => 66 + (row % 41)),
    stays: rows.map((row) => (row % 3 === 0 ? 'yes' : 'no')),
  });
  const { fit } = await fitTask(table, taskFor(table, { target: 'stays' }), logistic, {});
  const listed = valuesOf(scorecardOf(fit, []))
    .slice(1)
    .map(([, value]) => value);
  expect(listed.join()).toMatch(/^0,1,2,3,4,5,10,.*,80,89,66,70,/);
});

test('interpolating on a scorecard follows a curve that bends between round values', async () => {
  const random = createRandom([1]);
  const income = range(3000).map(() => Math.exp(1 + 0.7 * random.normal()));
  const stays = income.map((value) =>
    random.uniform() < 0.2 + 0.7 * Math.exp(-((value - 3) ** 2)) ? 'yes' : 'no',
  );
  const table = tableOf({ income, stays });
  const { fit } = await fitTask(table, taskFor(table, { target: 'stays' }), findModel('additive'), {});
  const [[, , start], ...lines] = valuesOf(scorecardOf(fit, []));
  const chances = predict(fit, { columns: [table.columns[0]], index: everyRow(table) }, ignore);
  const errors = income.map((value, row) => {
    const above = Math.max(
      1,
      lines.findIndex(([, listed]) => listed >= value - 1e-9),
    );
    const [[, from, low], [, to, high]] = lines.slice(above - 1);
    const interpolated = start + low + ((high - low) * (value - from)) / (to - from);
    return Math.abs(
      interpolated - pointsOf(chances[2 * row + fit.positive], chances[2 * row + 1 - fit.positive]),
    );
  });
  expect(Math.max(...errors)).toBeLessThan(1);
  expect(lines.length).toBeLessThan(40);
});

test('LibreOffice recomputes pasted rows as predict does @release', { timeout: 600_000 }, async () => {
  const books = [];
  for (const wanted of [...IN_SHEETS, STRIPED]) {
    const { model, rules } = await exportedModel(wanted);
    const rows = newRows().map((row) => {
      const shop = SHOPS.find(({ id }) => id.toLowerCase() === row.shop?.toLowerCase());
      return { size: shop?.size ?? null, chain: shop?.chain ?? null, ...row };
    });
    const sheets = modelAsWorkbook(model, rules).map((sheet) => ({
      ...sheet,
      filledTo: sheet.filledTo && rows.length + 3,
      rows: sheet.rows.map((cells) => cells.map((cell) => (cell.formula ? { ...cell, value: '' } : cell))),
    }));
    const pasted = sheetOf(sheets, 'Predict');
    const formulas = pasted.rows[1].filter(({ formula }) => formula);
    const cellsOf = (values) => values.map((value) => ({ value: value ?? '' }));
    // Every other date is a spreadsheet's own.
    const dated = (row, at) =>
      at % 2 && /^[\d-]{10}$/.test(row.opened)
        ? { ...row, opened: Date.parse(row.opened) / 864e5 + 25_569 }
        : row;
    pasted.rows = [
      [
        ...pasted.rows[0].slice(0, formulas.length),
        ...cellsOf(Object.keys(rows[0]).map((name) => name.toUpperCase())),
      ],
      ...rows.map((row, at) => [...formulas, ...cellsOf(Object.values(dated(row, at)))]),
    ];
    const file = `book${books.length}.xlsx`;
    await writeStreamed(join(folder, file), sheetsBytes(sheets));
    books.push({ file, rows, name: wanted.name, expected: await expectedFor(model, rows) });
  }
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
  execFileSync(
    'soffice',
    [profile, '--headless', '--convert-to', 'xlsx', '--outdir', 'out', ...books.map(({ file }) => file)],
    { cwd: folder },
  );
  for (const { file, rows, name, expected } of books) {
    const { Predict } = read(readFileSync(join(folder, 'out', file)), { sheets: 'Predict' }).Sheets;
    const found = utils.sheet_to_json(Predict, { header: 1 }).slice(1);
    expect.soft(disagreements(found, expected, rows), name).toEqual([]);
    expect(found[rows.length][0]).toBe('');
  }
});
