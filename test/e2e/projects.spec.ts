import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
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
  await expect(sepal.page.getByRole('row', { name: /^2 / })).toContainText(
    'unseen level, missing cell, far outside the training range',
  );
  await sepal.answerDialogs(out);
  await sepal.choose(/^Export$/, 'The predictions as CSV…');
  await expect.poll(() => existsSync(out)).toBe(true);
  return readFileSync(out, 'utf8');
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

test('unsaved work is asked about, and Cancel keeps it', async ({ sepal }) => {
  await sepal.openAscent();
  await sepal.type('Step size', '0.05');
  await sepal.answerPrompts('Cancel');
  await sepal.open(example('wine'));
  await expect.poll(sepal.prompts).toBe(1);
  await sepal.close();
  await expect.poll(sepal.prompts).toBe(2);
  await expect(sepal.page.getByRole('textbox', { name: 'Step size' })).toHaveValue('0.05');
});

test('a kill in the middle of a save leaves the earlier project whole, and the newer work recovered', async ({
  sepal,
  relaunch,
  file,
}) => {
  const rows = Array.from(
    { length: 600_000 },
    (_, row) => `${Math.sin(row)},${Math.cos(3 * row)},${Math.sin(row * row)},${'ab'[row % 2]}`,
  );
  const project = file('kept.sepal');
  await sepal.open(file('large.csv', ['x,y,z,class', ...rows].join('\n')));
  await sepal.button('See the models').click();
  await sepal.answerDialogs(project);
  await sepal.menu('save');
  await expect(sepal.page.getByText('Saved “kept.sepal”')).toBeVisible();
  const earlier = readFileSync(project);
  await sepal.type('Model name', 'Newer');
  await expect.poll(() => readFileSync(file('profile/session/work.json'), 'utf8')).toContain('Newer');

  const [engine, files] = [await sepal.enginePid(), readdirSync(dirname(project)).length];
  await sepal.menu('save');
  await expect.poll(() => readdirSync(dirname(project)).length, { intervals: [2] }).toBe(files + 1);
  process.kill(engine, 'SIGKILL');
  await sepal.kill();
  expect(readFileSync(project).equals(earlier)).toBe(true);

  const again = await relaunch();
  await expect(again.page.getByLabel('Model name')).toHaveValue('Newer');
  await again.menu('save');
  await expect(again.page.getByText('Saved “kept.sepal”')).toBeVisible();
  expect(readdirSync(dirname(project))).toHaveLength(files);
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

test('a typed row moves its probabilities, and a file that lacks a column names it', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  await sepal.button(/^Iris/).click();
  await sepal.go('Models');
  await sepal.addModel('Bayesian hierarchical');
  await sepal.settled();
  await sepal.answerDialogs(file('draws.xlsx'));
  await sepal.choose('Export this model’s tables', 'Draws for Excel…');
  await expect(page.getByText('Saved “draws.xlsx”')).toBeVisible();
  expect(cliJson('inspect', file('draws.xlsx')).rows).toBe(4000);
  await sepal.answerDialogs(file('held-out.csv'));
  await sepal.choose('Export this model’s tables', 'Held-out predictions as CSV…');
  await expect(page.getByText('Saved “held-out.csv”')).toBeVisible();
  expect(cliJson('inspect', file('held-out.csv')).rows).toBe(150);

  await sepal.go('Predict');
  await page.getByLabel('Predict with').selectOption({ index: 2 });
  const prediction = page.getByRole('region', { name: 'Prediction' });
  await expect(prediction.getByRole('heading')).toHaveText('versicolor');
  await expect(prediction).toContainText(/% to /);
  await sepal.type('petal_width', '2,4');
  await expect(prediction.getByRole('heading')).toHaveText('virginica');

  await sepal.answerDialogs(file('short.csv', 'sepal_length,sepal_width,petal_length\n5,3,1\n'));
  await sepal.button('Predict a file…').click();
  await expect(page.getByRole('alert')).toContainText('lacks the column “petal_width”');
});

test('an export never replaces the table that was opened', async ({ sepal, file }) => {
  const original = readFileSync(example('iris'), 'utf8');
  await sepal.open(file('mine.csv', original));
  await sepal.button('See the models').click();
  await sepal.choose('Export this model’s tables', 'Coefficients as CSV…');
  await expect(sepal.page.getByRole('alert')).toContainText('“mine.csv” is a table that you opened');
  expect(readFileSync(file('mine.csv'), 'utf8')).toBe(original);
});

test('saving takes in a number that was typed and not yet entered', async ({ sepal, file }) => {
  await sepal.openAscent();
  await sepal.page.getByRole('textbox', { name: 'Iterations' }).fill('77');
  await sepal.answerDialogs(file('typed.sepal'));
  await sepal.menu('save');
  await expect(sepal.page.getByText('Saved “typed.sepal”')).toBeVisible();
  await sepal.open(file('typed.sepal'));
  await expect(sepal.button('Undo')).toBeDisabled();
  await expect(sepal.page.getByRole('textbox', { name: 'Iterations' })).toHaveValue('77');
});

test('a file that is opened during a save waits for it, and is never saved over that project', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  await sepal.openAscent();
  await sepal.type('Model name', 'First');
  await sepal.settled();
  await sepal.answerDialogs(file('first.sepal'));
  await sepal.whileEngineWaits(async () => {
    await sepal.menu('save');
    await expect(page.getByText('Saving first.sepal')).toBeVisible();
    await sepal.menu('start-screen');
    await sepal.button(/^Wine/).click();
  });
  await expect(page.getByRole('heading', { name: 'wine.csv' })).toBeVisible();
  expect(await sepal.prompts()).toBe(0);
  const first = readFileSync(file('first.sepal'));
  await sepal.answerDialogs(file('second.sepal'));
  await sepal.menu('save');
  await expect(page.getByText('Saved “second.sepal”')).toBeVisible();
  expect(readFileSync(file('first.sepal')).equals(first)).toBe(true);
});

