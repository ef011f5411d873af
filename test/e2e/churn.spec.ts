import { readFileSync } from 'node:fs';
import { createRandom } from '../../shared/numerics/random/random';
import { expect, pdfText, test } from './support';

/** Short tenures, monthly contracts and high charges leave. The region says nothing. */
function customers(rows) {
  const random = createRandom([rows]);
  const pick = (...levels) => levels[Math.floor(levels.length * random.uniform())];
  const lines = Array.from({ length: rows }, (_, row) => {
    const [tenure, charges] = [Math.ceil(72 * random.uniform()), Math.round(20 + 90 * random.uniform())];
    const contract = pick('Monthly', 'Monthly', 'Two year');
    const logOdds = -0.05 * tenure + 0.02 * charges + (contract === 'Monthly' ? 0 : -2.2) - 0.2;
    const churn = random.uniform() < 1 / (1 + Math.exp(-logOdds)) ? 'Yes' : 'No';
    return [`C${row}x`, tenure, contract, charges, pick('east', 'west', 'north'), churn].join();
  });
  return ['customer,tenure,contract,charges,region,churn', ...lines].join('\n');
}

test('from a table of customers to its drivers, a list of 200, what an offer earns, and a short PDF', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  await sepal.open(file('customers.csv', customers(2000)));
  await sepal.button('Compare models').click();
  await expect(page.getByRole('row', { name: /^Blend/ })).toBeVisible();
  await sepal.compared();

  await sepal.go('Explain');
  const drivers = page.getByRole('table', { name: 'Drivers' });
  await expect(drivers.locator('tbody th')).toHaveText(['tenure', 'contract', 'charges']);
  const falls = await drivers
    .getByText(/^The chance of “churn” falls from \d+% to [\d.]+% as “tenure” goes from/)
    .innerText();
  await expect(page.getByText('adds little to the predictions, given the others: “region”.')).toBeVisible();
  await sepal.tab('Effects');
  await expect(page.getByRole('figure')).toHaveCount(4);

  await sepal.tab('Decisions');
  await sepal.button('Say what acting is worth').click();
  await sepal.type('Value of a find', '100');
  await sepal.type('Value of a false alarm', '-40');
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);

  await sepal.go('Predict');
  await sepal.button('The table’s rows').click();
  await page.getByLabel('Top').fill('200');
  await expect(page.getByText('200 of 2,000 rows')).toBeVisible();
  await sepal.answerDialogs(file('top.csv'));
  await sepal.choose(/^Export$/, 'The 200 listed rows with reasons, as CSV…');
  await page.getByText(/^Saved “top.csv”/).waitFor();
  const listed = readFileSync(file('top.csv'), 'utf8').trim().split('\r\n').slice(1);
  expect(listed.filter((line) => /tenure is \d+/.test(line))).toHaveLength(200);

  await sepal.exportPdf(file('churn.pdf'));
  const pages = pdfText(file('churn.pdf')).split('\f').slice(0, -1);
  expect(pages.length).toBeLessThanOrEqual(6);
  const first = pages[0].replace(/\s+/g, ' ');
  for (const words of [
    falls,
    'rest most on “tenure”, “contract” and “charges”',
    'a false alarm -40',
    'What to beware of',
  ])
    expect(first).toContain(words);
  expect(first).toMatch(/Acting on the likeliest \d+% of rows earns about [\d,]+ per/);
  expect(pages.join()).not.toContain('Appendix');

  await sepal.go('Report');
  await sepal.tab('A journal');
  await sepal.exportPdf(file('journal.pdf'));
  expect(pdfText(file('journal.pdf'))).toMatch(
    /Sample size[^]*Features by class[^]*Calibration slope[^]*Scores by contract[^]*TRIPOD\+AI checklist/,
  );
});
