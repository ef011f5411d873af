import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { confusionOn, example, expect, test } from './support';

const keptWork = (file) =>
  expect.poll(
    () =>
      existsSync(file('profile/session/work.json')) &&
      readFileSync(file('profile/session/work.json'), 'utf8'),
  );

async function startWork(sepal, file, table = readFileSync(example('iris'))) {
  await sepal.open(file('flowers.csv', table));
  await sepal.button('See the models').click();
  await sepal.type('Model name', 'Mine');
  await keptWork(file).toMatch(/Mine/);
}

async function expectSaved(relaunch, project) {
  const again = await relaunch();
  await again.open(project);
  await expect(again.page.getByLabel('Model name')).toHaveValue('Mine');
}

async function crashPage(sepal) {
  const crashed = sepal.page.waitForEvent('crash');
  process.kill(
    await sepal.app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getOSProcessId(),
    ),
    'SIGKILL',
  );
  await crashed;
}

/** Playwright lets go of a page that has crashed, so main reads the new one. */
const reloadedText = (sepal) =>
  expect.poll(() =>
    sepal.app.evaluate(({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      return webContents.isCrashed() || webContents.isLoading()
        ? ''
        : webContents.executeJavaScript('document.body.innerText');
    }),
  );

/** Kills the engine, and does `what` in the page just as the next one is asked to read the table. */
async function killEngineThen(sepal, what) {
  await sepal.page.exposeFunction('killEngine', async () => process.kill(await sepal.enginePid(), 'SIGKILL'));
  await sepal.page.evaluate((move) => {
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (message) {
      if (message.m !== 'recover') return postMessage.call(this, message);
      MessagePort.prototype.postMessage = postMessage;
      if (move === 'kill') return window.killEngine();
      postMessage.call(this, message);
      // The Cancel button is drawn once this task ends.
      setTimeout(() => document.querySelector('.reading button').click());
    };
    return window.killEngine();
  }, what);
}

test('work and its results come back after the app is killed', async ({ sepal, relaunch, file }) => {
  const results = () =>
    existsSync(file('profile/session/results')) ? readdirSync(file('profile/session/results')) : [];
  await startWork(sepal, file);
  await expect.poll(() => results().filter((name) => !name.startsWith('.'))).toHaveLength(2);
  const earlier = results();
  await sepal.type('Penalty', '300');
  await sepal.settled();
  const [counts, seconds] = [
    await confusionOn(sepal.page),
    await sepal.page.getByText(/^Fitted in/).innerText(),
  ];
  await expect
    .poll(() => results().some((name) => !name.startsWith('.') && !earlier.includes(name)))
    .toBe(true);
  await keptWork(file).toMatch(/:300\b/);
  await sepal.kill();
  rmSync(file('flowers.csv'));

  const again = await relaunch();
  await expect(again.page.getByText('Your work has been recovered')).toBeVisible();
  await expect(again.page.getByLabel('Model name')).toHaveValue('Mine');
  await expect(again.page.getByText(/^Fitted in/)).toHaveText(seconds);
  expect(await confusionOn(again.page)).toEqual(counts);
  await again.quit();
  expect(existsSync(file('profile/session'))).toBe(false);
});

test('a page that crashes comes back with its work', async ({ sepal }) => {
  await sepal.openAscent();
  await sepal.type('Model name', 'Survivor');
  await sepal.settled();
  await crashPage(sepal);
  await reloadedText(sepal).toMatch(/Survivor\s+100% held-out accuracy/);
});

test('Save on closing waits for a crashed page to take its work up again', async ({
  sepal,
  relaunch,
  file,
}) => {
  await startWork(sepal, file);
  await sepal.answerDialogs(file('mine.sepal'));
  await sepal.answerPrompts('Save');
  await sepal.whileEngineWaits(async () => {
    await crashPage(sepal);
    await reloadedText(sepal).toMatch(/Taking up your work/);
    await sepal.close();
    await expect.poll(sepal.prompts).toBe(1);
  });
  await sepal.exited;
  await expectSaved(relaunch, file('mine.sepal'));
});

test('work whose table cannot be read is held, asked about, and not given up by a Save that fails', async ({
  sepal,
  relaunch,
  file,
}) => {
  await startWork(sepal, file);
  await sepal.kill();
  rmSync(file('profile/session/sources'), { recursive: true });
  renameSync(file('flowers.csv'), file('away.csv'));

  const again = await relaunch();
  await expect(again.page.getByText('is waiting for its table')).toBeVisible();
  await again.answerPrompts('Cancel');
  await again.open(example('wine'));
  await expect.poll(again.prompts).toBe(1);
  await again.answerPrompts('Save');
  await again.close();
  await expect(again.page.getByRole('alert')).toContainText('Nothing was saved');

  renameSync(file('away.csv'), file('flowers.csv'));
  await again.button('Read it again').click();
  await expect(again.page.getByLabel('Model name')).toHaveValue('Mine');
});

test('a re-read that is cancelled after the engine died keeps the work, which Save on closing then saves', async ({
  sepal,
  relaunch,
  file,
}) => {
  const rows = Array.from({ length: 200_000 }, (_, row) => `${Math.sin(row)},${'ab'[row % 2]}`);
  await startWork(sepal, file, ['x,class', ...rows].join('\n'));
  await killEngineThen(sepal, 'cancel');
  await expect(sepal.page.getByText('Reading the table was cancelled.')).toBeVisible();
  await sepal.answerDialogs(file('mine.sepal'));
  await sepal.answerPrompts('Save');
  await sepal.quit();
  await expectSaved(relaunch, file('mine.sepal'));
});

test('an engine that dies reading the table is not asked again, and the work waits until it is discarded', async ({
  sepal,
  file,
}) => {
  await startWork(sepal, file);
  await killEngineThen(sepal, 'kill');
  await expect(sepal.page.getByText('It may be too large for this computer’s memory.')).toBeVisible();
  await keptWork(file).toMatch(/Mine/);
  await sepal.button('Discard the work').click();
  await keptWork(file).toBe('null');
  await sepal.button(/^Wine/).click();
  await expect(sepal.page.getByText('178 rows ·')).toBeVisible();
  expect(await sepal.prompts()).toBe(0);
});
