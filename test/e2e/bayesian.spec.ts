import { confusionOn, example, expect, pdfText, test } from './support';

/** From long runs of JAGS, and an importance sampler; 0.15 posterior sd is allowed. */
const MEANS = {
  'Bayesian mixture': [
    [10.355, 0.177],
    [14.945, 0.268],
    [17.774, 0.368],
  ],
  'Bayesian hierarchical': [
    [10.143, 0.172],
    [14.293, 0.173],
    [17.134, 0.172],
  ],
};

test('the second worked example runs in the window, and its means are in the PDF', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  await sepal.button(/Three models of Iris/).click();
  await sepal.button('See the hierarchical model').click();
  await expect(page.getByRole('row', { name: 'mu[1]' })).toContainText('10.14');
  await sepal.button('See logistic regression').click();
  await expect(page.getByText('98.7% of the training rows are right')).toBeVisible();
  await sepal.button('Set that threshold').click();
  await expect
    .poll(() => confusionOn(page))
    .toEqual([
      ['50', '0', '0', '0'],
      ['0', '48', '1', '1'],
      ['0', '1', '48', '1'],
    ]);
  await sepal.button('Undo').click();

  const shown = [];
  for (const [model, means] of Object.entries(MEANS)) {
    await sepal.selectModel(model);
    await sepal.settled();
    await sepal.tab('Sampler');
    await expect(page.getByText('The 3 chains agree')).toBeVisible();
    await expect(page.getByRole('figure').getByRole('heading')).toHaveText([
      'Trace',
      'Intervals',
      'Ranks',
      'Density',
      'Autocorrelation',
    ]);
    for (const [index, [mean, sd]] of means.entries()) {
      const text = await page
        .getByRole('row', { name: `mu[${index + 1}]` })
        .getByRole('cell')
        .first()
        .innerText();
      expect(Math.abs(Number(text) - mean)).toBeLessThan(0.15 * sd);
      shown.push(`mu\\[${index + 1}\\] +${text} `);
    }
  }
  await sepal.addAppendix();
  await sepal.exportPdf(file('iris.pdf'));
  const text = pdfText(file('iris.pdf'));
  for (const line of shown) expect(text).toMatch(new RegExp(line));
});

test('a mixture is compared with another by its criteria, and a hierarchical model answers a question', async ({
  sepal,
}) => {
  const { page } = sepal;
  await sepal.button(/Three models of Iris/).click();
  await sepal.button('End the tour').click();
  await sepal.settled();
  await expect(page.getByRole('table', { name: 'Confusion matrix' }).getByText('50–50')).toBeVisible();
  await sepal.tab('Components');
  await expect(
    page.getByRole('table', { name: 'Each row’s memberships' }).getByRole('row').nth(1),
  ).toContainText(/1\s*setosa\s*>?99\.\d%/);
  await sepal.tab('Checks');
  await sepal.button('Try 2 components').click();
  await expect(page.getByRole('table', { name: 'Information criteria' }).getByRole('rowheader')).toHaveText([
    'Bayesian mixture',
    /2 components/,
  ]);

  await sepal.selectModel('Bayesian hierarchical');
  await sepal.tab('Densities');
  await sepal.type('Below', '10.143');
  await expect(
    page.getByRole('table', { name: /lies below/ }).getByRole('row', { name: /setosa/ }),
  ).toContainText(/(49|50)\.\d%/);
});

test('traces grow while chains run, and a short run is mended by sampling longer', async ({ sepal }) => {
  const { page } = sepal;
  await sepal.open(example('penguins'));
  await sepal.button('See the models').click();
  await sepal.addModel('Bayesian logistic');
  await sepal.type('Draws', '40');
  await sepal.button('Sample longer').click();
  await expect(page.getByText('The 4 chains agree')).toBeVisible({ timeout: 90_000 });
  await sepal.type('Draws', '50000');
  await sepal.button('Fit').click();
  await expect(page.getByRole('figure').filter({ hasText: 'Drawn as the fit runs.' })).toContainText(
    'Chain 2',
  );
  await sepal.button('Cancel').click();
  await expect(page.getByText('Cancelled.')).toBeVisible();
});
