import { existsSync, readFileSync } from 'node:fs';
import { layOutPanels } from '../../renderer/charts/pairs/panels';
import { confusionOn, expect, pdfText, test } from './support';

const layer = (page, index) =>
  page
    .getByRole('img', { name: /^Pair plot/ })
    .locator('canvas')
    .nth(index)
    .evaluate((canvas) => canvas.toDataURL());

test('scrubbing moves the surfaces and the confusion matrix, and the animation is saved and printed', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  await sepal.button(/Watch logistic regression learn/).click();
  for (const name of [
    'See the learning curve',
    'Try other step sizes',
    'Test on the last 25 rows',
    'End the tour',
  ])
    await sepal.button(name).click();
  await expect(page.getByText('The 25 test rows hold one class only')).toBeVisible();
  await sepal.settled();
  await sepal.button('Watch it learn').click();
  await expect(page.getByText('Iteration 1,000')).toBeVisible();
  await expect(page.getByText(/averaged over a grid/i).last()).toBeVisible();
  const learned = [await confusionOn(page), await layer(page, 0)];
  expect(learned[0]).toEqual([
    ['0', '0'],
    ['0', '25'],
  ]);

  await page.getByRole('slider', { name: 'Iteration' }).fill('1');
  await expect(page.getByText('Iteration 1', { exact: true })).toBeVisible();
  expect(await confusionOn(page)).toEqual([
    ['0', '0'],
    ['25', '0'],
  ]);
  expect(await layer(page, 0)).not.toBe(learned[1]);
  await sepal.button('Play').click();
  await expect(page.getByText('Iteration 1,000')).toBeVisible();
  expect(await confusionOn(page)).toEqual(learned[0]);

  await sepal.answerDialogs(file('cancelled.gif'));
  await sepal.button('Save the animation').click();
  await sepal.button('Cancel').dispatchEvent('click');
  await expect(sepal.button('Save the animation')).toBeEnabled();
  expect(existsSync(file('cancelled.gif'))).toBe(false);

  await sepal.answerDialogs(file('animation.gif'));
  await sepal.button('Save the animation').click();
  await sepal.go('Data');
  await expect(page.getByText('Saved “animation.gif”')).toBeVisible({ timeout: 90_000 });
  const gif = readFileSync(file('animation.gif')).toString('latin1');
  expect(gif.slice(0, 6)).toBe('GIF89a');
  expect(gif.split('\x21\xf9\x04').length).toBeGreaterThan(50);

  await sepal.addAppendix();
  await sepal.exportPdf(file('strip.pdf'));
  expect(pdfText(file('strip.pdf'))).toMatch(/How it learned[^]*Iteration 1,000: 100%/);
});

test('rows are named, brushed and enlarged in the pair plot', async ({ sepal }) => {
  const { page } = sepal;
  await sepal.button(/^Iris/).click();
  await sepal.go('Explore');
  const box = await page.getByRole('img', { name: /^Pair plot/ }).boundingBox();
  const features = Array(4).fill({ min: 0, max: 1 });
  const panels = layOutPanels({ features }, box.width, box.height, null);
  /** A place in a panel, from 0 at each feature's minimum to 1 at its maximum. */
  const at = (column, row, across, up) => {
    const { toX, toY } = panels[row * features.length + column];
    return [box.x + toX(across), box.y + toY(up)];
  };

  // The short petals, on the third panel of the diagonal.
  await page.mouse.move(...at(2, 2, -0.01, 0.5));
  await page.mouse.down();
  await page.mouse.move(...at(2, 2, 0.25, 0.4), { steps: 3 });
  await page.mouse.up();
  await expect(page.getByText('50 rows brushed')).toBeVisible();
  await sepal.button('Clear').click();

  await page.mouse.move(...at(2, 3, 0.07, 0.04));
  await expect(page.getByRole('tooltip')).toContainText(/Row \d+: setosa/);
  await page.mouse.click(...at(2, 3, 0.5, 0.5));
  await expect(sepal.button('Show all panels')).toBeVisible();
});

test('a canvas follows the density of the screen', async ({ sepal }) => {
  await sepal.button(/^Iris/).click();
  await sepal.go('Explore');
  const canvas = sepal.page
    .getByRole('img', { name: /^Pair plot/ })
    .locator('canvas')
    .first();
  await canvas.waitFor();
  const devtools = await sepal.page.context().newCDPSession(sepal.page);
  await devtools.send('Emulation.setDeviceMetricsOverride', {
    width: 0,
    height: 0,
    deviceScaleFactor: 2,
    mobile: false,
  });
  await expect.poll(() => canvas.evaluate(({ width, clientWidth }) => width / clientWidth)).toBe(2);
});

test('distributions and correlations are drawn, and a chart is copied, saved and read as numbers', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  await sepal.button(/^Iris/).click();
  await sepal.go('Explore');
  await sepal.tab('Distributions');
  await page.getByLabel('Feature', { exact: true }).selectOption('The sum of the number features');
  await expect(page.getByRole('img', { name: /sum/i })).toHaveCount(2);
  await sepal.choose(/^Options of Class/, 'Copy as a picture');
  await expect
    .poll(() => sepal.app.evaluate(({ clipboard }) => clipboard.readImage().getSize().width))
    .toBeGreaterThan(1000);

  await sepal.tab('Correlations');
  await sepal.answerDialogs(file('heat'));
  await sepal.choose('Options of Correlations', 'Save as a picture…');
  await expect(page.getByText('Saved “heat.png”')).toBeVisible();
  expect(readFileSync(file('heat.png')).subarray(1, 4).toString()).toBe('PNG');
  await sepal.choose('Options of Correlations', 'Show the numbers');
  await expect(page.getByRole('row', { name: 'petal_length 0.87 -0.43 1.00 0.96' })).toBeVisible();
});
