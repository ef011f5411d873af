import { existsSync, readFileSync, rmSync } from 'node:fs';
import { loans, toCsv } from '../loans';
import { cli, cliJson, confusionOn, expect, test } from './support';

const JUNE = toCsv(loans(0, 600));
/** It repeats a hundred of June's rows, and has another name for a column and a new level. */
const JULY = toCsv(loans(500, 1000).map((row, at) => (at >= 480 ? { ...row, home: 'boat' } : row))).replace(
  'debt',
  'debt_total',
);

test('a model is tested on new rows, its table is replaced, and the project outlives both files', async ({
  sepal,
  relaunch,
  file,
}) => {
  const { page } = sepal;
  await sepal.open(file('june.csv', JUNE));
  await sepal.button('See the models').click();
  await sepal.settled();
  await sepal.button('Duplicate model').click();
  await sepal.settled();
  const june = await confusionOn(page);

  await sepal.go('Predict');
  await sepal.answerDialogs(file('part.csv', toCsv(loans(600, 900))));
  await sepal.button('Predict a file…').click();
  await sepal.tab('Scores');
  await expect(page.getByText(/ on 300 rows of part.csv/).first()).toBeVisible();
  await sepal.button('Keep as the test table').click();
  await expect(page.getByText('This is the test table.')).toBeVisible();

  await sepal.answerDialogs(file('july.csv', JULY));
  await sepal.menu('replace-table');
  const dialog = page.getByRole('dialog');
  const apply = dialog.getByRole('button', { name: 'Replace the table' });
  await expect(dialog).toContainText('“home” has the new level “boat”.');
  await expect(apply).toBeDisabled();
  await dialog.getByLabel(/“debt” seems to be called “debt_total”/).selectOption({ index: 1 });
  await expect(dialog).toContainText('the rows of “part.csv”, so it can no longer be the test table');
  await apply.click();
  const former = page.getByRole('region', { name: 'The old model on the new rows' });
  await expect(former).toContainText(/the same 400 rows.*learned from 100 rows/);
  for (const name of ['june.csv', 'part.csv', 'july.csv']) rmSync(file(name));

  await sepal.go('Models');
  await sepal.settled();
  const july = await confusionOn(page);
  expect(july).not.toEqual(june);
  for (const [button, name, confusion] of [
    ['Undo', 'june.csv', june],
    ['Redo', 'july.csv', july],
  ]) {
    await sepal.button(button).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
    await sepal.settled();
    expect(await confusionOn(page)).toEqual(confusion);
    await sepal.go('Compare');
    await sepal.compared();
    await expect(page.getByRole('radio', { name: 'Test table' })).toHaveCount(Number(button === 'Undo'));
    await sepal.go('Models');
  }

  await sepal.answerDialogs(file('loans.sepal'));
  await sepal.menu('save');
  await expect(page.getByText('Saved “loans.sepal”')).toBeVisible();
  await sepal.quit();
  const again = await relaunch();
  await again.open(file('loans.sepal'));
  await again.settled();
  expect(await confusionOn(again.page)).toEqual(july);
  await expect(again.page.getByText('500 rows · 5 columns')).toBeVisible();
});

test('a table with the same columns is offered the work, which survives a kill', async ({
  sepal,
  relaunch,
  file,
}) => {
  const { page } = sepal;
  const title = page.getByRole('heading', { level: 1 });
  await sepal.open(file('may.csv', toCsv(loans(2000, 2100))));
  await expect(title).toHaveText('may.csv');
  for (const [name, rows, button] of [
    ['june.csv', 200, 'Start afresh'],
    ['july.csv', 300, 'Replace the table'],
  ]) {
    await sepal.go('Models');
    await sepal.addModel('Decision tree');
    await sepal.open(file(name, toCsv(loans(0, rows))));
    await sepal.button(button).click();
    await expect(title).toHaveText(name);
  }
  expect(await sepal.prompts()).toBe(1);
  await page.waitForTimeout(1500);
  await sepal.kill();
  rmSync(file('july.csv'));
  const again = await relaunch();
  await again.selectModel('Decision tree');
  await again.settled();
  await expect(again.page.getByText('300 rows · 5 columns')).toBeVisible();
});

test('rerun asks and saves nothing, or saves what compare would give on the new file', ({ file }) => {
  const options = (debt) => [
    '--target',
    'default',
    '--models',
    'logistic,lda',
    '--derive',
    `ratio=${debt} / income`,
    '--join',
    file('homes.csv', 'home,risk\nown,1\nrent,3\nfree,2\n'),
    '--on',
    'home',
  ];
  const [project, july] = [file('loans.sepal'), file('july.csv', JULY)];
  cliJson(
    'compare',
    file('june.csv', JUNE),
    ...options('debt'),
    '--test',
    file('test.csv', toCsv(loans(2000, 2200))),
    '--save',
    project,
  );
  const direct = cliJson(
    'compare',
    july,
    ...options('debt_total'),
    '--test',
    file('test.csv', toCsv(loans(2000, 2200)).replace('debt', 'debt_total')),
  );
  for (const name of ['june.csv', 'homes.csv', 'test.csv']) rmSync(file(name));

  const saved = readFileSync(project);
  const asked = cli('rerun', project, july, '--save', project);
  expect([asked.status, readFileSync(project).equals(saved)]).toEqual([1, true]);
  expect(asked.stdout).toContain('--rename debt=debt_total');
  expect(asked.stderr).toMatch(/^sepal: [^\n]*nothing was saved[^\n]*\n$/);
  const { changes } = JSON.parse(cli('rerun', project, july, '--save', file('b.sepal'), '--json').stdout);
  expect(changes.filter(({ needsAnswer }) => needsAnswer).map(({ code }) => code)).toEqual([
    'column-renamed',
  ]);
  expect(existsSync(file('b.sepal'))).toBe(false);
  expect(cli('rerun', project, july, '--save', july).stderr).toContain('ends in .sepal');

  const scores = ({ models }) =>
    models.map(({ model, metrics, features, test }) => [model, metrics, features, test.metrics]);
  const rerun = () => cliJson('rerun', project, july, '--rename', 'debt=debt_total', '--save', project);
  const first = rerun();
  expect(scores(first)).toEqual(scores(direct));
  expect(first.changes.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['column-renamed', 'new-level']),
  );
  expect([first.former.sharedRows, first.former.scores.rows]).toEqual([100, 400]);
  expect(scores(rerun())).toEqual(scores(direct));
  expect(cli('predict', project, july, '--out', file('out.csv')).status).toBe(0);
});
