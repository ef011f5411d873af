import { execFileSync } from 'node:child_process';
import { confusionOn, example, expect, pdfPixels, pdfText, test } from './support';

test('from penguins.csv to a PDF with the same counts', async ({ sepal, file }) => {
  const { page } = sepal;
  await sepal.open(example('penguins'));
  await expect(page.getByRole('columnheader', { name: /^sex/ })).toContainText('11 missing');
  await sepal.button('See the models').click();
  await page.getByRole('checkbox', { name: /Gentoo/ }).uncheck();
  await expect(page.getByLabel('Positive class')).toHaveValue('Chinstrap');
  await sepal.selectModel('Gradient ascent');
  await sepal.settled();
  const before = await confusionOn(page);

  await page.getByRole('slider', { name: 'Step size' }).press('Home');
  await expect.poll(() => confusionOn(page)).not.toEqual(before);
  await expect(page.getByText(/still climbing/)).toBeVisible();
  await sepal.settled();
  const counts = await confusionOn(page);

  await sepal.type('Iterations', '3,000,000');
  await expect(page.getByText('This result is out of date.')).toBeVisible();
  await expect(sepal.button('Options of Confusion matrix')).toBeHidden();
  await sepal.button('Fit').click();
  await expect(page.getByText('Drawn as the fit runs.')).toBeVisible();
  await sepal.button('Cancel').click();
  await expect(page.getByText('Cancelled.')).toBeVisible();
  await sepal.button('Undo').click();
  await sepal.settled();
  expect(await confusionOn(page)).toEqual(counts);

  const pdf = file('report.pdf');
  await sepal.addAppendix();
  await sepal.exportPdf(pdf);
  const text = pdfText(pdf);
  const section = text.slice(text.indexOf('Logistic regression learned step by step'));
  expect(section).toMatch(new RegExp(`Adelie +${counts[0].join(' +')}\\n`));
  expect(section).toMatch(new RegExp(`Chinstrap +${counts[1].join(' +')}\\n`));
  for (const words of ['Step size: 0.0001', 'still climbing', 'Weight paths', 'False-positive rate'])
    expect(section).toContain(words);
  expect(text).not.toMatch(/NaN|file:|sepal:\/\//);
  // Of all that is on these pages, only one weight's path and its key are this green; and no chart is a bitmap.
  expect(pdfPixels(pdf, [0x00, 0x9e, 0x73])).toBeGreaterThan(100);
  expect(execFileSync('pdfimages', ['-list', pdf], { encoding: 'utf8' }).trim().split('\n')).toHaveLength(2);
});

test('where the target is in doubt, Sepal asks, and fits nothing until it is chosen', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  const rows = Array.from(
    { length: 60 },
    (_, row) => `${row % 3 ? 'no' : 'yes'},${Math.sin(row)},${'fm'[row % 2]}`,
  );
  await sepal.open(file('people.csv', ['smoker,size,sex', ...rows].join('\n')));
  await expect(page.getByLabel('Target')).toHaveValue('');
  for (const screen of ['Explore', 'Models', 'Compare', 'Predict', 'Report']) {
    await sepal.go(screen);
    await sepal.button('Choose the target').click();
  }
  await page.getByLabel('Target').selectOption({ label: 'smoker (no, yes)' });
  await expect(page.getByText('from 2 features')).toBeVisible();
  await sepal.button('See the models').click();
  await sepal.settled();
  await expect(page.getByLabel('Positive class')).toHaveValue('yes');
});

test('the first worked example reaches 100%, and says why that proves little', async ({ sepal }) => {
  const { page } = sepal;
  await sepal.openAscent();
  await page.getByLabel('Validation', { exact: true }).selectOption('ordered');
  await expect(page.getByText('100% held-out accuracy')).toBeVisible();
  await expect(page.getByText('The 25 test rows hold one class only')).toBeVisible();
  await sepal.button('Overlay others').click();
  await expect(page.getByRole('figure').first().getByRole('listitem')).toHaveText([
    'Step size 0.1',
    '0.01',
    '1',
  ]);
  await sepal.button('Use cross-validation').click();
  await expect
    .poll(() => confusionOn(page))
    .toEqual([
      ['50', '0'],
      ['0', '50'],
    ]);
});

test('a step that is too large and separable classes each have a button that fixes them', async ({
  sepal,
}) => {
  const { page } = sepal;
  await sepal.openAscent();
  await sepal.type('Step size', '50');
  await expect(page.getByText(/step size is too large/)).toBeVisible();
  await sepal.button(/^Use 0\.\d+$/).click();
  await expect(page.getByText(/step size is too large/)).toBeHidden();
  await sepal.button(/Add a penalty/).click();
  await expect(page.getByText(/The features separate/)).toBeHidden();
});

test('the cut-off, the threshold and a click on a cell', async ({ sepal }) => {
  const { page } = sepal;
  await sepal.button(/^Breast cancer/).click();
  await sepal.go('Models');
  await sepal.settled();
  const [, [missed]] = await confusionOn(page);
  await page.getByTitle(/of malignant, predicted benign/).click();
  await expect(page.getByRole('dialog').locator('tbody tr')).toHaveCount(Number(missed));
  await page.keyboard.press('Escape');

  await sepal.type('Cut-off', '0');
  await expect
    .poll(() => confusionOn(page))
    .toEqual([
      ['0', '357'],
      ['0', '212'],
    ]);
  await sepal.page.getByLabel('When to predict').selectOption('only when sure');
  await sepal.type('Threshold', '1');
  await sepal.tab('%');
  await expect
    .poll(() => confusionOn(page))
    .toEqual([
      ['0%', '0%', '100%'],
      ['0%', '0%', '100%'],
    ]);
  await expect(page.getByRole('columnheader', { name: 'Undecided' })).toBeVisible();
});

