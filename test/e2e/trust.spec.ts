import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { root } from '../../build/paths.js';
import { cliJson, confusionOn, example, expect, startLongFit, test } from './support';

const processes = (sepal) => sepal.app.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid));

/** Of the engine and the page, in megabytes. */
async function memory(sepal) {
  await sepal.page.requestGC();
  const metrics = await sepal.app.evaluate(({ app }) => app.getAppMetrics());
  const ours = metrics.filter(({ type, name }) => type === 'Tab' || name === 'Sepal engine');
  return ours.reduce((sum, { memory }) => sum + memory.workingSetSize / 1024, 0);
}

test('a whole analysis makes no network request, and leaves no process behind', async ({
  relaunch,
  file,
}) => {
  const sepal = await relaunch({ args: [`--log-net-log=${file('net.json')}`] });
  await sepal.button(/^Iris/).click();
  await sepal.go('Report');
  await sepal.page.getByLabel('Notes').pressSequentially('Wurds for a spel checker ');
  await sepal.exportPdf(file('report.pdf'));
  await sepal.menu('manual');
  await startLongFit(sepal);
  const started = await processes(sepal);
  await sepal.quit();

  const { constants, events } = JSON.parse(readFileSync(file('net.json'), 'utf8'));
  const names = Object.fromEntries(
    Object.entries(constants.logEventTypes).map(([name, type]) => [type, name]),
  );
  expect(
    events
      .map(({ type }) => names[type])
      .filter((name) => /URL_REQUEST|HOST_RESOLVER|CONNECT|SOCKET/.test(name)),
  ).toEqual([]);
  const isAlive = (pid) =>
    existsSync(`/proc/${pid}`) && !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  await expect.poll(() => started.filter(isAlive)).toEqual([]);
});

test("no bundle that runs on Node imports a network module, which Chromium's log would not see", () => {
  const folder = join(root, 'out', 'app');
  const code = readdirSync(folder)
    .filter((name) => /\.c?js$/.test(name))
    .map((name) => readFileSync(join(folder, name), 'utf8'));
  expect(code.length).toBeGreaterThan(3);
  expect(
    code.join('\n').match(/(from |require\(|import\()["'](node:)?(https?|http2|net|tls|dgram|dns)["']/g),
  ).toBeNull();
});

test('a page cannot fetch, navigate, open a window or get a permission', async ({ sepal }) => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests))).listen(0, '127.0.0.1');
  await new Promise((listening) => server.once('listening', listening));
  const outcomes = await sepal.page.evaluate(async (url) => {
    const fetched = await fetch(url).then(
      () => 'fetched',
      () => 'refused',
    );
    const answers = [fetched, window.open(url), await Notification.requestPermission()];
    location.href = url;
    await new Promise((resolve) => setTimeout(resolve, 500));
    return [...answers, location.protocol];
  }, `http://127.0.0.1:${server.address().port}/`);
  server.close();
  expect([...outcomes, requests]).toEqual(['refused', null, 'denied', 'sepal:', 0]);
  expect(sepal.errors.splice(0).join()).toContain('Content Security Policy');
  await sepal.kill();
});

test('main refuses a malformed call, and a file that the user did not choose for that', async ({ sepal }) => {
  const answers = await sepal.page.evaluate(async () => {
    const table = await window.sepal.call('exampleSource', 'iris.csv');
    const calls = [
      ['constructor'],
      ['chooseTarget', 'x', 'exe'],
      ['keepWork', {}],
      ['exampleSource', '../package.json'],
      ['noteProject', table],
    ];
    return Promise.all(
      calls.map((call) =>
        window.sepal.call(...call).then(
          () => 'answered',
          () => 'refused',
        ),
      ),
    );
  });
  expect(answers).toEqual(Array(5).fill('refused'));
});

test('a malformed message from main is dropped, and a malformed reply fails its call', async ({ sepal }) => {
  await sepal.app.evaluate(({ BrowserWindow, ipcMain }) => {
    for (const command of [null, { name: 'show', screen: 'nowhere' }])
      BrowserWindow.getAllWindows()[0].webContents.send('sepal:command', command);
    ipcMain.removeHandler('sepal:call');
    ipcMain.handle('sepal:call', () => ({ id: 7 }));
  });
  await sepal.button('Open a table…').click();
  await expect(sepal.page.getByRole('alert')).toContainText('The reply to chooseSource is malformed at id');
  expect(sepal.errors.splice(0)).toHaveLength(1);
  await sepal.menu('models');
  await expect(sepal.page.getByText('No table is open')).toBeVisible();
});

