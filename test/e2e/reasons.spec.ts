import { existsSync, readFileSync } from 'node:fs';
import { cli, expect, test } from './support';

/** Short tenures on monthly contracts leave, and the last five rows have no outcome yet. */
const CUSTOMERS = [
  'customer,tenure,contract,paperless,churn',
  ...Array.from({ length: 405 }, (_, row) => {
    const [tenure, monthly] = [1 + ((row * 37) % 72), row % 3 > 0];
    const leaves = tenure < (monthly ? 30 : 5) + ((row * 11) % 31) - 15;
    return `C${row + 1}x,${tenure},${monthly ? 'Monthly' : 'Yearly'},${row % 2},${row >= 400 ? '' : leaves ? 'Yes' : 'No'}`;
  }),
].join('\n');

function records(path) {
  const [head, ...rows] = readFileSync(path, 'utf8')
    .trim()
    .split('\r\n')
    .map((line) => line.split(','));
  return rows.map((cells) => Object.fromEntries(head.map((name, at) => [name, cells[at]])));
}

function expectLikeliestFirst(rows, count) {
  const chances = rows.map((row) => Number(row['p(Yes)']));
  expect(chances).toHaveLength(count);
  expect(Object.keys(rows[0]).slice(0, 4)).toEqual(['rank', 'customer', 'p(Yes)', 'reason_1']);
  expect(rows.map(({ rank }) => Number(rank))).toEqual(rows.map((_, at) => at + 1));
  expect(chances).toEqual(chances.toSorted((a, b) => b - a));
  for (const row of rows) expect(row.reason_1).toBe(`tenure is ${row.tenure}`);
}

test('the likeliest rows of the table are listed and exported with their reasons', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  await sepal.open(file('customers.csv', CUSTOMERS));
  await sepal.button('See the models').click();
  await sepal.settled();
  await sepal.go('Predict');
  await page.getByRole('combobox', { name: 'paperless' }).selectOption('1');
  await page.getByLabel('tenure', { exact: true }).fill('1');
  await expect(page.locator('figcaption')).toContainText(/to this row’s >?9\d/);

  await sepal.button('The table’s rows').click();
  await expect(page.getByText('400 held-out rows of customers.csv')).toBeVisible();
  await page.getByLabel('Top').fill('20');
  await expect(page.getByText('20 of 400 rows')).toBeVisible();
  await sepal.answerDialogs(file('top.csv'));
  await sepal.choose(/^Export$/, 'The 20 listed rows with reasons, as CSV…');
  await expect.poll(() => existsSync(file('top.csv'))).toBe(true);
  const top = records(file('top.csv'));
  expectLikeliestFirst(top, 20);
  const third = page.getByRole('row').nth(3);
  await expect(third).toContainText(top[2].reason_1);
  await third.click();
  const chance = `${(100 * top[2]['p(Yes)']).toFixed(1)}%`;
  await expect(page.getByRole('figure')).toContainText(
    new RegExp(`Reasons for row ${top[2].row}[^]*row’s ${chance}`),
  );
  await page.getByLabel('Search the rows').fill(top[5].customer);
  await expect(page.getByText('1 of 400 rows')).toBeVisible();

  await page.getByLabel('Search the rows').fill('');
  await page.getByLabel('Top').fill('');
  await page.getByLabel('Predicted class').selectOption({ index: 1 });
  await expect(page.getByRole('row').nth(1).getByRole('cell').nth(2)).toHaveText('No');
  await page.getByRole('button', { name: 'customer', exact: true }).click();
  await expect(page.getByRole('row').nth(1)).toContainText(/C\dx/);

  await sepal.button('Blank rows').click();
  await expect(page.getByRole('row', { name: /^403 C403x/ })).toContainText('tenure is 43');

  await sepal.go('Explain');
  await sepal.tab('Decisions');
  await sepal.button('Set a budget of rows').click();
  await sepal.type('Rows to act on', '2');
  await sepal.type('Rows to choose from', '5');
  await expect(page.getByText(/^The likeliest 2 of 5 rows should find about/)).toBeVisible();
  await sepal.go('Predict');
  await expect(page.getByLabel('Top')).toHaveValue('2');
  await expect(page.getByText(/the top 2 hold about .* at random/)).toBeVisible();
});

test('the command line keeps the top rows, with reasons and contributions', ({ file }) => {
  const [table, project, out] = [file('customers.csv', CUSTOMERS), file('a.sepal'), file('out.csv')];
  expect(cli('fit', table, '--target', 'churn', '--model', 'logistic', '--save', project).status).toBe(0);
  expect(
    cli('predict', project, table, '--top', '7', '--reasons', '2', '--contributions', '--out', out).stderr,
  ).toBe('');
  const rows = records(out);
  expectLikeliestFirst(rows, 7);
  for (const row of rows) {
    const parts = ['base', 'c(tenure)', 'c(contract)', 'c(paperless)'].map((name) => Number(row[name]));
    expect(parts.reduce((a, b) => a + b)).toBeCloseTo(Math.log(row['p(Yes)'] / row['p(No)']), 9);
    expect(row.reason_2).toBe('contract is Monthly');
  }
});
