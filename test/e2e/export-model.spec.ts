import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import initSqlJs from 'sql.js';
import { cli, example, expect, test } from './support';

const folder = mkdtempSync(join(tmpdir(), 'sepal-export-'));
const at = (name) => join(folder, name);

/** The largest difference between what the sample rows expect and what SQLite computes. */
async function sampleError(path) {
  const database = new (await initSqlJs({ useOldExtensionFunctions: false })).Database();
  const [{ columns, values }] = database.exec(readFileSync(path, 'utf8').replace(/^--> /gm, ''));
  const pairs = columns.flatMap((name, own) =>
    name.startsWith('p(') ? [[own, columns.indexOf(`expected ${name}`)]] : [],
  );
  expect(pairs.length).toBeGreaterThan(1);
  return Math.max(
    ...values.flatMap((row) => pairs.map(([own, expected]) => Math.abs(row[own] - row[expected]))),
  );
}

test('a model of a project saved by 0.2.0 is exported', async () => {
  const project = join(import.meta.dirname, '../fixtures/format-1-prepared.sepal');
  expect(cli('export', project, '--model', 'logistic', '--out', at('old.sql')).status).toBe(0);
  expect(await sampleError(at('old.sql'))).toBeLessThan(1e-9);
  expect(cli('export', project, '--out', at('old.txt')).stderr).toContain('as .sql or .xlsx');
});

test('a forest is exported as SQL, and for a workbook the best model that fits is offered', async ({
  sepal,
}) => {
  const project = at('penguins.sepal');
  cli('compare', example('penguins'), '--target', 'species', '--models', 'forest,lda', '--save', project);
  const refused = cli('export', project, '--model', 'forest', '--out', at('forest.xlsx'));
  expect(refused.status).toBe(1);
  expect(refused.stderr).toMatch(
    /The best that can is “Linear discriminant”, whose log-loss is 0\.\d+ against 0\.\d+/,
  );
  expect(existsSync(at('forest.xlsx'))).toBe(false);

  const { page } = sepal;
  await sepal.open(project);
  await sepal.go('Predict');
  await page.getByLabel('Predict with').selectOption({ index: 0 });
  await sepal.button('Export the model…').click();
  await page.getByLabel('Table of new rows').waitFor();
  await page.getByLabel('Run it in').selectOption({ label: 'Excel' });
  await sepal.answerDialogs(at('instead.xlsx'));
  await sepal.button('Export “Linear discriminant” instead…').waitFor();
  await sepal.button('Export “Linear discriminant” instead…').click();
  await page.getByText('Saved “instead.xlsx”').waitFor();

  await sepal.button('Export the model…').click();

  await page.getByLabel('Table of new rows').fill('birds');
  await sepal.answerDialogs(at('forest.sql'));
  await sepal.button('Export…').click();
  await page.getByText('Saved “forest.sql”').waitFor();
  expect(readFileSync(at('forest.sql'), 'utf8')).toContain('FROM "birds"');
  expect(await sampleError(at('forest.sql'))).toBeLessThan(1e-9);
});
