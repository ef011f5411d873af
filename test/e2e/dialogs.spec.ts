import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { example, expect, test } from './support';

/** Where the dialog for opening starts. It is cancelled. */
function startFolder({ app }) {
  return app.evaluate(
    ({ dialog, Menu }) =>
      new Promise((resolve) => {
        dialog.showOpenDialog = async (_, { defaultPath }) => (resolve(defaultPath), { canceled: true });
        Menu.getApplicationMenu().getMenuItemById('open').click();
      }),
  );
}

test('a dialog starts in Documents, and then where the last one ended, for as long as that exists', async ({
  relaunch,
  file,
}) => {
  const [documents, tables] = [file('Documents'), file('tables')];
  for (const folder of [documents, tables]) mkdirSync(folder);
  copyFileSync(example('iris'), join(tables, 'iris.csv'));
  async function start() {
    const sepal = await relaunch();
    await sepal.app.evaluate(({ app }, path) => app.setPath('documents', path), documents);
    return sepal;
  }

  const first = await start();
  expect(await startFolder(first)).toBe(documents);
  await first.open(join(tables, 'iris.csv'));
  await first.button('See the models').waitFor();
  await first.quit();

  const second = await start();
  expect(await startFolder(second)).toBe(tables);
  rmSync(tables, { recursive: true });
  expect(await startFolder(second)).toBe(documents);
});
