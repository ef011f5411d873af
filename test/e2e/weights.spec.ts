import { writeFileSync } from 'node:fs';
import { cliJson, expect, pdfText, test } from './support';

/** Bickel and others (1975), as R's `UCBAdmissions`. */
const COUNTS = [
  512, 313, 89, 19, 353, 207, 17, 8, 120, 205, 202, 391, 138, 279, 131, 244, 53, 138, 94, 299, 22, 351, 24,
  317,
];
const LINES = COUNTS.map((count, row) =>
  [['Admitted', 'Rejected'][row % 2], ['Male', 'Female'][(row >> 1) % 2], 'ABCDEF'[row >> 2], count].join(),
);

test('a table of counts is offered its weights, which reach the report and a saved project', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  const path = file('admissions.csv');
  writeFileSync(path, ['Outcome,Gender,Dept,Freq', ...LINES].join('\n'));
  await sepal.open(path);
  await sepal.button('See the models').click();
  await sepal.settled();
  await sepal.button('Use “Freq” as counts').click();
  await expect(page.getByText('4,526 rows used.')).toBeVisible();
  await sepal.settled();
  await sepal.tab('Coefficients');
  await expect(page.getByRole('row', { name: /Dept: F vs A/ }).first()).toContainText('3.306');

  await sepal.go('Report');
  await sepal.exportPdf(file('report.pdf'));
  expect(pdfText(file('report.pdf'))).toContain('Each row counts as often as “Freq” says.');

  await sepal.go('Models');
  await page.getByLabel('Kind of weights').selectOption({ label: 'Survey weights' });
  await expect(page.getByText(/robust errors allow for the survey weights/).first()).toBeVisible();
  await sepal.addModel('Decision tree');
  await expect(page.getByText('“Decision tree” cannot take survey weights.').first()).toBeVisible();

  const project = file('weighted.sepal');
  const fitted = cliJson(
    'fit',
    path,
    '--target',
    'Outcome',
    '--weights',
    'Freq',
    '--survey',
    '--model',
    'logistic',
    '--save',
    project,
  );
  expect(fitted).toMatchObject({ rowsUsed: 24, rowWeights: { column: 'Freq', as: 'survey' } });
  await sepal.open(project);
  await expect(page.getByText('“Decision tree” cannot take survey weights.')).toHaveCount(0);
  await sepal.go('Models');
  await expect(page.getByLabel('Kind of weights')).toHaveValue(/survey|1/);
  await sepal.tab('Overview');
  await expect(
    page.getByText(`${(100 * fitted.metrics.accuracy).toFixed(1)}% of the held-out rows are right`),
  ).toBeVisible();
});
