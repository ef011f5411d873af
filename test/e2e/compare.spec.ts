import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRandom } from '../../shared/numerics/random/random';
import { cli, cliJson, example, expect, pdfText, test } from './support';

const ranking = (page) => page.getByRole('table', { name: 'Ranking' });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test('from a file to a comparison in one click, and to a PDF whose first page answers the question', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  await sepal.open(example('penguins'));
  await sepal.button('See the models').click();
  await sepal.button('Add model').click();
  const offered = await page.locator(':popover-open .name').allInnerTexts();
  const kinds = offered.filter((name) => name !== 'Ordinal regression');
  await page.keyboard.press('Escape');
  await sepal.go('Data');
  await sepal.button('Compare models').click();
  await sepal.compared();
  expect((await ranking(page).getByRole('rowheader').allInnerTexts()).sort()).toEqual(kinds.sort());
  await expect(ranking(page).locator('tbody tr').last()).toContainText(/Commonest class\s*Clearly worse/);
  await expect(ranking(page).getByRole('row', { name: /hierarchical/ })).toContainText(
    'Could not use “island” and “sex”',
  );
  const best = await ranking(page)
    .getByRole('row', { name: /Recommended/ })
    .getByRole('rowheader')
    .innerText();
  const verdict = await page.getByRole('region', { name: 'Verdict' }).locator('p').first().innerText();
  expect(verdict).toContain(`“${best}” is recommended`);
  await expect(ranking(page).locator('tbody tr').last()).toBeInViewport({ ratio: 1 });
  await sepal.button('How sure is this?').click();
  await expect(page.getByText(/clearly beats guessing/)).toBeVisible();

  await sepal.tab('Hard rows');
  await expect(page.getByRole('table', { name: 'Models disagree' }).locator('tbody tr')).toHaveCount(10);
  await sepal.tab('Criteria');
  const criteria = page.getByRole('table', { name: /^Models of/ });
  for (const name of kinds.filter((kind) => kind.startsWith('Bayesian')))
    await expect(criteria.filter({ hasText: name })).toHaveCount(1);
  await expect(criteria.filter({ hasText: 'Bayesian mixture' })).not.toContainText('Bayesian logistic');
  await sepal.answerDialogs(file('ranking.csv'));
  await sepal.choose(/^Export$/, 'The ranking as CSV…');
  await expect(page.getByText('Saved “ranking.csv”')).toBeVisible();
  expect(readFileSync(file('ranking.csv'), 'utf8')).toContain(`,${best},Recommended,held-out`);

  const pdf = file('report.pdf');
  await sepal.exportPdf(pdf);
  const pages = pdfText(pdf)
    .split('\f')
    .map((text) => text.replace(/\s+/g, ' '));
  for (const words of [
    'How well can “species”',
    'is recommended among 13 models',
    'What to beware of',
    'Page 1 of',
  ])
    expect(pages[0]).toContain(words);
  expect(pages[1]).toContain(verdict);
  expect(pages[0]).toMatch(/Page 1 of [2-6] /);
  expect(pages.join(' ')).toMatch(
    /The comparison.*The model: .*The data.*Methods.*SHA-256 [0-9a-f]{64}.*Seed 1.*Sepal \d/,
  );
  expect(pages.join(' ')).not.toContain(example('penguins'));
  expect(
    execFileSync('pdftohtml', ['-xml', '-stdout', '-i', pdf], { encoding: 'utf8', maxBuffer: 1e8 }),
  ).toMatch(/<outline>[^]*>Methods</);
});

test('a model that cannot take the task says why in its row, and the rest go on', async ({ sepal, file }) => {
  const rows = times(
    60,
    (row) => `${'abc'[row % 3]},${'uv'[(row >> 1) % 2]},${row % 3 === 0 || row % 7 === 0 ? 'yes' : 'no'}`,
  );
  await sepal.open(file('categories.csv', ['colour,shape,class', ...rows].join('\n')));
  await sepal.button('Compare models').click();
  await sepal.compared();
  await expect(ranking(sepal.page).getByRole('row', { name: /mixture/ })).toContainText(/number/);
  await expect(ranking(sepal.page).getByText('Almost the best')).toBeVisible();
});

