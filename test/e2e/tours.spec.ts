import { confusionOn, example, expect, test } from './support';

const tourOf = ({ page }) => page.getByRole('complementary', { name: 'Tour' });
const step = (sepal, name) => tourOf(sepal).getByRole('button', { name }).click();

test('the first tour opens without a warning, and passes through the split of 75 and 25 rows', async ({
  sepal,
}) => {
  const { page } = sepal;
  await sepal.button(/Watch logistic regression learn/).click();
  await expect(page.getByText('Iteration 1,000')).toBeVisible();
  await expect(sepal.button('Play')).toBeInViewport();
  await expect(page.locator('.callout.caution')).toHaveCount(0);

  await step(sepal, 'See the learning curve');
  await sepal.settled();
  await expect(page.getByText('100% held-out accuracy')).toBeVisible();
  await expect(page.locator('.callout.caution')).toHaveText([/The features separate/]);
  await expect(page.getByRole('main')).not.toContainText('undefined');
  await step(sepal, 'Try other step sizes');
  await expect(page.getByRole('figure').first().getByRole('listitem')).toHaveCount(3);
  await step(sepal, 'Test on the last 25 rows');
  await expect
    .poll(() => confusionOn(page))
    .toEqual([
      ['0', '0'],
      ['0', '25'],
    ]);
  await step(sepal, 'Test on every row');
  await expect
    .poll(() => confusionOn(page))
    .toEqual([
      ['50', '0'],
      ['0', '50'],
    ]);
  await step(sepal, 'Finish');
  await expect(tourOf(sepal)).toBeHidden();
  await expect(page.getByRole('navigation').getByRole('button', { name: 'Models' })).toBeFocused();
});

test('a tour stays through other screens and a deleted model, and ends with its table', async ({ sepal }) => {
  await sepal.button(/Watch logistic regression learn/).click();
  await step(sepal, 'See the learning curve');
  await sepal.button('Delete model').click();
  await sepal.go('Data');
  await step(sepal, 'Try other step sizes');
  await expect(tourOf(sepal)).toContainText('3 of 5');
  await sepal.open(example('wine'));
  await expect(tourOf(sepal)).toBeHidden();
});

test('the third tour ends in drivers, a list and a value', async ({ sepal }) => {
  const { page } = sepal;
  await sepal.button(/Find the customers who will leave/).click();
  await expect(page.getByText('7,043 rows').first()).toBeVisible();
  await step(sepal, 'See which model is best');
  await sepal.compared();
  await expect(page.getByRole('row', { name: /^Additive curves/ }).first()).toContainText('Recommended');
  await step(sepal, 'See what drives it');
  const drivers = page.getByRole('table', { name: 'Drivers' }).locator('tbody th');
  await expect(drivers).toContainText([/^tenure/, /^monthly_charges/, /^contract/]);
  await step(sepal, 'List the customers');
  await expect(page.getByText(/^Reasons for row/)).toBeVisible();
  await step(sepal, 'Put a value on it');
  await expect(page.getByText(/Acting on the likeliest \d+% of rows earns about/).first()).toBeVisible();
});
