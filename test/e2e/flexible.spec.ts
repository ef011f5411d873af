import { cli, cliJson, example, expect, pdfText, test } from './support';

test('a tree, curves, boosting and a blend show their parts, in the window and the report', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  const add = async (label) => {
    await sepal.go('Models');
    await sepal.addModel(label);
    await sepal.settled();
  };

  await sepal.open(example('penguins'));
  await sepal.button('See the models').click();

  await add('Decision tree');
  await sepal.tab('Tree');
  await sepal.type('Leaves', '2');
  await expect(page.getByRole('table', { name: 'Rules' }).locator('tbody tr')).toHaveCount(2);
  await expect(page.getByRole('list', { name: 'Decision tree' })).toContainText('flipper_length_mm > 206.5');

  await add('Additive curves');
  await sepal.tab('Effects');
  await expect(page.getByRole('img', { name: 'Score against bill_length_mm' })).toBeVisible();

  await add('Kernel logistic');
  await add('Boosted trees');
  await sepal.tab('Overview');
  await sepal.button('Overlay others').click();
  await expect(sepal.button('Remove 0.012 from the chart')).toBeVisible();
  await expect(page.getByText('Step size 0.12').first()).toBeVisible();

  await add('Blend');
  await expect(page.getByRole('table', { name: 'Models in the blend' })).toContainText('%');

  await sepal.selectModel('Boosted trees');
  await sepal.button('Watch it learn').click();
  await expect(sepal.button('Play')).toBeVisible({ timeout: 60_000 });
  for (const label of ['Decision tree', 'Additive curves', 'Kernel logistic', 'Blend']) {
    await page.getByLabel('Model behind the rows').selectOption({ label });
    await page.getByRole('heading', { name: `Pair plot, over the probabilities of ${label}` }).waitFor();
  }

  await sepal.addAppendix();
  await sepal.tab('A journal');
  await sepal.exportPdf(file('report.pdf'));
  const text = pdfText(file('report.pdf'));
  for (const part of [
    'All training rows',
    'Each row meets one rule',
    'What each number adds',
    'Models in the blend',
  ])
    expect(text).toContain(part);
});

test('the command line gives rules, curves and weights', () => {
  const fit = (model) => ['fit', example('iris'), '--target', 'species', '--model', model];
  expect(cli(...fit('tree'), '--set', 'leaves=2').stdout).toMatch(/setosa +97\.4% +50 +\S+ ≤ 2\.45/);
  expect(cliJson(...fit('additive')).curves).toHaveLength(4);
  const { weights } = cliJson(...fit('blend'));
  expect(weights.reduce((total, { weight }) => total + weight, 0)).toBeCloseTo(1, 9);
});