test('a skipped model gives its reason, and is fitted at a click', async ({ sepal, file }) => {
  const rows = times(
    90,
    (row) => `${'abc'[row % 3]},${'uv'[(row >> 1) % 2]},${Math.sin(row)},${row % 3 ? 'no' : 'yes'}`,
  );
  await sepal.open(file('mixed.csv', ['colour,shape,size,class', ...rows].join('\n')));
  await sepal.button('See the models').waitFor();
  await sepal.go('Compare');
  const row = ranking(sepal.page).getByRole('row', { name: /hierarchical/ });
  await expect(row).toContainText(/Skipped.*numbers only.*A fit takes about/s);
  await sepal.button('Fit Bayesian hierarchical').click();
  await expect(row).toContainText(/could not use/i, { timeout: 60_000 });
});

test('with a rare class, the ranking leads past "accurate, finds nobody" to a cut-off that finds it', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  const random = createRandom([5]);
  const rows = times(3000, () => {
    const risk = random.normal();
    return `${risk.toFixed(4)},${random.uniform() < 1 / (1 + Math.exp(3.8 - 0.9 * risk)) ? 'left' : 'stayed'}`;
  });
  await sepal.open(file('customers.csv', ['risk,outcome', ...rows].join('\n')));
  await sepal.button('See the models').waitFor();
  await sepal.go('Models');
  await expect(page.getByTitle('Logistic regression', { exact: true })).toContainText(
    /0\.\d+\s+held-out AUC/,
  );
  await sepal.go('Compare');
  await sepal.button('Choose a cut-off').click();
  await sepal.page.getByLabel('When to predict').selectOption('so as to find a share of it');
  await sepal.go('Compare');
  await sepal.tab('Cut-off');
  const recall = page
    .getByRole('table', { name: 'At this cut-off' })
    .getByRole('row', { name: /^Logistic/ })
    .getByRole('cell')
    .nth(4);
  await expect(recall).toHaveText(/^(7[5-9]|8[0-5])\.\d%$/);

  await sepal.go('Predict');
  await sepal.type('risk', '1');
  await expect(page.getByRole('region', { name: 'Prediction' }).getByRole('heading')).toHaveText('left');
  await sepal.exportPdf(file('cutoff.pdf'));
  const firstPage = execFileSync('pdftotext', ['-raw', '-l', '1', file('cutoff.pdf'), '-'], {
    encoding: 'utf8',
  });
  expect(firstPage.replace(/\s+/g, ' ')).toContain('so as to find 80.0% of it');

  await sepal.go('Models');
  await page.getByLabel('Positive class').selectOption('stayed');
  await expect(page.getByRole('textbox', { name: 'Cut-off' })).toHaveValue('0.5');
});

test('a patient who repeats is kept within one fold, and ungrouping prompts for it', async ({
  sepal,
  file,
}) => {
  const rows = times(
    300,
    (row) =>
      `P${Math.floor(row / 10)},${Math.sin(Math.floor(row / 10)) + row / 1e4},${'ab'[Math.floor(row / 10) % 2]}`,
  );
  await sepal.open(file('visits.csv', ['patient_id,x,class', ...rows].join('\n')));
  await sepal.go('Models');
  await expect(sepal.page.getByLabel('Group by')).toHaveValue('patient_id');
  await sepal.page.getByLabel('Group by').selectOption('nothing');
  await sepal.button(/^Group by/).click();
  await expect(sepal.page.getByLabel('Group by')).toHaveValue('patient_id');
});

test('a column that was the group or the target for a moment gets back the tick that it had', async ({
  sepal,
}) => {
  const { page } = sepal;
  const features = page.getByRole('group', { name: 'Features' });
  const ticked = features.locator('label:has(:checked) .clip');
  await sepal.open(example('penguins'));
  await sepal.button('See the models').click();
  await features.getByRole('checkbox', { name: /^sex/ }).uncheck();
  const before = await ticked.allInnerTexts();
  for (const column of ['island', 'sex', 'year']) await page.getByLabel('Group by').selectOption(column);
  await expect(ticked).toHaveText(before.filter((name) => name !== 'year'));
  await page.getByLabel('Validation').selectOption('None');
  await page.getByLabel('Group by').selectOption('nothing');
  await expect(ticked).toHaveText(before);

  for (const column of ['island', 'sex', 'species']) {
    await page.getByLabel('Target').selectOption(column);
    await expect(features.getByTitle(column)).toBeHidden();
  }
  await expect(ticked).toHaveText(before);
});

