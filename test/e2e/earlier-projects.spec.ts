import { existsSync, readFileSync } from 'node:fs';
import { root } from '../../build/paths.js';
import { cli, example, expect, test } from './support';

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
