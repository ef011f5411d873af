import { expect, test } from './support';

const QUESTION = 'How satisfied were you with the ';
const TOPICS = ['price', 'delivery', 'staff'];
const csv = (head, count, row) => [head, ...Array.from({ length: count }, (_, at) => row(at))].join('\n');
const survey = csv([...TOPICS.map((topic) => QUESTION + topic), 'class'], 120, (at) => [
  at % 2,
  Math.sin(at).toFixed(3),
  Math.cos(3 * at).toFixed(3),
  Math.sin(at) + Math.sin(7 * at) > 0 ? 'Extraordinarily dissatisfied' : 'Content',
]);

test('a low window keeps names apart, and its controls in sight', async ({ sepal, file }) => {
  const { page } = sepal;
  await sepal.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(911, 480));
  await expect.poll(() => page.evaluate(() => innerHeight)).toBeLessThanOrEqual(480);
  await sepal.open(file('survey.csv', survey));
  await expect(sepal.button('Add a step')).toBeInViewport();
  await page.getByText('How it was read').click();
  expect((await page.getByLabel('Separator').boundingBox()).width).toBeGreaterThan(150);
  await sepal.go('Models');
  const shortened = page.locator('main .fitted [aria-hidden]');
  const endings = TOPICS.map((topic) => new RegExp(`^How.*….*${topic}$`));
  await expect(shortened.filter({ hasText: 'How' })).toHaveText(endings);
  const group = page.getByLabel('Group by');
  await group.selectOption(`${QUESTION}staff`);
  await expect(group.locator(':checked')).toHaveAttribute('label', /^How.*….*staff$/);
  await group.selectOption('nothing');
  await expect(group.locator('option[label]')).toHaveCount(0);
  await sepal.button('Add model').click();
  await expect(page.locator(':popover-open')).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Escape');

  await sepal.go('Predict');
  await expect(page.getByRole('combobox', { name: `${QUESTION}price` })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Prediction' })).toBeInViewport({ ratio: 1 });
  await sepal.go('Report');
  await page.getByRole('heading', { name: 'Summary' }).waitFor();
  const preview = page.getByRole('region', { name: 'Preview' });
  expect(await preview.evaluate((region) => region.scrollWidth - region.clientWidth)).toBe(0);

  await sepal.go('Explore');
  await page.getByRole('img', { name: /^Pair plot/ }).waitFor();
  await sepal.whileEngineWaits(async () => {
    await page.getByLabel('Model behind').selectOption('Gradient ascent');
    await expect(page.getByRole('progressbar', { name: 'Drawing the probabilities' })).toBeInViewport();
  });
  await expect(sepal.button('Play')).toBeInViewport({ ratio: 1 });
});

test('the keyboard keeps its place, and a refusal goes once it is met', async ({ sepal, file }) => {
  const { page } = sepal;
  const rows = csv('x,same,class', 60, (at) => [Math.sin(at).toFixed(3), 7, at % 3 ? 'yes' : 'no']);
  await sepal.open(file('small.csv', rows));
  await sepal.button('See the models').click();
  const focused = page.locator(':focus');
  await sepal.type('Model name', 'Model 2024');
  await sepal.button('Duplicate model').press('Enter');
  await expect(focused).toHaveAttribute('title', 'Model 2024 (2)');
  await sepal.button('Delete model').press('Enter');
  await expect(focused).toHaveAttribute('title', 'Gradient ascent');

  await sepal.button('Add model').press('ArrowDown');
  const items = page.locator(':popover-open button');
  await expect(items.first()).toBeFocused();
  await page.keyboard.press('ArrowUp');
  await expect(items.last()).toBeFocused();
  await page.keyboard.press('Escape');
  await sepal.settled();
  await sepal.button(/^Options of Log/).press('ArrowDown');
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor();
  await page.keyboard.press('Escape');
  await expect(sepal.button(/^Options of Log/)).toBeFocused();
  await sepal.button(/^Leave/).press('Enter');
  await expect(sepal.button(/^Leave/)).toBeHidden();
  await expect(focused).toHaveCount(1);

  const notice = page.locator('.notice');
  await page.getByRole('checkbox', { name: /^yes/ }).uncheck();
  await sepal.menu('export-pdf');
  await expect(notice).toContainText('Choose at least two classes');
  await page.getByRole('checkbox', { name: /^yes/ }).check();
  await expect(notice).toBeHidden();
  await sepal.go('Report');
  for (const box of await page.getByRole('group', { name: 'Models' }).getByRole('checkbox').all())
    await box.uncheck();
  await sepal.menu('export-pdf');
  await expect(notice).toContainText('Tick one on the Report screen');

  // The menu hears these, and not the keys that Playwright sends to the page.
  const contents = await (await sepal.app.browserWindow(page)).evaluateHandle((window) => window.webContents);
  const control = (key) =>
    contents.evaluate(
      (own, keyCode) => own.sendInputEvent({ type: 'keyDown', keyCode, modifiers: ['control'] }),
      key,
    );
  const last = page.getByRole('checkbox', { name: 'Gradient ascent' });
  await sepal.menu('undo');
  await expect(last).toBeChecked();
  await control('y');
  await expect(last).not.toBeChecked();
  await control('=');
  await expect.poll(() => contents.evaluate((own) => own.getZoomLevel())).toBe(0.5);

  const opened = sepal.app.waitForEvent('window');
  await sepal.menu('manual');
  const manual = await sepal.app.browserWindow(await opened);
  await sepal.app.evaluate(
    ({ Menu }, window) => Menu.getApplicationMenu().getMenuItemById('undo').click({}, window),
    manual,
  );
  await sepal.menu('models');
  await sepal.button('Add model').waitFor();
  await expect(sepal.button('Redo')).toBeDisabled();
});

test('a confusion matrix of many classes is a picture, whose commonest confusions list their rows', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  const rows = csv('x,class', 400, (at) => [((at % 40) + Math.sin(at)).toFixed(2), `kind ${at % 40}`]);
  await sepal.open(file('kinds.csv', rows));
  await sepal.button('See the models').click();
  await expect(page.getByRole('img', { name: 'Confusion matrix of 40 classes' })).toBeVisible();
  const first = page.getByRole('table', { name: 'The commonest confusions' }).locator('tbody tr').first();
  const [truth, predicted] = await first.locator('th').allInnerTexts();
  await first.getByRole('button').click();
  await expect(page.getByRole('dialog')).toContainText(new RegExp(`“${truth}”.*“${predicted}”`));
});
