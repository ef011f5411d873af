import { existsSync } from 'node:fs';
import { expect, test } from './support';

/** Sends one of the events of a Windows shutdown, and answers whether the app held that up. */
const shutDown = (sepal, name) =>
  sepal.app.evaluate(({ BrowserWindow }, event) => {
    let isHeld = false;
    BrowserWindow.getAllWindows()[0].emit(event, { preventDefault: () => (isHeld = true) });
    return isHeld;
  }, name);

test('the window remembers its size and place', async ({ sepal, relaunch }) => {
  const bounds = { x: 40, y: 50, width: 1000, height: 640 };
  await sepal.app.evaluate(
    ({ BrowserWindow }, wanted) => BrowserWindow.getAllWindows()[0].setBounds(wanted),
    bounds,
  );
  await expect.poll(() => sepal.page.evaluate(() => innerWidth)).toBe(1000);
  await sepal.quit();
  const again = await relaunch({ width: null });
  expect(
    await again.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds()),
  ).toEqual(bounds);
});

test('a shutdown is held up by a question about unsaved work, and otherwise leaves nothing behind', async ({
  sepal,
  file,
}) => {
  await sepal.openAscent();
  await sepal.type('Model name', 'Unsaved');
  await sepal.answerPrompts('Cancel');
  await expect.poll(() => shutDown(sepal, 'query-session-end')).toBe(true);
  expect(await sepal.prompts()).toBe(1);

  await sepal.button('Undo').click();
  await expect.poll(() => shutDown(sepal, 'query-session-end')).toBe(false);
  await shutDown(sepal, 'session-end');
  expect(existsSync(file('profile/session'))).toBe(false);
});