test('what is edited during the save on closing is asked about', async ({ sepal, file }) => {
  await sepal.openAscent();
  await sepal.type('Model name', 'Saved');
  await sepal.answerDialogs(file('closing.sepal'));
  await sepal.answerPrompts('Save');
  await sepal.whileEngineWaits(async () => {
    await sepal.close();
    await expect(sepal.page.getByText('Saving closing.sepal')).toBeVisible();
    await sepal.type('Model name', 'Later');
    await sepal.answerPrompts('Cancel');
  });
  await expect.poll(sepal.prompts).toBe(2);
  await expect(sepal.page.getByLabel('Model name')).toHaveValue('Later');
});

test('saving takes in missing markers that were typed and not yet entered', async ({ sepal, file }) => {
  await sepal.button(/^Iris/).click();
  const markers = sepal.page.getByLabel('Missing markers');
  await markers.pressSequentially('5.1');
  await sepal.answerDialogs(file('markers.sepal'));
  await sepal.menu('save');
  await expect(sepal.page.getByText('Saved “markers.sepal”')).toBeVisible();
  await sepal.open(file('markers.sepal'));
  await expect(sepal.button('Undo')).toBeDisabled();
  await sepal.go('Data');
  await expect(markers).toHaveValue('5.1');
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

test('a project whose source would now be read otherwise keeps its table through a crash and an export', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  await sepal.open(`${root}/test/fixtures/format-1-read-otherwise.sepal`);
  await sepal.settled();
  process.kill(await sepal.enginePid(), 'SIGKILL');
  await page.getByText('The engine stopped').waitFor();
  await sepal.settled();
  await expect(page.getByText('401 rows · 3 columns')).toBeVisible();
  await sepal.answerDialogs(file('held-out.csv'));
  await sepal.button('Export this model’s tables').click();
  await sepal
    .button(/^Held-out predictions/)
    .first()
    .click();
  await expect.poll(() => existsSync(file('held-out.csv'))).toBe(true);
  const rows = readFileSync(file('held-out.csv'), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));
  expect(rows).toHaveLength(400);
  expect(rows.map(([, , bought]) => bought)).toEqual(rows.map(([, , , , actual]) => actual));
});

test('a result of an earlier version is marked, predicts as it did, and can be fitted again', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  const project = file('earlier.sepal', readFileSync(`${root}/test/fixtures/format-1.sepal`));
  function predict() {
    const { stdout } = cli(
      'predict',
      project,
      example('penguins'),
      '--model',
      'forest',
      '--out',
      file('new.csv'),
    );
    return {
      isMarked: stdout.includes('by an earlier version'),
      rows: readFileSync(file('new.csv'), 'utf8'),
    };
  }
  async function save() {
    await sepal.menu('save');
    await page.getByText('Saved “earlier.sepal”').waitFor();
    await sepal.button('Dismiss').click();
  }
  const before = predict();
  expect(before.isMarked).toBe(true);

  await sepal.open(project);
  await sepal.settled();
  async function expectMarks(count) {
    await sepal.go('Compare');
    await expect(page.getByRole('row', { name: /an earlier version/ })).toHaveCount(count);
    await sepal.go('Report');
    await expect(page.getByText('An earlier version of Sepal fitted this model')).toHaveCount(count);
  }
  await expectMarks(8);
  await save();
  expect(predict()).toEqual(before);

  await sepal.go('Models');
  await sepal.selectModel('Random forest');
  await expect(page.getByText('Fitted by an earlier version')).toBeVisible();
  await sepal.button('Fit again').click();
  await expect(page.getByText(/^Fitted in/)).toBeVisible();
  await expect(sepal.button('Save')).toHaveAttribute('title', /unsaved/);
  await expectMarks(7);
  await save();
  expect(predict().isMarked).toBe(false);
});

test('the chosen model stays chosen while it has no result, in the window and on the command line', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  await sepal.button(/^Penguins/).click();
  await sepal.go('Predict');
  await page.getByLabel('Predict with').selectOption({ index: 1 });
  await sepal.go('Models');
  await sepal.selectModel('Gradient ascent');
  await sepal.type('Iterations', '3000000');
  await sepal.go('Predict');
  await expect(page.getByText('“Gradient ascent” has no current result')).toBeVisible();
  await expect(page.getByLabel('Predict with').locator(':checked')).toHaveText('Gradient ascent');
  await expect(sepal.button('Fit')).toBeVisible();

  await sepal.answerDialogs(file('waiting.sepal'));
  await sepal.menu('save');
  await page.getByText('Saved “waiting.sepal”').waitFor();
  const { stderr } = cli('predict', file('waiting.sepal'), example('penguins'), '--out', file('new.csv'));
  expect(stderr).toContain('predicts with “Gradient ascent”, which was saved without a result');
});
