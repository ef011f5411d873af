// Measures the real window. It prints figures, and judges none of them.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from 'd3-array';
import { launch } from '../e2e/driver.js';
import { load } from '../load-source.js';

const { dataFile } = await load('test/bench/data.ts');
const scratch = mkdtempSync(join(tmpdir(), 'sepal-window-'));
const MOVES = 21;
const print = (label, value, unit = 'ms') =>
  console.log(`${label.padEnd(58)}${value.toFixed(0).padStart(7)} ${unit}`);

async function withApp(measure) {
  const sepal = await launch(mkdtempSync(join(scratch, 'profile-')));
  sepal.page.setDefaultTimeout(600_000);
  await sepal.page.waitForTimeout(1500);
  await measure(sepal, sepal.page).finally(sepal.kill);
}

/** From an action in the page to the frame after each selector first matches. */
function timeTo(target, action, ...selectors) {
  return target.evaluate(
    async (element, [action, selectors]) => {
      const start = performance.now();
      if (action === 'click') element.click();
      else Object.assign(element, { value: action }).dispatchEvent(new Event('input', { bubbles: true }));
      const times = [];
      for (const selector of selectors) {
        do await new Promise(requestAnimationFrame);
        while (!document.querySelector(selector));
        times.push(performance.now() - start);
      }
      return times;
    },
    [action, selectors],
  );
}

async function elapsed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The longest task on the page's thread while `work` runs; Chromium reports none under 50 ms. */
async function longestTask(page, work) {
  await page.evaluate(() => {
    globalThis.watcher?.disconnect();
    globalThis.longest = 0;
    globalThis.watcher = new PerformanceObserver(
      (list) =>
        (globalThis.longest = Math.max(
          globalThis.longest,
          ...list.getEntries().map(({ duration }) => duration),
        )),
    );
    globalThis.watcher.observe({ type: 'longtask' });
  });
  await work();
  return page.evaluate(() => globalThis.longest);
}

const megabytes = (pid, field) =>
  Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1000;

async function smallTable(title) {
  await withApp(async (sepal, page) => {
    await sepal.button(new RegExp(`^${title}`)).click();
    await sepal.button('See the models').click();
    for (const [model, slider, first] of [
      ['Gradient ascent', 'Step size', -35],
      ['Logistic regression', 'Penalty', 1],
    ]) {
      await sepal.selectModel(model);
      await sepal.settled();
      const times = [];
      for (let move = 0; move < MOVES; move++) {
        await page.waitForTimeout(100);
        times.push(
          ...(await timeTo(
            page.getByRole('slider', { name: slider }),
            first + move,
            '[aria-label=Result][aria-busy=false]',
          )),
        );
      }
      print(`${title}: a slider's move, ${model}`, median(times));
    }
  });
  await withApp(async (sepal, page) => {
    await sepal.button(new RegExp(`^${title}`)).click();
    await page.waitForTimeout(1000);
    const [first, all] = await timeTo(
      sepal.button('Compare models'),
      'click',
      '[aria-label=Ranking] strong',
      '[aria-label=Verdict][aria-busy=false]',
    );
    print(`${title}: Compare models, first scores`, first);
    print(`${title}: Compare models, all scores`, all);
  });
}

async function animation() {
  await withApp(async (sepal, page) => {
    await sepal.button(/^Iris/).click();
    await sepal.go('Explore');
    await page.getByLabel('Model behind').selectOption('Gradient ascent');
    const rate = await page.getByRole('slider', { name: 'Iteration' }).evaluate(async (slider) => {
      const start = performance.now();
      for (let frame = 0; frame <= slider.max; frame++) {
        Object.assign(slider, { value: frame }).dispatchEvent(new Event('input', { bubbles: true }));
        await new Promise(requestAnimationFrame);
      }
      return (1000 * (Number(slider.max) + 1)) / (performance.now() - start);
    });
    print('Iris: the full pair plot, a new iteration in each frame', rate, 'frames/s');
  });
}

async function largeTable(name) {
  const path = await dataFile(name);
  await withApp(async (sepal, page) => {
    const engine = await sepal.enginePid();
    const idle = megabytes(engine, 'VmRSS');
    const opening = performance.now();
    await sepal.open(path);
    await page.locator('tbody td').first().waitFor();
    print(`${name}: first rows`, performance.now() - opening);
    await sepal.button('See the models').click();
    print(`${name}: whole table`, performance.now() - opening);
    print(`${name}: longest task while logistic is fitted`, await longestTask(page, sepal.settled));
    print(`${name}: cross-validated result`, performance.now() - opening);
    print(`${name}: the engine's peak above idle`, megabytes(engine, 'VmHWM') - idle, 'MB');

    await sepal.selectModel('Gradient ascent');
    await sepal.type('Iterations', '100000');
    await sepal.button('Fit').click();
    print(
      `${name}: longest task while a curve grows`,
      await longestTask(page, () => page.waitForTimeout(5000)),
    );
    print(`${name}: Cancel`, (await timeTo(sepal.button('Cancel'), 'click', '.stale'))[0]);
    await sepal.button('Delete model').click();

    const views = {
      'last rows': () =>
        sepal
          .go('Data')
          .then(() => page.getByRole('region', { name: 'Rows' }).press('End'))
          .then(() => page.getByRole('rowheader', { name: /00,000$/ }).waitFor()),
      'pair plot': () =>
        sepal.go('Explore').then(() => page.getByRole('img', { name: /^Pair plot/ }).waitFor()),
      surfaces: () =>
        page
          .getByLabel('Model behind')
          .selectOption('Logistic regression')
          .then(() => page.getByRole('table', { name: 'Confusion matrix' }).waitFor()),
      "a cell's rows": () =>
        sepal
          .go('Models')
          .then(() =>
            page
              .getByTitle(/^List the/)
              .first()
              .click(),
          )
          .then(() => page.getByRole('dialog').getByRole('table').waitFor())
          .then(() => page.keyboard.press('Escape')),
      ranking: () => sepal.go('Compare').then(sepal.compared),
      report: () => sepal.exportPdf(join(scratch, 'report.pdf')),
      save: () =>
        sepal
          .answerDialogs(join(scratch, 'work.sepal'))
          .then(() => sepal.menu('save'))
          .then(() => page.getByText('Saved “work.sepal”').waitFor()),
    };
    for (const [view, show] of Object.entries(views)) print(`${name}: ${view}`, await elapsed(show));
  });
}

const PARTS = {
  small: async () => {
    for (const title of ['Iris', 'Penguins', 'Breast cancer']) await smallTable(title);
    await animation();
  },
  large: () => largeTable('binary-100k').then(() => largeTable('binary-1m')),
};
for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[part]();
rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
