import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import writeXlsxFile from 'write-excel-file/node';
import { confusionOn, example, expect, pdfText, test } from './support';

const linesOf = (name) => readFileSync(example(name), 'utf8').trim().split('\n');
const sheetOf = (name) =>
  linesOf(name).map((line) =>
    line.split(',').map((cell) => (Number.isNaN(Number(cell)) ? cell : Number(cell))),
  );

test('a misread file is corrected in the window, and the correction is undone', async ({ sepal, file }) => {
  const { page } = sepal;
  const rows = Array.from(
    { length: 30 },
    (_, row) => `${row === 3 ? -999 : (row * 7) % 23};${1 + (row % 3)};${row % 2}`,
  );
  await sepal.open(file('years.csv', ['2023;2024;2025', ...rows].join('\n')));
  await page.getByText('How it was read').click();
  await sepal.type('Header row', '0');
  await expect(page.getByText('31 rows · 3 columns')).toBeVisible();
  await sepal.type('Header row', '1');
  await expect(page.getByText('30 rows · 3 columns')).toBeVisible();
  await sepal.type('Missing markers', '-999');
  await expect(page.getByRole('columnheader', { name: /^2023/ })).toContainText('1 missing');
  await page.getByLabel('Kind of 2024').selectOption('category');
  await expect(page.getByRole('columnheader', { name: /^2024/ })).toContainText('3 levels');
  await sepal.button('Undo').click();
  await expect(page.getByLabel('Kind of 2024')).toHaveValue('number');
  await page.getByLabel('Separator').selectOption('bar');
  await expect(page.getByText(/rows · 1 column$/)).toBeVisible();
});

test('a file that is ambiguous or refused can be read on the second try', async ({ sepal, file }) => {
  const { page } = sepal;
  await sepal.open(file('ambiguous.tsv', 'x\ty\n1,234\ta\n2,500\tb\n3,125\ta\n'));
  await sepal.button('The comma is the decimal mark').click();
  await expect(page.getByRole('cell', { name: '1.234' })).toBeVisible();

  await sepal.open(file('infinite.csv', 'x,y\n1,a\nInf,b\n3,a\n4,b\n'));
  await sepal.button('Choose how to read it…').click();
  await page.getByRole('dialog').getByLabel('Missing markers').fill('Inf');
  await sepal.button('Read it again').click();
  await expect(page.getByRole('columnheader', { name: /^x/ })).toContainText('1 missing');
});

test('a way of reading that is refused does not stay in its control', async ({ sepal, file }) => {
  const { page } = sepal;
  const rows = Array.from({ length: 30 }, (_, row) => `${row % 7},${row === 20 ? 'a;b;c' : 'ab'[row % 2]}`);
  await sepal.open(file('ragged.csv', ['x,y', ...rows].join('\n')));
  await page.getByText('How it was read').click();
  await page.getByLabel('Separator').selectOption('semicolon');
  await sepal.button('Dismiss').click();
  await expect(page.getByLabel('Separator').locator(':checked')).toHaveText('comma (found)');
  await sepal.type('Header row', '500');
  await sepal.button('Dismiss').click();
  await expect(page.getByLabel('Header row')).toHaveValue('1');
});

test('rows to predict that are refused can be read another way', async ({ sepal, file }) => {
  const { page } = sepal;
  await sepal.button(/^Iris/).click();
  await sepal.go('Predict');
  await sepal.answerDialogs(
    file('new.csv', [...linesOf('iris').slice(0, 9), '5,Inf,1,0.2,setosa'].join('\n')),
  );
  await sepal.button('Predict a file…').click();
  await sepal.button('Choose how to read it…').click();
  await page.getByLabel('Missing markers').fill('Inf');
  await sepal.button('Read it again').click();
  await expect(page.getByText('9 rows of new.csv')).toBeVisible();
});