test('swapping the positive class turns labels, signs, odds ratios and the PDF together', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  await sepal.open(example('penguins'));
  await sepal.button('See the models').click();
  await page.getByLabel('Target').selectOption('sex');
  await expect(page.getByLabel('Positive class')).toHaveValue('female');
  await sepal.tab('Coefficients');
  const numbers = async (positive) => {
    await expect(page.getByText(`log-odds of “${positive}”`)).toBeVisible();
    await expect(page.getByText(`The odds of “${positive}”`).first()).toBeVisible();
    const cells = (table, name) =>
      page.getByRole('table', { name: table }).getByRole('row', { name }).getByRole('cell').allInnerTexts();
    return [
      (await cells('Coefficients', /species: Gentoo vs Adelie/))[0],
      (await cells('Odds ratios', /Gentoo/))[2],
    ];
  };
  const [estimate, odds] = await numbers('female');
  await page.getByLabel('Positive class').selectOption('male');
  const [swapped, swappedOdds] = await numbers('male');
  expect(Number(swapped)).toBe(-Number(estimate));
  const [one, other] = [odds, swappedOdds].map((text) => Number(text.replaceAll(',', '')));
  expect(one * other).toBeCloseTo(1, 1);
  await sepal.go('Report');
  await sepal.tab('A journal');
  await page.getByRole('checkbox', { name: 'Gradient ascent' }).uncheck();

  await sepal.exportPdf(file('swapped.pdf'));
  expect(pdfText(file('swapped.pdf'))).toMatch(
    new RegExp(`log-odds of “male” against “female”[^]*Gentoo vs Adelie +${swapped} `),
  );
});

test('hundreds of coefficients are read a class at a time', async ({ sepal }) => {
  const { page } = sepal;
  await sepal.button(/^Digits/).click();
  await sepal.button('See the models').click();
  await sepal.settled();
  await sepal.tab('Coefficients');
  const row = page.getByRole('table', { name: 'Coefficients' }).getByRole('row', { name: /^pixel_3_3/ });
  const ofZero = await row.textContent();
  await page.getByLabel('Of class').selectOption('7');
  await expect(row).not.toHaveText(ofZero);
});

test('a measurement that is chosen as the target is cut into classes', async ({ sepal }) => {
  const { page } = sepal;
  await sepal.open(example('penguins'));
  await sepal.button('See the models').click();
  await page.getByLabel('Target').selectOption('flipper_length_mm');
  await expect(page.getByText(/more things? to check/)).toBeVisible();
  await expect(sepal.button(/^Leave out/)).toBeHidden();
  await page.getByLabel('Target').selectOption('bill_length_mm');
  await sepal.button('Cut it into classes…').click();
  await expect(page.getByLabel('Cut at')).toBeFocused();
  await sepal.type('Cut at', '');
  await expect(page.getByText('Type the value to cut at.')).toBeVisible();
  await sepal.type('Cut at', '45');
  await expect(page.getByRole('group', { name: 'Classes' })).toHaveText(
    /below 45\s*\(176\)\s*from 45 up\s*\(166\)/,
  );
  await expect(page.getByLabel('Target')).toHaveValue('bill_length_mm');
  await sepal.settled();
  expect(await confusionOn(page)).toHaveLength(2);
});

test('models are added, renamed, duplicated and deleted, and each step is undone', async ({ sepal }) => {
  const names = sepal.page.getByRole('group', { name: 'Models' }).locator('strong');
  await sepal.openAscent();
  await sepal.addModel('Logistic regression');
  await sepal.type('Model name', '<b>Mine</b>');
  await sepal.button('Duplicate model').click();
  await expect(names).toHaveText(['Gradient ascent', '<b>Mine</b>', '<b>Mine</b> (2)']);
  await sepal.selectModel('Gradient ascent');
  await sepal.button('Delete model').click();
  await expect(names).toHaveText(['<b>Mine</b>', '<b>Mine</b> (2)']);
  await sepal.menu('undo');
  await expect(names).toHaveCount(3);
  await sepal.menu('redo');
  await expect(names).toHaveCount(2);
});

test('a dropped file opens, and its rows sort and scroll to the last', async ({ sepal, file }) => {
  const { page } = sepal;
  const path = file(
    'long.tsv',
    `x\ty\n${Array.from({ length: 300_000 }, (_, row) => `${row / 4}\t${'ab'[row % 2]}`).join('\n')}`,
  );
  const devtools = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devtools.send('Input.dispatchDragEvent', {
      type,
      x: 400,
      y: 300,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    });
  }
  // The first rows show before the whole table is read, and End would stop at the last of those.
  await expect(page.getByRole('banner')).toContainText('300,000 rows');
  await page.getByRole('region', { name: 'Rows' }).press('End');
  await expect(page.getByRole('row', { name: '300,000 74999.75 b' })).toBeInViewport();
  await page.getByTitle('Sort by x').dblclick();
  await expect(page.getByRole('row', { name: '1 0 a', exact: true })).toBeInViewport();
});
