import { expect, test } from './support';

const kindOf = (sepal, column) => sepal.page.getByLabel(`Kind of ${column}`);
const feature = (sepal, column) => sepal.page.getByRole('checkbox', { name: column });
const steps = (sepal) => sepal.page.getByRole('button', { name: /^Remove step/ });

test('every edit that is made during a re-read is kept', async ({ sepal }) => {
  await sepal.button(/^Iris/).click();
  await expect(kindOf(sepal, 'sepal_length')).toBeVisible();
  await sepal.whileEngineWaits(async () => {
    await kindOf(sepal, 'sepal_length').selectOption('text');
    await kindOf(sepal, 'sepal_width').selectOption('category');
    await sepal.go('Models');
    await feature(sepal, 'petal_width').uncheck();
    await expect(sepal.button('Undo')).toBeDisabled();
  });
  await expect(sepal.button('Undo')).toBeEnabled();
  await sepal.settled();
  await expect(feature(sepal, 'petal_width')).not.toBeChecked();
  await expect(feature(sepal, 'petal_length')).toBeChecked();
  await sepal.go('Data');
  await expect(kindOf(sepal, 'sepal_length')).toHaveValue('text');
  await expect(kindOf(sepal, 'sepal_width')).toHaveValue('category');
});

test('Apply pressed twice adds one step, and an edit during its undoing is kept', async ({ sepal }) => {
  await sepal.button(/^Iris/).click();
  await sepal.choose('Add a step', 'Take a logarithm');
  await sepal.whileEngineWaits(() => sepal.button('Apply').dblclick());
  await expect(sepal.button('Undo')).toBeEnabled();
  await expect(steps(sepal)).toHaveCount(1);

  await sepal.whileEngineWaits(async () => {
    await sepal.button('Undo').click();
    await sepal.go('Models');
    await sepal.type('Model name', 'Meanwhile');
  });
  await sepal.settled();
  await expect(sepal.page.getByLabel('Model name')).toHaveValue('Meanwhile');
  await sepal.go('Data');
  await expect(steps(sepal)).toHaveCount(0);
});

test('Undo in a box undoes its typing, and never the work unseen', async ({ sepal }) => {
  const { page } = sepal;
  await sepal.button(/^Iris/).click();
  await sepal.choose('Add a step', 'Take a logarithm');
  await sepal.button('Apply').click();
  await expect(steps(sepal)).toHaveCount(1);

  await sepal.choose('Add a step', 'Filter rows');
  await sepal.menu('undo');
  const value = page.getByLabel('Value', { exact: true });
  await value.pressSequentially('12');
  await sepal.menu('undo');
  await expect(value).toHaveValue('');
  await sepal.button('Close').click();

  await sepal.go('Predict');
  const cell = page.getByRole('textbox', { name: 'petal_width' });
  const typical = await cell.inputValue();
  await cell.pressSequentially('9');
  await sepal.menu('undo');
  await sepal.menu('undo');
  await expect(cell).toHaveValue(typical);
  await expect(sepal.button('Redo')).toBeDisabled();

  await sepal.go('Models');
  await sepal.type('Model name', 'Entered');
  await sepal.menu('undo');
  await expect(page.getByLabel('Model name')).toHaveValue('Logistic regression');
  await expect(sepal.button('Redo')).toBeEnabled();
  await sepal.go('Data');
  await expect(steps(sepal)).toHaveCount(1);
});

test('typing a report’s title redraws no chart', async ({ sepal }) => {
  await sepal.openAscent();
  await sepal.settled();
  await sepal.go('Report');
  const preview = sepal.page.locator('[aria-label=Preview][aria-busy=false]');
  await sepal.page.getByLabel('Title').fill('Typed');
  await expect(preview).toContainText('Typed');
  const chart = await preview.locator('figure svg').last().elementHandle();
  await sepal.page.evaluate(() => {
    const { postMessage } = MessagePort.prototype;
    window.asked = [];
    MessagePort.prototype.postMessage = function (message) {
      window.asked.push(message.m);
      postMessage.call(this, message);
    };
  });
  await sepal.page.getByLabel('Title').press('End');
  await sepal.page.getByLabel('Title').pressSequentially(' on');
  await expect(preview).toContainText('Typed on');
  expect(await sepal.page.evaluate(() => window.asked)).toEqual(['sync', 'sync', 'sync']);
  expect(await chart.evaluate((node) => node.isConnected)).toBe(true);
});
