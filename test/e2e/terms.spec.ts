import { readFileSync } from 'node:fs';
import { createRandom } from '../../shared/numerics/random/random';
import { cli, cliJson, expect, pdfText, test } from './support';

/** Risk is highest at both ends of age, and rises with debt for tenants alone. */
function loans(rows) {
  const random = createRandom([rows]);
  const lines = Array.from({ length: rows }, () => {
    const [age, debt, rents] = [20 + 50 * random.uniform(), random.normal(), random.uniform() < 0.5];
    const logOdds = -2 + ((age - 45) / 14) ** 2 + (rents ? 2.5 * debt : 0);
    const status = random.uniform() < 1 / (1 + Math.exp(-logOdds)) ? 'bad' : 'good';
    return [
      Math.round(age),
      debt.toFixed(2),
      rents ? 'rent' : 'own',
      random.normal().toFixed(2),
      status,
    ].join();
  });
  return ['age,debt,home,noise,target', ...lines].join('\n');
}

test('a copy of a model gets a curve and the offered interaction, and keeps them in a report and a project', async ({
  sepal,
  relaunch,
  file,
}) => {
  const { page } = sepal;
  const table = file('loans.csv', loans(1500));
  await sepal.open(table);
  await sepal.button('See the models').click();
  await sepal.settled();
  await sepal.button('Duplicate model').click();
  await sepal.button('Features and terms…').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('checkbox', { name: 'noise' }).uncheck();
  await sepal.tab('Curve');
  await dialog.getByLabel('Feature', { exact: true }).selectOption('debt');
  await dialog.getByLabel('Feature', { exact: true }).selectOption('age');
  await sepal.button('Add the term and close').click();
  await expect(page.getByText(/^Clearly better than “Logistic regression”/)).toBeVisible();
  await sepal.button('Add the interaction').click();
  const own = 'with a curve in “age” and “debt” × “home”, without “noise”';
  await expect(page.getByText(`Logistic regression ${own}.`)).toBeVisible();
  await expect(sepal.button('Add the interaction')).toBeHidden();

  await page.getByTitle('Logistic regression', { exact: true }).click();
  await expect(sepal.button('Add the interaction').or(sepal.button('Add a curve'))).toBeVisible();
  await expect(page.getByText(/^Clearly worse than/)).toBeHidden();

  await sepal.go('Compare');
  await sepal.compared();
  await expect(page.getByRole('table', { name: 'Ranking' }).locator('tbody tr').first()).toContainText(own);
  await sepal.exportPdf(file('loans.pdf'));
  expect(pdfText(file('loans.pdf'))).toMatch(
    /Adjusted odds ratios[^]*debt, per 1 × home[^]*Features by class[^]*“age”\s[^]*training\s+rows:\s+20,\s+37\.6667,\s+5\d\s+and\s+70\./,
  );
  await sepal.go('Report');
  const about = page.getByLabel('About the model');
  await about.selectOption('Gradient ascent');
  await expect(page.getByRole('heading', { name: 'The model: Gradient ascent' })).toBeVisible();
  await sepal.menu('undo');
  await expect(page.getByRole('heading', { name: 'The model: Logistic regression (2)' })).toBeVisible();

  await sepal.answerDialogs(file('loans.sepal'));
  await sepal.menu('save');
  await page.getByText(/^Saved “loans.sepal”/).waitFor();
  await sepal.quit();
  const again = await relaunch();
  await again.open(file('loans.sepal'));
  await again.page.getByRole('heading', { name: 'loans.sepal' }).waitFor();
  await expect(again.page.getByLabel('Model name')).toHaveValue('Logistic regression (2)');
  await again.go('Predict');
  await expect(again.page.getByLabel('Predict with')).toContainText('Logistic regression (2) (recommended)');

  // The command line fits the same model, and neither needs the feature that was left out.
  const terms = ['--features', 'age,debt,home', '--term', 'spline(age, 3)', '--term', 'debt:home'];
  cliJson('fit', table, '--target', 'target', '--model', 'logistic', ...terms, '--save', file('twin.sepal'));
  const rows = file('new.csv', 'home,age,debt\nrent,22,1.5\nown,45,1.5\n');
  const [saved, twin] = ['loans', 'twin'].map((name) => {
    cli('predict', file(`${name}.sepal`), rows, '--out', file(`${name}.out.csv`));
    return readFileSync(file(`${name}.out.csv`), 'utf8');
  });
  expect(saved).toMatch(/rent,22,1.5,bad[^]*own,45,1.5,good/);
  expect(saved).toBe(twin);
});
