import axe from 'axe-core';
import { example, expect, test } from './support';

async function violations(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ resultTypes: ['violations'], preload: false }),
  );
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`);
}

/** What sticks out of either side of the window, where nothing scrolls to it. */
function stickingOut(page) {
  return page.evaluate(() => {
    const scrolls = (element) =>
      element &&
      ((/auto|scroll/.test(getComputedStyle(element).overflowX) && element.matches('[role=region]')) ||
        scrolls(element.parentElement));
    return [...document.querySelectorAll('button, input, select, canvas, table, h1, h2, h3, p')]
      .filter((element) => element.checkVisibility() && !scrolls(element.parentElement))
      .filter((element) => {
        const { left, right } = element.getBoundingClientRect();
        return left < -1 || right > innerWidth + 1;
      })
      .map((element) => element.outerHTML.slice(0, 120));
  });
}

/** What hides part of its own text, with or without an ellipsis. */
function cutShort(page) {
  return page.locator('body *:not(.unseen)').evaluateAll((elements) =>
    elements
      .filter((element) => element.innerText && element.scrollWidth > element.clientWidth)
      .filter((element) => /hidden|clip/.test(getComputedStyle(element).overflowX))
      .map((element) => element.innerText.slice(0, 120)),
  );
}

/** Visits every screen and tab of a two-class task with a model of each kind. */
async function tour(sepal, look) {
  const { page } = sepal;
  const visit = async (place, move) => {
    await move?.();
    await expect(page.locator('[aria-busy=true], progress')).toHaveCount(0, { timeout: 90_000 });
    await page.waitForTimeout(400);
    await look(place);
  };
  const tabs = async (...names) => {
    for (const name of names) await visit(name, () => sepal.tab(name));
  };
  await visit('Start', () => sepal.menu('start-screen'));
  await visit('Data', () => sepal.go('Data'));
  await visit('A step', () => sepal.choose('Add a step', 'Filter rows'));
  await page.keyboard.press('Escape');
  await sepal.go('Explore');
  await tabs('Distributions', 'Correlations', 'By class', 'Pairs');
  await visit('SurfaceAnimation', () =>
    page
      .getByLabel('Model behind')
      .selectOption('Gradient ascent')
      .then(() => sepal.button('Play').waitFor()),
  );
  await sepal.go('Models');
  await sepal.selectModel('Gradient ascent');
  await tabs('Curves', 'Coefficients', 'Overview');
  await visit('Terms', () => sepal.button('Features and terms…').click());
  await page.keyboard.press('Escape');
  await sepal.selectModel('Bayesian mixture');
  await tabs('Components', 'Sampler', 'Checks', 'Overview');
  await sepal.selectModel('Bayesian hierarchical');
  await tabs('Densities');
  await sepal.go('Compare');
  await tabs('Curves', 'Cut-off', 'Hard rows', 'Criteria', 'Confusion');
  await sepal.go('Explain');
  await tabs('Effects', 'Segments', 'Decisions', 'Drivers');
  await visit('Predict', () => sepal.go('Predict'));
  await sepal.answerDialogs(example('iris'));
  await visit('Predicted file', () =>
    sepal
      .button('Predict a file…')
      .click()
      .then(() => page.getByText('150 rows of').waitFor()),
  );
  await sepal.button('One row').click();
  await visit('Report', () =>
    sepal.go('Report').then(() => page.getByRole('heading', { name: 'Summary' }).waitFor()),
  );
}

async function compareTwoSpecies(sepal) {
  await sepal.button(/^Iris/).click();
  await sepal.button('See the models').click();
  await sepal.page.getByRole('checkbox', { name: /setosa/ }).uncheck();
  await sepal.go('Compare');
  await sepal.button('Compare models').click();
  await sepal.compared();
}

for (const theme of ['light', 'dark']) {
  test(`in the ${theme} theme, axe finds nothing serious and nothing is clipped at 1280 by 720`, async ({
    sepal,
  }) => {
    test.setTimeout(300_000);
    await sepal.theme(theme);
    await compareTwoSpecies(sepal);
    await tour(sepal, async (place) =>
      expect
        .soft(
          [
            ...(await violations(sepal.page)),
            ...(await stickingOut(sepal.page)),
            ...(await cutShort(sepal.page)),
          ],
          place,
        )
        .toEqual([]),
    );
  });
}

test('nothing sticks out of the window at 200% zoom', async ({ sepal }) => {
  test.setTimeout(300_000);
  await compareTwoSpecies(sepal);
  await sepal.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.setZoomFactor(2),
  );
  await tour(sepal, async (place) => expect.soft(await stickingOut(sepal.page), place).toEqual([]));
});

test('an analysis can be done by keyboard alone, with the focus always visible', async ({ sepal }) => {
  const { page } = sepal;
  async function tabTo(target) {
    await target.waitFor();
    for (
      let presses = 0;
      !(await target.evaluate((element) => element === document.activeElement));
      presses++
    ) {
      expect(presses).toBeLessThan(120);
      await page.keyboard.press('Tab');
      // Past the last control, the focus leaves the page for one press.
      if (await page.evaluate(() => document.activeElement === document.body))
        await page.keyboard.press('Tab');
      await expect(page.locator(':focus-visible')).not.toHaveCSS('outline-style', 'none');
      await expect(page.locator(':focus-visible')).toBeInViewport();
    }
  }
  async function press(target, ...keys) {
    await tabTo(target);
    for (const key of keys) await page.keyboard.press(key);
  }
  await press(sepal.button(/^Iris/), 'Enter');
  await press(sepal.button('See the models'), 'Enter');
  await press(page.getByRole('checkbox', { name: /setosa/ }), 'Space');
  await press(sepal.button('Add model'), 'Enter', 'Tab', 'Tab', 'Enter');
  await press(page.getByRole('slider', { name: 'Step size' }), 'ArrowRight');
  await expect(page.getByRole('textbox', { name: 'Step size' })).toHaveValue('0.11');
  await sepal.settled();
  await press(page.getByTitle(/of virginica, predicted virginica/), 'Enter');
  await expect(page.getByRole('dialog')).toContainText('predicted as “virginica”');
  await page.keyboard.press('Escape');
  await press(sepal.button('Watch it learn'), 'Enter');
  await press(page.getByLabel('Enlarge'), 'ArrowDown');
  await expect(sepal.button('Show all panels')).toBeVisible();
});

test('the manual opens from the Help menu, with its pictures and working links', async ({ sepal }) => {
  const opened = sepal.app.waitForEvent('window');
  await sepal.menu('manual');
  const manual = await opened;
  await expect(manual.getByRole('heading', { level: 1 })).toHaveText('A first analysis');
  await expect
    .poll(() =>
      manual
        .locator('img')
        .evaluateAll((images) => images.length > 0 && images.every((image) => image.naturalWidth > 0)),
    )
    .toBe(true);
  const pages = await manual.getByRole('navigation').getByRole('link').all();
  const paths = await Promise.all(pages.map((link) => link.getAttribute('href')));
  const titles = new Set();
  for (const link of pages) {
    await link.click();
    await expect(link).toHaveAttribute('aria-current', 'page');
    titles.add(await manual.getByRole('heading', { level: 1 }).innerText());
    expect(paths).toEqual(
      expect.arrayContaining(
        await manual
          .locator('article a')
          .evaluateAll((links) => links.map(({ hash }) => `#${hash.split('#')[1]}`)),
      ),
    );
    expect(await violations(manual)).toEqual([]);
  }
  expect(titles.size).toBe(pages.length);
});

test('a term on screen opens the manual at its explanation', async ({ sepal }) => {
  await sepal.button(/^Iris/).click();
  await sepal.button('See the models').click();
  const opened = sepal.app.waitForEvent('window');
  await sepal.button('How to read the scores').click();
  const manual = await opened;
  await expect(manual.getByRole('heading', { name: 'The scores' })).toBeInViewport();
  await sepal.go('Explain');
  await sepal.button('How to read drivers').click();
  await expect(manual.getByRole('heading', { name: 'Drivers' })).toBeInViewport();
});
