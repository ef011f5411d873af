import { readFileSync } from 'node:fs';
import { cli, cliJson, example, expect, test } from './support';

const RATIO = 'bill_length_mm / bill_depth_mm';

test('a ratio and its bands are added, renamed, saved, reopened and replayed on a raw file', async ({
  sepal,
  relaunch,
  file,
}) => {
  const { page } = sepal;
  const steps = page.getByRole('list', { name: 'Steps' });
  const preview = page.getByRole('region', { name: 'Preview' });
  const formula = page.getByRole('combobox', { name: 'Formula' });
  await sepal.open(example('penguins'));

  await sepal.choose('Add a step', 'Add a formula column');
  await page.getByLabel('Name of the new column').fill('ratio');
  await formula.fill('2 * island');
  await expect(preview.locator('mark')).toHaveText('island');
  await formula.fill('BILL');
  await formula.press('Enter');
  await formula.pressSequentially(' / bill');
  await formula.press('ArrowDown');
  await formula.press('Tab');
  await expect(formula).toHaveValue(RATIO);
  await expect(preview).toContainText('2.09091');
  await expect(preview).toContainText('2 rows are blank, because “bill_length_mm” is blank.');
  await formula.press('Enter');
  await expect(page.getByText('from 8 features')).toBeVisible();

  await sepal.choose('Add a step', 'Add bands of a number');
  await page.getByRole('dialog').getByLabel('Column', { exact: true }).selectOption('ratio');
  await expect(page.getByRole('list', { name: 'Bands' })).toContainText('1: below 2.16');
  await sepal.button('Apply').click();

  await sepal.choose('Change step 1', 'Edit…');
  await expect(formula).toHaveValue(RATIO);
  await sepal.type('Name of the new column', 'shape');
  await expect(steps).toContainText('bands of “shape”');
  await sepal.choose('Change step 2', 'Move up');
  await expect(page.getByText('Step 2 needs “shape”')).toBeVisible();
  await sepal.menu('undo');
  await expect(steps).toContainText('bands of “ratio”');

  await sepal.button('See the models').click();
  await sepal.settled();
  await sepal.answerDialogs(file('ratio.sepal'));
  await sepal.menu('save');
  await expect(page.getByText('Saved “ratio.sepal”')).toBeVisible();
  await sepal.quit();

  const again = await relaunch();
  await again.open(file('ratio.sepal'));
  await again.go('Predict');
  await again.answerDialogs(example('penguins'));
  await again.button('Predict a file…').click();
  await expect(again.page.getByText(/11 rows have a missing or unusable cell/)).toBeVisible();
  await again.answerDialogs(file('window.csv'));
  await again.choose(/^Export$/, 'The predictions as CSV…');
  await expect(again.page.getByText('Saved “window.csv”')).toBeVisible();
  const output = ['--remarks', '--name-model', '--out', file('cli.csv')];
  expect(cli('predict', file('ratio.sepal'), example('penguins'), ...output).status).toBe(0);
  expect(readFileSync(file('window.csv'), 'utf8')).toBe(readFileSync(file('cli.csv'), 'utf8'));
});

test('--derive adds features, and leaves out one that reads the target', () => {
  const flags = [
    '--target',
    'species',
    '--model',
    'logistic',
    '--derive',
    `ratio=${RATIO.toUpperCase()}`,
    '--derive',
    'leak=ratio * (species = "Adelie")',
  ];
  const { features, warnings } = cliJson('fit', example('penguins'), ...flags);
  expect(features.at(-1)).toBe('ratio');
  expect(warnings.map(({ message }) => message)).toContain(
    '“leak” is made from the target, and is not used as a feature.',
  );
  const refused = cli('fit', example('penguins'), ...flags, '--features', 'ratio,leak');
  expect(refused.stderr).toContain('handed the answer');
});
