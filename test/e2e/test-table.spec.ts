import { readFileSync, rmSync } from 'node:fs';
import { cli, cliJson, expect, pdfText, test } from './support';

/** Loans whose log-odds of being late are known, and are `shift` higher. */
function loans(rows, seed, { shift = 0, unit = 1, words = ['no', 'yes'] } = {}) {
  let state = seed;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const lines = Array.from({ length: rows }, () => {
    const [amount, years, shop] = [100 + 400 * uniform(), 20 * uniform(), Math.floor(3 * uniform())];
    const late = uniform() < 1 / (1 + Math.exp(3 - amount / 100 + years / 8 - shift));
    return [(unit * amount).toFixed(2), years.toFixed(2), ['north', 'south', 'west'][shop], words[+late]];
  });
  return ['amount,years,shop,late', ...lines].join('\n');
}

test('a later file is scored, kept as the test table and recalibrated on, and outlives a kill and a project', async ({
  sepal,
  relaunch,
  file,
}) => {
  const { page } = sepal;
  await sepal.open(file('loans.csv', loans(900, 12345)));
  await page.getByLabel('Target', { exact: true }).selectOption('late');
  await sepal.go('Models');
  await sepal.settled();
  await sepal.go('Predict');
  await sepal.answerDialogs(file('cents.csv', loans(60, 777, { unit: 100 })));
  await sepal.button('Predict a file…').click();
  await expect(page.getByText(/“amount” seems to be in another unit/)).toBeVisible();
  await expect(sepal.button('Export despite the unit')).toBeVisible();
  await sepal.tab('Drift');
  await expect(page.getByText(/“amount” has moved since training, and the model rests on it/)).toBeVisible();
  await sepal.answerDialogs(file('june.csv', loans(700, 98765, { shift: 1, words: ['FALSE', 'TRUE'] })));
  await sepal.button('Predict a file…').click();
  await expect(
    page.getByText(/ranking held on 700 rows of june.csv, but its probabilities are too low/),
  ).toBeVisible();
  rmSync(file('june.csv'));
  await sepal.button('See the scores').click();
  await sepal.button('Keep as the test table').click();
  await expect(page.getByText('This is the test table.')).toBeVisible();
  await sepal.tab('Segments');
  await expect(page.getByRole('table', { name: 'Scores by amount' })).toBeVisible();
  await sepal.tab('Decisions');
  await expect(page.getByText('More: deciles, scores and the decision curve')).toBeVisible();
  await sepal.go('Report');
  await sepal.exportPdf(file('report.pdf'));
  const pages = pdfText(file('report.pdf')).split('\f').slice(0, -1);
  expect(pages[0]).toContain('ranking held on 700 rows of june.csv');
  expect(pages.length).toBeLessThanOrEqual(6);
  await sepal.go('Predict');
  await sepal.tab('Scores');
  await sepal.button('Recalibrate as a new model').click();
  await expect(
    page.getByText(/was recalibrated on rows of june.csv, so that file cannot test it/),
  ).toBeVisible();
  await page.waitForTimeout(1500);
  await sepal.kill();

  const again = await relaunch();
  await again.go('Compare');
  await again.tab('Test table');
  const scores = again.page.getByRole('table', { name: 'Scores on june.csv' });
  await expect(scores.getByRole('row', { name: /recalibrated/ })).toContainText('Has seen these rows');
  await expect(scores).toContainText('Probabilities are off');
  await again.answerDialogs(file('loans.sepal'));
  await again.menu('save');
  await expect(again.page.getByText('Saved “loans.sepal”')).toBeVisible();
  const july = file('july.csv', loans(700, 4242, { shift: 1 }));
  const tested = cliJson('test', file('loans.sepal'), july, '--by', 'shop');
  expect(tested).toMatchObject({
    rowsUsed: 700,
    held: 'held',
    name: expect.stringContaining('recalibrated'),
  });
  expect([tested.drift.length, tested.segments.length]).toEqual([3, 3]);
  expect(cli('predict', file('loans.sepal'), file('cents.csv'), '--out', file('out.csv')).stdout).toContain(
    'another unit',
  );

  const flags = ['--target', 'late', '--model', 'logistic', '--test', july, '--save', file('fit.sepal')];
  const fitted = cliJson('fit', file('loans.csv'), ...flags);
  expect(fitted.test.metrics).toEqual(cliJson('test', file('fit.sepal'), july).metrics);
  expect(readFileSync(file('fit.sepal'), 'latin1')).toContain(readFileSync(july, 'latin1'));
});
