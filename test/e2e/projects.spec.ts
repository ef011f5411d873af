import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeExcelFile from 'write-excel-file/node';
import { root } from '../../build/paths.js';
import { cli, cliJson, example, expect, test } from './support';

const NEW_ROWS =
  'note,year,sex,body_mass_g,flipper_length_mm,bill_depth_mm,bill_length_mm,island\n007,2008,MALE,4000,199,18,45,Dream\n=1+1,2009,,90000,220,15,47,Atlantis\n';

async function exportPredictions(sepal, rows, out) {
  await sepal.go('Predict');
  await sepal.page.getByLabel('Predict with').selectOption({ index: 2 });
  await sepal.answerDialogs(rows);
  await sepal.button('Predict a file…').click();
  await expect(sepal.page.getByRole('row', { name: /^2 / })).toContainText('unseen level, missing');
  await sepal.answerDialogs(out);
  await sepal.choose(/^Export$/, 'The predictions as CSV…');
  await expect.poll(() => existsSync(out)).toBe(true);
  const exported = readFileSync(out, 'utf8');
  expect(exported).toContain('unseen level, missing cell, far outside the training range');
  return exported;
}

test('save, quit, delete the CSV, reopen, and predict the same probabilities without a refit', async ({
  sepal,
  relaunch,
  file,
}) => {
  const [csv, project, rows] = [
    file('birds.csv', readFileSync(example('penguins'))),
    file('a+b é.sepal'),
    file('new.csv', NEW_ROWS),
  ];
  await sepal.open(csv);
  await sepal.button('See the models').click();
  rmSync(csv);
  await sepal.addModel('Bayesian hierarchical');
  await sepal.settled();
  const seconds = await sepal.page.getByText(/^Fitted in/).innerText();
  const before = await exportPredictions(sepal, rows, file('before.csv'));
  expect(before).toMatch(/predicted,p\(Adelie\),p\(Chinstrap\),p\(Gentoo\).*\r\n007,2008,MALE,/);

  await sepal.answerDialogs(project);
  await sepal.answerPrompts('Save');
  await sepal.quit();

  const again = await relaunch();
  await again.button(/^a\+b é/).click();
  await again.selectModel('Bayesian hierarchical');
  await expect(again.page.getByText(/^Fitted in/)).toHaveText(seconds);
  await expect(again.button('Save')).not.toHaveAttribute('title', /unsaved/);
  expect(await exportPredictions(again, rows, file('after.csv'))).toBe(before);
  expect(
    cli(
      'predict',
      project,
      rows,
      '--model',
      'hierarchical',
      '--remarks',
      '--name-model',
      '--out',
      file('cli.csv'),
    ).stderr,
  ).toBe('');
  expect(readFileSync(file('cli.csv'), 'utf8')).toBe(before);
});

test('a project from the command line opens when it is named, in the running window; a damaged one harms nothing', async ({
  sepal,
  file,
}) => {
  const project = file('made.sepal');
  const { models, verdict } = cliJson(
    'compare',
    example('wine'),
    '--target',
    'cultivar',
    '--models',
    'majority,lda',
    '--save',
    project,
  );
  expect(models.map(({ model, standing }) => [model, standing])).toEqual([
    ['lda', 'best'],
    ['majority', 'worse'],
  ]);

  const args = ['--no-sandbox', `--user-data-dir=${file('profile')}`, root, 'made.sepal'];
  expect(spawnSync(process.env.SEPAL_ELECTRON, args, { cwd: dirname(project), timeout: 60_000 }).status).toBe(
    0,
  );
  await expect(sepal.page.getByRole('heading', { name: 'made.sepal' })).toBeVisible();
  await sepal.go('Compare');
  await expect(sepal.page.getByText(verdict)).toBeVisible();

  writeFileSync(file('cut.sepal'), readFileSync(project).subarray(0, 5000));
  await sepal.open(file('cut.sepal'));
  await expect(sepal.page.getByRole('alert')).toContainText('“cut.sepal”');
  await expect(sepal.page.getByText(verdict)).toBeVisible();
});

test('another sheet of a project’s workbook opens', async ({ sepal, file }) => {
  const sheetOf = (sheet, rows) => ({
    sheet,
    data: [['x', 'class'], ...Array.from({ length: rows }, (_, row) => [Math.sin(row), 'ab'[row % 2]])],
  });
  await writeExcelFile([sheetOf('One', 30), sheetOf('Two', 40)]).toFile(file('book.xlsx'));
  cliJson('fit', file('book.xlsx'), '--target', 'class', '--model', 'logistic', '--save', file('book.sepal'));
  await sepal.open(file('book.sepal'));
  await sepal.settled();
  await sepal.go('Data');
  await sepal.page.getByLabel('Sheet').selectOption('Two');
  await expect(sepal.page.getByText('40 rows ·')).toBeVisible();
});
