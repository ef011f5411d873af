import { example, expect, pdfText, test } from './support';

test('a unit changes an odds ratio in the window and the PDF, and a lasso says what it kept', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  await sepal.open(example('penguins'));
  await sepal.button('See the models').click();
  await page.getByLabel('Target').selectOption('sex');
  await sepal.settled();
  await sepal.tab('Coefficients');
  const mass = page
    .getByRole('table', { name: 'Odds ratios' })
    .getByRole('row', { name: /^body_mass_g per/ });
  const crude = async () => Number(await mass.getByRole('cell').first().innerText());
  await expect(mass).toContainText('per 100');
  const before = await crude();
  await sepal.button('Set the units…').click();
  await sepal.type('body_mass_g, per', '500');
  await expect(mass).toContainText('per 500');
  expect(await crude()).toBeCloseTo(before ** 5, 1);
  await sepal.go('Report');
  await sepal.tab('A journal');
  await page.getByRole('checkbox', { name: 'Gradient ascent' }).uncheck();
  await sepal.exportPdf(file('odds.pdf'));
  await sepal.go('Models');
  expect(pdfText(file('odds.pdf'))).toMatch(/body_mass_g +per 500[^]*Tests of whole features/);

  await sepal.button('More').click();
  await sepal.type('Fewer features', '1');
  await expect(page.getByRole('table', { name: 'Features kept' })).toContainText(
    /body_mass_g\s*kept\s*5 of 5/,
  );
});
