import { createRandom } from '../../shared/numerics/random/random';
import { cliJson, confusionOn, expect, test } from './support';

/** Risk tells who leaves, except in the west. */
function customers() {
  const random = createRandom([8]);
  const rows = Array.from({ length: 2000 }, (_, row) => {
    const [risk, region] = [random.normal(), ['east', 'north', 'south', 'west'][row % 4]];
    const leaves = random.uniform() < 1 / (1 + Math.exp(1 - (region === 'west' ? 0 : 2 * risk)));
    return `${risk.toFixed(3)},${region},${leaves ? 'yes' : 'no'}`;
  });
  return ['risk,region,churn', ...rows].join('\n');
}

test('an offer’s earnings follow its values, and a segment served worse is pointed out', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  const table = file('customers.csv', customers());
  await sepal.open(table);
  await sepal.button('See the models').click();
  await sepal.go('Explain');
  await sepal.tab('Segments');
  await expect(page.getByText(/Where “region” is “west”.*clearly worse/)).toBeVisible();

  await sepal.tab('Decisions');
  await sepal.button('Say what acting is worth').click();
  await sepal.type('Value of a find', 'lots');
  await expect(page.getByRole('alert')).toContainText('must be a number');
  await sepal.type('Value of a find', '1,000');
  await expect(page.getByText('Nothing changes until')).toBeVisible();
  await expect(page.getByText('Acting on the likeliest tenth')).toBeVisible();
  await sepal.type('Value of a false alarm', '0');
  await expect(page.getByText('so act on everyone')).toBeVisible();
  await sepal.type('Value of a false alarm', '-400');

  const project = file('offer.sepal');
  const flags = ['--target', 'churn', '--model', 'logistic', '--values', '1,000:-400:0:0', '--save', project];
  const { confusion } = cliJson('fit', table, ...flags);
  const earned = 1000 * confusion[1][1] - 400 * confusion[0][1];
  await expect(page.getByRole('row', { name: /^The model’s choice/ })).toContainText(
    earned.toLocaleString('en-US'),
  );
  await sepal.go('Models');
  await expect
    .poll(() => confusionOn(page))
    .toEqual(confusion.map((row) => row.map((count) => count.toLocaleString('en-US'))));

  const { decisions, segments } = cliJson('explain', project, '--by', 'region');
  expect(2000 * decisions.earnings.model.value).toBeCloseTo(earned, 4);
  expect(segments.filter(({ servedWorse }) => servedWorse).map(({ level }) => level)).toEqual(['west']);
  expect(segments[0].metrics.calibration.slope).toBeGreaterThan(1);
});
