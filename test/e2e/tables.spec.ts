import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from './support';

test('rows are searched, a table is copied, and ordered classes get their model', async ({ sepal }, info) => {
  const { page, app } = sepal;
  const { cells } = JSON.parse(readFileSync('test/fixtures/reference/ordinal.json', 'utf8'));
  const lines = cells.y.map((y, row) => [cells.age[row], cells.income[row] / 3, cells.town[row], y].join());
  const path = info.outputPath('pain.csv');
  writeFileSync(path, ['age,income,=town,class', ...lines].join('\n'));
  await sepal.open(path);

  await page.getByRole('searchbox', { name: 'Search the rows' }).fill('SEVERE');
  await expect(page.getByText(`${cells.y.filter((y) => y === 'severe').length} of 300 rows`)).toBeVisible();
  await page.getByTitle('Sort by age').click();
  const youngest = Math.min(...cells.age.filter((_, row) => cells.y[row] === 'severe'));
  const rows = page.getByRole('region', { name: 'Rows' });
  await expect(rows.getByRole('cell').first()).toHaveText(String(youngest));
  await expect(rows).not.toContainText(/\.\d{8}/, { useInnerText: true });

  await sepal.go('Models');
  await sepal.addModel('Ordinal regression');
  await sepal.button('Order them none, mild, moderate and severe').click();
  await expect(page.getByRole('checkbox', { name: 'The classes have an order' })).toBeChecked();
  await sepal.settled();
  await sepal.tab('Coefficients');
  await expect(page.getByRole('table', { name: 'Coefficients' })).toContainText('moderate | severe');
  await expect(page.getByText(/log-odds of a higher class/)).toBeVisible();
  await sepal.button('Move mild up').click();
  await expect(page.getByRole('table', { name: 'Coefficients' })).toContainText('mild | none');

  await sepal.go('Explore');
  await sepal.tab('By class');
  await expect(page.getByRole('rowheader', { name: 'income, median [quartiles]' })).toBeVisible();
  await sepal.tab('Means');
  await sepal.button('Copy the table').click();
  await expect(sepal.button('Copied')).toBeVisible();
  const text = await app.evaluate(({ clipboard }) => clipboard.readText());
  const html = await app.evaluate(({ clipboard }) => clipboard.readHTML());
  expect(html).toMatch(/<td style="mso-number-format[^>]*>&#8203;=town: a</);
  expect(text).toContain('Feature\tAll\tmild\tnone\tmoderate\tsevere\nRows\t300\t');
  expect(text).toContain('\nincome, mean (SD)\t');
  expect(text).toContain("\n'=town: a\t");
});
