import { PGlite } from '@electric-sql/pglite';
import initSqlJs from 'sql.js';
import { afterAll, describe, expect, test } from 'vitest';
import { modelAsSql } from '@shared/export/sql/statement';
import { times } from '../support';
import { CASES, disagreements, expectedFor, exportedModel, madeRows, newRows, SHOPS } from './models';

const sqlite = new (await initSqlJs({ useOldExtensionFunctions: false })).Database();
const postgres = new PGlite();
afterAll(() => postgres.close());

const DATABASES = {
  async sqlite(sql) {
    const [{ columns, values } = {}] = sqlite.exec(sql);
    return { columns, rows: values };
  },
  async postgres(sql) {
    const { fields, rows } = (await postgres.exec(sql, { rowMode: 'array' })).at(-1);
    return { columns: fields.map(({ name }) => name), rows };
  },
};

const named = (name) => `"${name.replaceAll('"', '""')}"`;

/** Without `types`, as a CSV import leaves them: all text, and a gap the empty one. */
function load(run, table, rows, types = {}) {
  const names = Object.keys(rows[0]);
  const cell = (value, at) =>
    value === null && types[names[at]] ? 'NULL' : `'${String(value ?? '').replaceAll("'", "''")}'`;
  return run(
    `DROP TABLE IF EXISTS ${table}; CREATE TABLE ${table} (${names.map((name) => `${named(name)} ${types[name] ?? 'TEXT'}`)});
    INSERT INTO ${table} VALUES ${rows.map((row) => `(${Object.values(row).map(cell)})`)}`,
  );
}

async function expectAgreement(model, rows, types) {
  const expected = await expectedFor(model, rows);
  for (const [dialect, run] of Object.entries(DATABASES)) {
    await load(run, 'new_rows', rows, types);
    await load(run, 'shops', SHOPS);
    const found = await run(modelAsSql(model, dialect));
    const own = Object.keys(rows[0]);
    expect(found.columns).toEqual([
      ...own,
      'predicted',
      ...model.predictor.fit.classes.map((name) => `p(${name})`),
    ]);
    expect(found.rows).toHaveLength(rows.length);
    expect(
      disagreements(
        found.rows.map((cells) => cells.slice(own.length)),
        expected,
        rows,
      ),
      dialect,
    ).toEqual([]);
  }
}

describe.each(CASES)('$name', (wanted) => {
  test('SQL agrees with predict, and with its own sample rows', { timeout: 60_000 }, async () => {
    const { model } = await exportedModel(wanted);
    await expectAgreement(model, newRows());
    const width = 1 + wanted.classes;
    for (const [dialect, run] of Object.entries(DATABASES)) {
      const { rows } = await run(modelAsSql(model, dialect).replace(/^--> /gm, ''));
      expect(rows).toHaveLength(10);
      const expected = rows.map((cells) =>
        cells.slice(-2 * width, -width).map((cell, at) => (at ? Number(cell) : cell)),
      );
      expect(
        disagreements(
          rows.map((cells) => cells.slice(-width)),
          expected,
        ),
      ).toEqual([]);
    }
    const server = modelAsSql(model, 'sqlserver').replace(/^--.*|N'(?:[^']|'')*'|\[(?:[^\]]|\]\])*\]/gm, '');
    let depth = 0;
    expect(
      Math.max(...server.match(/\bCASE\b|\bEND\b/g).map((word) => (depth += word === 'CASE' ? 1 : -1))),
    ).toBeLessThanOrEqual(10);
  });
});

test('columns of integers and dates are read as they are, and divided as fractions', async () => {
  const steps = [{ do: 'formula', name: 'ratio', formula: 'debt / age' }];
  const { model } = await exportedModel({ kind: 'logistic', classes: 2, steps });
  await expectAgreement(model, madeRows(40, 2, 5), {
    age: 'INTEGER',
    debt: 'SMALLINT',
    opened: 'DATE',
    town: 'VARCHAR(40)',
  });
});

test('a category of very many levels is cut by its shares, as in the trees', async () => {
  const rows = madeRows(1500, 3, 2).map((row, at) => ({ ...row, shop: `shop ${at % 300}` }));
  const { model } = await exportedModel({ kind: 'boosting', classes: 3, rows });
  expect(model.predictor.fit.preprocessing.columns.some(({ means }) => means)).toBe(true);
  await expectAgreement(model, newRows());
});

test('the training file’s decimal comma and order of days hold for text', async () => {
  const european = (rows) =>
    rows.map(({ age, opened, y }) => ({
      age: age && `${age},5`,
      opened: opened?.split('-').reverse().join('/'),
      y,
    }));
  const { model } = await exportedModel({ kind: 'lda', classes: 2, rows: european(madeRows(200, 2, 3)) });
  await expectAgreement(model, european(madeRows(40, 2, 4)));
});

test('a number or a date that only Sepal can read gives no prediction, and a named table is read', async () => {
  const { model } = await exportedModel({ kind: 'lda', classes: 2 });
  const odd = [{ age: '41 kg' }, { age: '4,5' }, { opened: '3 March 2020' }, { opened: '2023-02-30' }, {}];
  const rows = madeRows(5, 2, 6).map((row, at) => ({ ...row, ...odd[at] }));
  for (const [dialect, run] of Object.entries(DATABASES)) {
    await load(run, named('my "rows"'), rows);
    const found = await run(modelAsSql(model, dialect, 'my "rows"'));
    expect(found.rows.map((cells) => cells.at(-1) === null)).toEqual([true, true, true, true, false]);
  }
});

test('long classes keep names of their own in PostgreSQL, and no ID is exported', async () => {
  const rows = madeRows(200, 2, 7).map((row, at) => ({
    ...row,
    mail: `secret${at}@${at % 2}.org`,
    y: 'é'.repeat(40) + row.y,
  }));
  const steps = [{ do: 'formula', name: 'odd', formula: 'ENDSWITH(mail, "1.org")' }];
  const { model } = await exportedModel({ kind: 'lda', classes: 2, rows, steps, without: ['mail'] });
  const sql = modelAsSql({ ...model, texts: ['mail'] }, 'postgres');
  expect(sql).not.toContain('secret');
  await load(
    DATABASES.postgres,
    'new_rows',
    times(2, (row) => rows[row]),
  );
  expect((await DATABASES.postgres(sql)).columns.slice(-2)).toEqual(
    [1, 2].map((k) => `p(${'é'.repeat(29)}~${k})`),
  );
});
