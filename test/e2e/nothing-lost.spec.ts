import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cli, example, expect, test } from './support';

const IRIS = readFileSync(example('iris'), 'utf8');

test('predictions wait for their model, name it, and are exported as the screen shows them', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  async function exported(name) {
    await sepal.answerDialogs(file(name));
    await sepal.choose(/^Export$/, 'The predictions as CSV…');
    await page.getByText(`Saved “${name}”`).waitFor();
    return readFileSync(file(name), 'utf8');
  }
  await sepal.open(example('iris'));
  await sepal.button('See the models').click();
  await sepal.settled();
  await sepal.go('Predict');
  await page.getByLabel('Predict with').selectOption({ index: 1 });
  await sepal.answerDialogs(file('new.csv', IRIS));
  await sepal.button('Predict a file…').click();
  const before = await exported('before.csv');
  expect(before).toMatch(/,model\r\n.*,Gradient ascent\r\n/);

  rmSync(file('new.csv'));
  await sepal.button('Reload the file').click();
  await expect(page.getByRole('alert')).toContainText('“new.csv” has been moved or deleted');
  file('new.csv', IRIS.split('\n').slice(0, 4).join('\n'));
  expect(await exported('after.csv')).toBe(before);
  await sepal.button('Reload the file').click();
  await expect(page.getByText('3 rows of new.csv')).toBeVisible();

  await sepal.go('Models');
  await sepal.selectModel('Gradient ascent');
  await sepal.type('Iterations', '3000000');
  await sepal.button('Fit').click();
  await sepal.go('Predict');
  await expect(page.getByText('“Gradient ascent” is being fitted')).toBeVisible();
  await expect(sepal.button('Export')).toHaveCount(0);
});

test('the best model stays once it has predicted a file', async ({ sepal, file }) => {
  await sepal.open(example('iris'));
  await sepal.button('See the models').click();
  await sepal.settled();
  await sepal.go('Predict');
  const chosen = sepal.page.getByLabel('Predict with').locator(':checked');
  await expect(chosen).toContainText('(recommended)');
  const name = (await chosen.innerText()).replace(' (recommended)', '');
  await sepal.answerDialogs(file('new.csv', IRIS));
  await sepal.button('Predict a file…').click();
  await sepal.page.getByText('150 rows of new.csv').waitFor();
  await sepal.go('Models');
  await sepal.selectModel(name);
  await sepal.type(...(name === 'Gradient ascent' ? ['Iterations', '1'] : ['Penalty', '1000']));
  await sepal.settled();
  await sepal.go('Predict');
  await expect(chosen).toHaveText(name);
});

test('typed costs and a typed recall outlast a switch to another way', async ({ sepal }) => {
  const box = (name) => sepal.page.getByRole('textbox', { name, exact: true });
  await sepal.open(example('breast_cancer'));
  await sepal.button('See the models').click();
  await sepal.go('Explain');
  await sepal.tab('Decisions');
  await sepal.page.getByLabel('When to predict').selectOption('by the costs of mistakes');
  await sepal.type('Cost of a miss', '37');
  await sepal.type('Cost of a false alarm', '1');
  await sepal.page.getByLabel('When to predict').selectOption('so as to find a share of it');
  await sepal.type('Find (%)', '93');
  await sepal.page.getByLabel('When to predict').selectOption('above a cut-off');
  await sepal.go('Data');
  await sepal.go('Explain');
  await sepal.page.getByLabel('When to predict').selectOption('by the costs of mistakes');
  await expect(box('Cost of a miss')).toHaveValue('37');
  await sepal.page.getByLabel('When to predict').selectOption('so as to find a share of it');
  await expect(box('Find (%)')).toHaveValue('93');
});

test('Save asks before it overwrites a project that has changed, also after a crash and on closing', async ({
  sepal,
  relaunch,
  file,
}) => {
  const project = file('shared.sepal');
  function saveTheirs(model) {
    cli('fit', example('iris'), '--target', 'species', '--model', model, '--save', project);
    return readFileSync(project);
  }
  saveTheirs('logistic');
  await sepal.open(project);
  await sepal.type('Model name', 'First');
  let theirs = saveTheirs('lda');
  await sepal.answerPrompts('Cancel');
  await sepal.menu('save');
  await expect.poll(sepal.prompts).toBe(1);
  expect(readFileSync(project).equals(theirs)).toBe(true);

  await sepal.answerPrompts('Overwrite');
  for (let saves = 0; saves < 2; saves++) {
    await sepal.menu('save');
    await sepal.page.getByText('Saved “shared.sepal”').waitFor();
    await sepal.button('Dismiss').click();
  }
  expect([await sepal.prompts(), readFileSync(project).equals(theirs)]).toEqual([2, false]);

  await sepal.type('Model name', 'Second');
  await expect.poll(() => readFileSync(file('profile/session/work.json'), 'utf8')).toMatch(/Second/);
  await sepal.kill();
  theirs = saveTheirs('lda');
  const again = await relaunch();
  await again.page.getByText('Your work has been recovered').waitFor();
  await again.answerDialogs(file('mine.sepal'));
  await again.app.evaluate(({ dialog }) => {
    dialog.showMessageBox = async (_, { buttons }) => ({
      response: buttons.findIndex((name) => name.startsWith('Save')),
    });
  });
  await again.quit();
  expect([readFileSync(project).equals(theirs), existsSync(file('mine.sepal'))]).toEqual([true, true]);
});

test('a recovery folder that cannot be written is announced once, with what is at risk', async ({
  sepal,
  file,
}) => {
  const { page } = sepal;
  mkdirSync(file('profile/session/work.json.tmp'));
  for (const name of ['sources', 'results']) writeFileSync(file(`profile/session/${name}`), '');
  await sepal.open(example('iris'));
  await sepal.button('See the models').click();
  await expect(page.getByRole('alert')).toContainText(
    /cannot write to its recovery folder.*not saved.*fitted again.*Do not change or move/,
  );
  await sepal.button('Dismiss').click();

  await sepal.type('Model name', 'Mine');
  await sepal.answerDialogs(file('mine.sepal'));
  await sepal.menu('save');
  await page.getByText('Saved “mine.sepal”').waitFor();
  await sepal.button('Dismiss').click();
  await expect(page.getByRole('alert')).toHaveCount(0);
});
