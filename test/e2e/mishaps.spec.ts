import { existsSync } from 'node:fs';
import { confusionOn, expect, startLongFit, test } from './support';

test('bad input names its cause, and what was open stays open', async ({ sepal, file }) => {
  const { page } = sepal;
  await sepal.openAscent();
  await sepal.settled();
  const counts = await confusionOn(page);
  for (const [name, contents, message] of [
    ['empty.csv', '', /empty/],
    [
      'binary.csv',
      Buffer.from(Array.from({ length: 4000 }, (_, at) => (at * at) % 251)),
      /not a text|binary/,
    ],
    ['header.csv', 'a,b\n', /no rows/],
    ['infinite.csv', 'a,b\n1,x\nInf,y\n2,x\n', /line 3.*“a”|“a”.*line 3/i],
  ]) {
    await sepal.open(file(name, contents));
    await expect(page.getByRole('alert')).toContainText(message);
  }
  await sepal.button('Dismiss').click();
  for (const step of ['0', '1e9']) {
    await sepal.type('Step size', step);
    await expect(page.getByRole('alert')).toContainText('Step size must be a number above 0 and at most');
  }
  expect(await confusionOn(page)).toEqual(counts);

  await sepal.button('None').click();
  await expect(page.getByText('There are no features to predict “species” from')).toBeVisible();
  await expect(page.getByRole('table', { name: 'Confusion matrix' })).toBeHidden();
  await sepal.button('All').click();
  await sepal.settled();
  expect(await confusionOn(page)).toEqual(counts);
});

test('a PDF that cannot be saved says why', async ({ sepal, file }) => {
  await sepal.openAscent();
  await sepal.answerDialogs(file('no-such-folder/report.pdf'));
  await sepal.button('Export PDF…').click();
  await expect(sepal.page.getByRole('alert')).toContainText(
    '“report.pdf” could not be saved: its folder does not exist.',
  );
});

test('an engine that is killed in a fit is replaced, and the fit is named and not retried', async ({
  sepal,
}) => {
  const { page } = sepal;
  await startLongFit(sepal);
  process.kill(await sepal.enginePid(), 'SIGKILL');
  await expect(page.getByText('The engine stopped while fitting “Gradient ascent”')).toBeVisible();
  await expect(sepal.button('Fit again')).toBeVisible();
  await sepal.selectModel('Logistic regression');
  await sepal.settled();
});

test('the page is sandboxed, and its policy refuses inline scripts', async ({ sepal }) => {
  const reach = await sepal.page.evaluate(() => {
    document.head.append(
      Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }),
    );
    return [typeof require, typeof process, typeof window.ran];
  });
  expect(reach).toEqual(['undefined', 'undefined', 'undefined']);
  await expect.poll(() => sepal.errors.length).toBe(1);
  expect(sepal.errors.pop()).toContain('Content Security Policy');
});

test('what is being typed survives the progress of another fit', async ({ sepal }) => {
  const { page } = sepal;
  await startLongFit(sepal);
  await sepal.selectModel('Logistic regression');
  await sepal.settled();
  await sepal.page.getByLabel('When to predict').selectOption('only when sure');
  await page.getByRole('textbox', { name: 'Threshold' }).selectText();
  await page.getByRole('textbox', { name: 'Threshold' }).pressSequentially('0.99\n', { delay: 120 });
  await expect(page.getByRole('columnheader', { name: 'Undecided' })).toBeVisible();
  await expect(page.getByRole('textbox', { name: 'Threshold' })).toHaveValue('0.99');
});

test('an export that waits for a fit can go ahead without it, and is dropped with its table', async ({
  sepal,
  file,
}) => {
  await startLongFit(sepal);
  await sepal.answerDialogs(file('early.pdf'));
  await sepal.button('Export PDF…').click();
  await sepal.button(/Export now/).click();
  await expect(sepal.page.getByText('without the unfitted “Gradient ascent”')).toBeVisible();

  await sepal.button('Export PDF…').click();
  await sepal.menu('start-screen');
  await sepal.answerDialogs(file('late.pdf'));
  await sepal.button(/^Wine/).click();
  await expect(sepal.page.getByText('178 rows')).toBeVisible();
  await expect(sepal.button('Export PDF…')).toBeEnabled();
  expect(existsSync(file('late.pdf'))).toBe(false);
});

test('a question that the engine fails at is reported, and can be asked again', async ({ sepal }) => {
  const { page } = sepal;
  await sepal.openAscent();
  await sepal.settled();
  await page.evaluate(() => {
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (message) {
      if (message.a?.[0] !== 'comparison') return postMessage.call(this, message);
      MessagePort.prototype.postMessage = postMessage;
      postMessage.call(this, { ...message, a: ['suggestedTask', { target: 'no such column' }] });
    };
  });
  await sepal.go('Compare');
  await expect(page.getByRole('alert')).toContainText('“no such column”');
  await sepal.button('Try again').click();
  await sepal.compared();
});

test('a screen that cannot be drawn says so, and the rest of the window goes on', async ({ sepal }) => {
  const { page } = sepal;
  await sepal.button(/^Iris/).click();
  await expect(page.getByText('150 rows ·')).toBeVisible();
  await page.evaluate(() => {
    window.getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = () => {
      throw new Error('No canvas');
    };
  });
  await sepal.go('Explore');
  await expect(page.getByText(/Your work is unharmed.*No canvas/)).toBeVisible();
  expect(sepal.errors.splice(0).join()).toContain('No canvas');
  await page.evaluate(() => void (HTMLCanvasElement.prototype.getContext = window.getContext));
  await sepal.button('Try again').click();
  await expect(page.locator('canvas').first()).toBeVisible();
});
