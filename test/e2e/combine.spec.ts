import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cli, cliJson, expect, pdfText, test } from './support';

const lines = (head, from, to, line) =>
  [head, ...Array.from({ length: to - from }, (_, at) => line(from + at))].join('\n');
const loan = (row) => `S${row % 20},${(row * 37) % 101},${(row % 20) + ((row * 7) % 11) > 14 ? 'yes' : 'no'}`;

function writeTables(file) {
  writeFileSync(file('loans.csv'), lines('shop,amount,late', 0, 120, loan));
  writeFileSync(file('june.csv'), lines('Shop,Amount,Late', 120, 200, loan));
  writeFileSync(
    file('shops.csv'),
    lines('SHOP,size,amount', 1, 25, (shop) => `s${shop},${shop * 1.5},${(shop * 5) % 7}`),
  );
  writeFileSync(file('new.csv'), 'shop,amount\nS22,5\nS99,5\n');
}

test('appended and joined files outlive their originals, through undo, a kill and a project', async ({
  sepal,
  relaunch,
  file,
}) => {
  const { page } = sepal;
  writeTables(file);
  await sepal.open(file('loans.csv'));
  for (const [step, name, preview] of [
    ['Join columns from a file', 'shops.csv', '114 of 120 rows matched.'],
    ['Append rows from a file', 'june.csv', 'Adds 80 rows.'],
  ]) {
    await sepal.choose('Add a step', step);
    await sepal.answerDialogs(file(name));
    await sepal.button('Choose a file…').click();
    await page.getByText('How the file is read').click();
    await page.getByRole('dialog').getByLabel('Missing markers').fill('none');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('region', { name: 'Preview' })).toContainText(preview);
    await sepal.button('Apply').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }
  for (const name of ['loans.csv', 'june.csv', 'shops.csv']) rmSync(file(name));
  const steps = page.getByRole('list', { name: 'Steps' });
  await sepal.button(/^Undo/).click();
  await expect(steps).toContainText('114 of 120');
  await sepal.button(/^Redo/).click();
  await expect(steps).toContainText('190 of 200');
  await page.getByLabel('Target', { exact: true }).selectOption('late');
  await sepal.go('Models');
  await sepal.settled();
  await sepal.answerDialogs(file('held.csv'));
  await sepal.choose('Export this model’s tables', 'Held-out predictions as CSV…');
  await expect(page.getByText('Saved “held.csv”')).toBeVisible();
  expect(readFileSync(file('held.csv'), 'utf8').trim().split('\n').at(-1)).toContain(`${loan(199)},200,`);
  await sepal.answerDialogs(file('first.sepal'));
  await sepal.menu('save');
  await expect(page.getByText('Saved “first.sepal”')).toBeVisible();
  await sepal.quit();

  const opened = await relaunch();
  await opened.open(file('first.sepal'));
  await opened.go('Models');
  await opened.settled();
  await opened.page.waitForTimeout(1500);
  await opened.kill();
  rmSync(file('first.sepal'));

  const again = await relaunch();
  await again.go('Models');
  await again.settled();
  await again.go('Predict');
  await again.page.getByLabel('shop', { exact: true }).fill('S99');
  await expect(again.page.getByText(/The key has no match in the joined file, so “size”/)).toBeVisible();
  await again.answerDialogs(file('new.csv'));
  await again.button('Predict a file…').click();
  await expect(again.page.getByText(/1 row has a key with no match/)).toBeVisible();
  await again.answerDialogs(file('first.sepal'));
  await again.menu('save-as');
  await expect(again.page.getByText('Saved “first.sepal”')).toBeVisible();
  await again.go('Report');
  await again.exportPdf(file('report.pdf'));
  expect(pdfText(file('report.pdf'))).toMatch(/File 2\s+june.csv[^]*[0-9a-f]{40}[^]*File 3\s+shops.csv/);
});

test('--append and --join make a project that predicts alike from a key and from joined columns', ({
  file,
}) => {
  writeTables(file);
  const flags = [
    '--append',
    file('june.csv'),
    '--join',
    file('shops.csv'),
    '--on',
    'shop',
    '--features',
    'amount,size',
  ];
  const { warnings } = cliJson(
    'fit',
    file('loans.csv'),
    '--target',
    'late',
    '--model',
    'logistic',
    ...flags,
    '--save',
    file('a.sepal'),
  );
  expect(warnings.map(({ message }) => message).join()).toContain('190 of 200 rows matched.');
  rmSync(file('shops.csv'));
  writeFileSync(file('joined.csv'), 'size,amount\n33,5\n,5\n');
  const [byKey, byColumns] = ['new.csv', 'joined.csv'].map((name) => {
    expect(cli('predict', file('a.sepal'), file(name), '--out', file('out.csv')).status).toBe(0);
    return readFileSync(file('out.csv'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split(',').slice(2));
  });
  expect(byKey).toHaveLength(3);
  expect(byKey[1]).not.toEqual(byKey[2]);
  expect(byKey).toEqual(byColumns);
});
