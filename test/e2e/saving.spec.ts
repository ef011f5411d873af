import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { example, expect, test } from './support';

test('unsaved work is asked about, and Cancel keeps it', async ({ sepal }) => {
  await sepal.openAscent();
  await sepal.type('Step size', '0.05');
  await sepal.answerPrompts('Cancel');
  await sepal.open(example('wine'));
  await expect.poll(sepal.prompts).toBe(1);
  await sepal.close();
  await expect.poll(sepal.prompts).toBe(2);
  await expect(sepal.page.getByRole('textbox', { name: 'Step size' })).toHaveValue('0.05');
});

test('a kill in the middle of a save leaves the earlier project whole, and the newer work recovered', async ({
  sepal,
  relaunch,
  file,
}) => {
  const rows = Array.from(
    { length: 600_000 },
    (_, row) => `${Math.sin(row)},${Math.cos(3 * row)},${Math.sin(row * row)},${'ab'[row % 2]}`,
  );
  const project = file('kept.sepal');
  await sepal.open(file('large.csv', ['x,y,z,class', ...rows].join('\n')));
  await sepal.button('See the models').click();
  await sepal.answerDialogs(project);
  await sepal.menu('save');
  await expect(sepal.page.getByText('Saved “kept.sepal”')).toBeVisible();
  const earlier = readFileSync(project);
  await sepal.type('Model name', 'Newer');
  await expect.poll(() => readFileSync(file('profile/session/work.json'), 'utf8')).toContain('Newer');

  const [engine, files] = [await sepal.enginePid(), readdirSync(dirname(project)).length];
  await sepal.menu('save');
  await expect.poll(() => readdirSync(dirname(project)).length, { intervals: [2] }).toBe(files + 1);
  process.kill(engine, 'SIGKILL');
  await sepal.kill();
  expect(readFileSync(project).equals(earlier)).toBe(true);

  const again = await relaunch();
  await expect(again.page.getByLabel('Model name')).toHaveValue('Newer');
  await again.menu('save');
  await expect(again.page.getByText('Saved “kept.sepal”')).toBeVisible();
  expect(readdirSync(dirname(project))).toHaveLength(files);
});

test('an export never replaces the table that was opened', async ({ sepal, file }) => {
  const original = readFileSync(example('iris'), 'utf8');
  await sepal.open(file('mine.csv', original));
  await sepal.button('See the models').click();
  await sepal.choose('Export this model’s tables', 'Coefficients as CSV…');
  await expect(sepal.page.getByRole('alert')).toContainText('“mine.csv” is a table that you opened');
  expect(readFileSync(file('mine.csv'), 'utf8')).toBe(original);
});

test('saving takes in a number that was typed and not yet entered', async ({ sepal, file }) => {
  await sepal.openAscent();
  await sepal.page.getByRole('textbox', { name: 'Iterations' }).fill('77');
  await sepal.answerDialogs(file('typed.sepal'));
  await sepal.menu('save');
  await expect(sepal.page.getByText('Saved “typed.sepal”')).toBeVisible();
  await sepal.open(file('typed.sepal'));
  await expect(sepal.button('Undo')).toBeDisabled();
  await expect(sepal.page.getByRole('textbox', { name: 'Iterations' })).toHaveValue('77');
});

test('a file that is opened during a save waits for it, and is never saved over that project', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  await sepal.openAscent();
  await sepal.type('Model name', 'First');
  await sepal.settled();
  await sepal.answerDialogs(file('first.sepal'));
  await sepal.whileEngineWaits(async () => {
    await sepal.menu('save');
    await expect(page.getByText('Saving first.sepal')).toBeVisible();
    await sepal.menu('start-screen');
    await sepal.button(/^Wine/).click();
  });
  await expect(page.getByRole('heading', { name: 'wine.csv' })).toBeVisible();
  expect(await sepal.prompts()).toBe(0);
  const first = readFileSync(file('first.sepal'));
  await sepal.answerDialogs(file('second.sepal'));
  await sepal.menu('save');
  await expect(page.getByText('Saved “second.sepal”')).toBeVisible();
  expect(readFileSync(file('first.sepal')).equals(first)).toBe(true);
});

test('what is edited during the save on closing is asked about', async ({ sepal, file }) => {
  await sepal.openAscent();
  await sepal.type('Model name', 'Saved');
  await sepal.answerDialogs(file('closing.sepal'));
  await sepal.answerPrompts('Save');
  await sepal.whileEngineWaits(async () => {
    await sepal.close();
    await expect(sepal.page.getByText('Saving closing.sepal')).toBeVisible();
    await sepal.type('Model name', 'Later');
    await sepal.answerPrompts('Cancel');
  });
  await expect.poll(sepal.prompts).toBe(2);
  await expect(sepal.page.getByLabel('Model name')).toHaveValue('Later');
});

test('saving takes in missing markers that were typed and not yet entered', async ({ sepal, file }) => {
  await sepal.button(/^Iris/).click();
  await sepal.page.getByText('How it was read').click();
  const markers = sepal.page.getByLabel('Missing markers');
  await markers.pressSequentially('5.1');
  await sepal.answerDialogs(file('markers.sepal'));
  await sepal.menu('save');
  await expect(sepal.page.getByText('Saved “markers.sepal”')).toBeVisible();
  await sepal.open(file('markers.sepal'));
  await expect(sepal.button('Undo')).toBeDisabled();
  await sepal.go('Data');
  await expect(markers).toHaveValue('5.1');
});