test('the model that predicts is saved with the project', async ({ sepal, file }) => {
  const { page } = sepal;
  const chosen = page.getByLabel('Predict with').locator(':checked');
  await sepal.button(/^Iris/).click();
  await sepal.button('See the models').click();
  await sepal.addModel('Commonest class');
  await sepal.settled();
  await sepal.go('Predict');
  await page.getByLabel('Predict with').selectOption('Commonest class');
  await sepal.answerDialogs(file('chosen.sepal'));
  await sepal.menu('save');
  await page.getByText('Saved “chosen.sepal”').waitFor();
  await sepal.open(example('penguins'));
  await page.getByText('344 rows · 8 columns').waitFor();
  await sepal.open(file('chosen.sepal'));
  await sepal.settled();
  await sepal.go('Predict');
  await expect(chosen).toHaveText('Commonest class');
  cli('predict', file('chosen.sepal'), example('iris'), '--out', file('new.csv'));
  expect(readFileSync(file('new.csv'), 'utf8').match(/,0\.333/g)).toHaveLength(3 * 150);
});

test('"Tune for me" shows its curve and its choice, and a slider takes over from it', async ({ sepal }) => {
  const { page } = sepal;
  await sepal.button(/^Iris/).click();
  await sepal.go('Models');
  await sepal.button('Tune for me').click();
  await expect(page.getByRole('img', { name: /against Penalty/i })).toBeVisible();
  await expect(page.getByRole('textbox', { name: /Penalty/ })).not.toHaveValue('1');
  await page.getByRole('slider', { name: /Penalty/ }).press('ArrowRight');
  await expect(sepal.button('Tune for me')).toHaveAttribute('aria-pressed', 'false');
});

test('a report on 15 awkward classes has every cell in its text, as typed and inside the page', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  const names = [
    '<b>=1+1</b>',
    '非常に長いクラス名の例',
    'Crème brûlée à l’ancienne',
    ...times(12, (k) => `Department of rather long names number ${k + 1}`),
  ];
  const random = createRandom([2]);
  const rows = times(
    15 * 130,
    (row) => `${(row % 15) + random.normal() / 2},${random.normal()},${names[row % 15]}`,
  );
  const path = file('awkward.csv', ['x,<i>y</i>,class', ...rows].join('\n'));
  const { classes, confusion } = cliJson('fit', path, '--target', 'class', '--model', 'logistic');
  await sepal.open(path);
  await sepal.button('See the models').waitFor();
  await sepal.go('Report');
  await page.getByLabel('Title').fill('<script>"A/B" & 表</script>');
  await page.getByRole('checkbox', { name: /Gradient ascent/ }).uncheck();
  await expect(page.getByRole('region', { name: 'Preview' }).getByRole('heading', { level: 1 })).toHaveText(
    '<script>"A/B" & 表</script>',
  );
  const pdf = file('awkward.pdf');
  await sepal.exportPdf(pdf);

  const text = execFileSync('pdftotext', ['-raw', pdf, '-'], { encoding: 'utf8' }).replace(/\s+/g, ' ');
  expect(text).toContain('<script>"A/B" & 表</script>');
  classes.forEach((name, k) =>
    expect(text.replaceAll(' ', '')).toContain(
      `${k + 1}.${name}${confusion[k].join('')}`.replaceAll(' ', ''),
    ),
  );
  for (const counts of confusion) expect(text).toContain(counts.join(' '));
  const boxes = execFileSync('pdftotext', ['-bbox', pdf, '-'], { encoding: 'utf8', maxBuffer: 1e8 });
  const width = Number(/<page width="([\d.]+)"/.exec(boxes)[1]);
  const spans = [...boxes.matchAll(/xMin="([\d.-]+)".*xMax="([\d.-]+)"/g)];
  expect(spans.filter(([, left, right]) => Number(left) < 45 || Number(right) > width - 45)).toEqual([]);
});