test('rare levels are found by a search, and merged', async ({ sepal, file }) => {
  const { page } = sepal;
  const towns = [...Array.from({ length: 600 }, (_, row) => `Town ${row % 60}`), 'Ely', 'Wells'];
  const rows = towns.map((town, row) => `${town},${'ab'[row % 7 < 3 ? 0 : 1]}`);
  await sepal.open(file('towns.csv', ['town,class', ...rows].join('\n')));
  await sepal.choose('Add a step', 'Merge classes or levels');
  await expect(page.getByText('The 50 commonest of 62 levels.')).toBeVisible();
  for (const town of ['Ely', 'Wells']) {
    await page.getByLabel('Find a level').fill(town.toLowerCase());
    await page.getByRole('checkbox', { name: town }).check();
  }
  await sepal.button('Apply').click();
  await expect(page.getByRole('list', { name: 'Steps' })).toContainText('merge “Ely” and “Wells”');
  await expect(page.getByRole('columnheader', { name: /^town/ })).toContainText('61 levels');
});

test("a workbook's second sheet opens", async ({ sepal, file }) => {
  const { page } = sepal;
  await writeXlsxFile([
    { sheet: 'Flowers', data: sheetOf('iris') },
    { sheet: 'Birds', data: sheetOf('penguins') },
  ]).toFile(file('two.xlsx'));
  await sepal.open(file('two.xlsx'));
  await expect(page.getByText('150 rows · 5 columns')).toBeVisible();
  await page.getByLabel('Sheet').selectOption('Birds');
  await expect(page.getByText('344 rows · 8 columns')).toBeVisible();
  await sepal.go('Models');
  await sepal.settled();
  expect(await confusionOn(page)).toHaveLength(3);
});

test('rows pasted from a spreadsheet open', async ({ sepal }) => {
  const text = linesOf('iris').join('\r\n').replaceAll(',', '\t');
  await sepal.app.evaluate(({ clipboard }, rows) => clipboard.writeText(rows), text);
  await sepal.button('Paste rows').click();
  await expect(sepal.page.getByText('150 rows · 5 columns')).toBeVisible();
});

test('a table is prepared step by step, and the report lists the steps', async ({ sepal, file }) => {
  const { page } = sepal;
  const dialog = page.getByRole('dialog');
  async function step(name, column, fill) {
    await sepal.choose('Add a step', name);
    await dialog.getByLabel('Column').selectOption(column);
    await fill?.();
    await sepal.button('Apply').click();
    await expect(dialog).toBeHidden();
  }
  await sepal.open(example('penguins'));
  await step('Filter rows', 'year', async () => {
    await dialog.getByLabel('Condition').selectOption('≥');
    await dialog.getByLabel('Value').fill('2008');
  });
  await expect(page.getByText('234 of 344 rows · 8 columns')).toBeVisible();
  await expect(page.getByRole('rowheader').first()).toHaveText('51');
  await step('Merge classes or levels', 'species', async () => {
    await dialog.getByRole('checkbox', { name: /^Gentoo/ }).check();
    await dialog.getByLabel(/all the others/).check();
  });
  await step('Take a logarithm', 'body_mass_g');
  await step('Cut a number into classes', 'bill_depth_mm', () => dialog.getByLabel('Cut at').fill('16,5'));
  await expect(page.getByLabel('Kind of bill_depth_mm')).toHaveValue('category');
  await sepal.button('Remove step 4').click();
  await expect(page.getByLabel('Kind of bill_depth_mm')).toHaveValue('number');
  const steps = await page.getByRole('list', { name: 'Steps' }).getByRole('listitem').allInnerTexts();

  await sepal.exportPdf(file('prepared.pdf'));
  const text = pdfText(file('prepared.pdf')).replace(/\s+/g, ' ');
  for (const words of [
    ...steps.map((line) => line.split('\n')[0].trim()),
    'Read 344 rows. The filter on “year” removed 110 rows. The other 234 are used.',
    '90 “Gentoo”',
    '144 “the rest”',
    'log(body_mass_g)',
  ])
    expect(text).toContain(words);
});