test('the engine outlives malformed messages from the window', async ({ sepal }) => {
  await sepal.page.evaluate(() => {
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (message) {
      for (const junk of [
        null,
        'q',
        { t: 'q' },
        { t: 'q', i: 'x', m: 'fit', a: 1 },
        { t: 's', i: 3 },
        message,
      ])
        postMessage.call(this, junk);
    };
  });
  const engine = await sepal.enginePid();
  await sepal.openAscent();
  await sepal.settled();
  expect(await sepal.enginePid()).toBe(engine);
});

test('a second file opened during a fit shows nothing of the first', async ({ sepal }) => {
  await startLongFit(sepal);
  await sepal.open(example('wine'));
  await sepal.button('See the models').click();
  await sepal.settled();
  const { confusion } = cliJson('fit', example('wine'), '--target', 'cultivar', '--model', 'logistic');
  expect(await confusionOn(sepal.page)).toEqual(confusion.map((counts) => counts.map(String)));
  await expect(sepal.page.getByRole('progressbar')).toHaveCount(0);
});

/** Drags twice, checks the result and the undo steps, and gives the factor by which memory grew in the second drag. */
async function dragWildly(sepal, first, second) {
  const { page } = sepal;
  await sepal.button(/^Penguins/).click();
  await sepal.go('Models');
  await sepal.selectModel('Gradient ascent');
  const slider = page.getByRole('slider', { name: 'Step size' });
  const drag = (seconds) =>
    slider.evaluate(async (input, until) => {
      for (const start = performance.now(); performance.now() - start < until;) {
        const share = (1 + Math.sin(performance.now() / 7)) / 2;
        input.value = Math.round(Number(input.min) + share * (input.max - input.min));
        input.dispatchEvent(new Event('input', { bubbles: true }));
        await new Promise((resolve) => setTimeout(resolve, 60 * share));
      }
      input.dispatchEvent(new Event('change', { bubbles: true }));
    }, 1000 * seconds);

  await drag(first);
  const box = page.getByRole('textbox', { name: 'Step size' });
  const between = await box.inputValue();
  const warm = await memory(sepal);
  await drag(second);
  await sepal.settled();
  const growth = (await memory(sepal)) / warm;
  const step = await box.inputValue();
  const { confusion } = cliJson(
    'fit',
    example('penguins'),
    '--target',
    'species',
    '--model',
    'ascent',
    '--set',
    `stepSize=${step}`,
  );
  expect(await confusionOn(page)).toEqual(confusion.map((counts) => counts.map(String)));
  await sepal.button('Undo').click();
  await expect(box).toHaveValue(between);
  await sepal.button('Undo').click();
  await expect(box).toHaveValue('0.1');
  await expect(sepal.button('Undo')).toBeDisabled();
  return growth;
}

test('wild dragging ends on the right result, in one undo step for each drag', ({ sepal }) =>
  dragWildly(sepal, 1, 2));

test('a minute of wild dragging does not grow memory @release', async ({ sepal }) => {
  test.setTimeout(240_000);
  expect(await dragWildly(sepal, 20, 40)).toBeLessThan(1.2);
});

test('fitting and deleting 200 models does not grow memory @release', async ({ sepal }) => {
  test.setTimeout(400_000);
  await sepal.button(/^Breast cancer/).click();
  await sepal.go('Models');
  await sepal.selectModel('Gradient ascent');
  await sepal.button('Delete model').click();
  let warm;
  for (let model = 1; model <= 200; model++) {
    await sepal.button('Duplicate model').dispatchEvent('click');
    await sepal.type('Penalty', String(1 + model / 10));
    await sepal.settled();
    await sepal.button('Delete model').dispatchEvent('click');
    if (model === 80) warm = await memory(sepal);
  }
  expect(await memory(sepal)).toBeLessThan(1.2 * warm);
});
