import { readFileSync } from 'node:fs';
import { cli, cliJson, example, expect, test } from './support';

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

test('a renamed column is matched, in the window and on the command line', async ({ sepal, file }) => {
  const { page } = sepal;
  const rows = readFileSync(example('iris'), 'utf8');
  const renamed = file('renamed.csv', rows.replace('petal_width', 'pw'));
  await sepal.button(/^Iris/).click();
  await sepal.go('Models');
  await sepal.settled();
  await sepal.go('Predict');
  await sepal.answerDialogs(renamed);
  await sepal.button('Predict a file…').click();
  const called = page.getByLabel('In this file, “petal_width” is called');
  await expect(called.locator('option')).toHaveText(['Choose a column…', 'pw']);
  await called.selectOption('pw');
  await expect(page.getByText('“pw” is read as “petal_width”.')).toBeVisible();
  await sepal.answerDialogs(file('window.csv'));
  await sepal.choose(/^Export$/, 'The predictions as CSV…');
  await expect(page.getByText('Saved “window.csv”')).toBeVisible();
  await sepal.answerDialogs(file('iris.sepal'));
  await sepal.menu('save');
  await expect(page.getByText('Saved “iris.sepal”')).toBeVisible();

  cli('predict', file('iris.sepal'), example('iris'), '--out', file('clean.csv'));
  cli('predict', file('iris.sepal'), renamed, '--rename', 'petal_width=pw', '--out', file('matched.csv'));
  const [clean, matched, window] = ['clean', 'matched', 'window'].map((name) =>
    readFileSync(file(`${name}.csv`), 'utf8')
      .split('\n')
      .slice(1)
      .map((line) => line.trim().split(',').slice(0, 9)),
  );
  expect(clean.length).toBeGreaterThanOrEqual(150);
  expect(matched).toEqual(clean);
  expect(window).toEqual(clean);
});