test('a column that gives the class away is named, and left out in one click', async ({ sepal, file }) => {
  const [header, ...rows] = linesOf('iris');
  await sepal.open(
    file(
      'leak.csv',
      [`code,${header}`, ...rows.map((row) => `${row.split(',')[4].slice(0, 2)},${row}`)].join('\n'),
    ),
  );
  await sepal.button(/^Leave out “code”/).click();
  await expect(sepal.page.getByText('from 4 features')).toBeVisible();
});

test('a large file shows its first rows while it loads, and Cancel leaves what was open', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  const rows = Array.from(
    { length: 1_500_000 },
    (_, row) => `customer ${row},"${row % 977},5 €",${'ab'[row % 2]}`,
  );
  const path = file('large.csv', ['name,amount,class', ...rows].join('\n'));
  await sepal.button(/^Iris/).click();
  await expect(page.getByText('150 rows · 5 columns')).toBeVisible();
  await sepal.open(path);
  await page.getByRole('table', { name: 'First rows' }).getByText('customer 3', { exact: true }).waitFor();
  await sepal.button('Cancel').dispatchEvent('click');
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect(page.getByRole('cell', { name: 'setosa' }).first()).toBeVisible();
});

test('SPSS, Parquet and older Excel files open, and a format that is not read is named', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  const fixture = (name) => fileURLToPath(new URL(`../fixtures/formats/${name}`, import.meta.url));
  await sepal.open(fixture('survey.sav'));
  await expect(page.getByRole('cell', { name: 'Élevé' })).toBeVisible();
  await sepal.open(fixture('penguins.parquet'));
  await expect(page.getByText('344 rows · 8 columns')).toBeVisible();
  await sepal.open(fixture('cells.xls'));
  await expect(page.getByText('3 rows · 7 columns')).toBeVisible();
  await sepal.open(file('rows.json', '[{"x": 1}]'));
  await expect(page.getByText(/is a JSON file/)).toBeVisible();
});

test('a warning that is answered leaves every screen and the report, and can be had back', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  const rows = Array.from({ length: 90 }, (_, row) => `${Math.sin(row)},${1 + (row % 5)},${row % 2}`);
  await sepal.open(file('regions.csv', ['x,region,target', ...rows].join('\n')));
  const warning = page.getByText('“region” looks like 5 codes').filter({ visible: true });
  await sepal.button('That is fine').click();
  await expect(warning).toHaveCount(0);
  await sepal.go('Report');
  await expect(page.getByText('How well can')).toBeVisible();
  await expect(warning).toHaveCount(0);
  await sepal.answerDialogs(file('regions.sepal'));
  await sepal.menu('save');
  await expect(page.getByText('Saved “regions.sepal”')).toBeVisible();
  await sepal.open(file('regions.sepal'));
  await expect(sepal.button('Undo')).toBeDisabled();
  await sepal.go('Data');
  await page.getByText('1 warning answered').click();
  await sepal.button('Warn again').click();
  await expect(sepal.button('That is fine')).toBeVisible();
});

test('the report leaves out a warning about a column that is not used', async ({ sepal, file }) => {
  const { page } = sepal;
  const rows = Array.from({ length: 90 }, (_, row) =>
    row === 5 ? 'oops,oops,1' : `${row},${Math.sin(row)},${row % 2}`,
  );
  await sepal.open(file('slips.csv', ['id,x,target', ...rows].join('\n')));
  await expect(page.getByText('In column “id”')).toBeVisible();
  await expect(page.getByLabel('Missing markers')).toBeVisible();
  await sepal.go('Models');
  await sepal.settled();
  await sepal.go('Report');
  await expect(page.getByText('In column “x”').first()).toBeVisible();
  await expect(page.getByText('In column “id”')).toHaveCount(0);
});
