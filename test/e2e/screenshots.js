import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../build/paths.js';
import { launch } from './driver.js';

// Takes the manual's pictures from the real app.
const profile = mkdtempSync(join(tmpdir(), 'sepal-'));
const sepal = await launch(profile, { width: 1280, height: 787 });
const { page } = sepal;

async function take(name) {
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.activeElement.blur());
  await page.waitForTimeout(300);
  await page.waitForFunction(() => !document.querySelector('[aria-busy=true], progress'));
  await page.waitForTimeout(600);
  await page.screenshot({ path: join(root, 'docs', 'images', `${name}.png`) });
}

await sepal.theme('light');
await sepal.button(/^Penguins/).click();
await page.getByRole('cell', { name: 'Torgersen' }).first().waitFor();
await take('data');
await sepal.button('Compare models').click();
await sepal.compared();
await take('compare');
await sepal.go('Explore');
await page.getByLabel('Model behind').selectOption('Gradient ascent');
await sepal.button('Play').waitFor();
await take('explore');
await sepal.go('Predict');
await page.getByRole('region', { name: 'Prediction' }).getByRole('heading').waitFor();
await take('predict');

await sepal.menu('start-screen');
await sepal.button(/^Iris/).click();
await sepal.button('See the models').click();
await page.getByRole('checkbox', { name: /setosa/ }).uncheck();
await sepal.selectModel('Gradient ascent');
await sepal.type('Step size', '0.3');
await sepal.button('Overlay others').click();
await sepal.settled();
await take('models');

await sepal.menu('start-screen');
await sepal.button(/^Churn/).click();
await sepal.button('See the models').click();
await sepal.settled();
await take('scores');
await sepal.tab('Curves');
await take('curves');
await sepal.button('Duplicate model').click();
await sepal.type('Model name', 'Logistic with a curve');
await sepal.button('Features and terms…').click();
await sepal.tab('Curve');
await page.getByLabel('Feature', { exact: true }).selectOption('tenure');
await sepal.button('Add').click();
await take('terms');
await sepal.button('Done').click();
await sepal.selectModel('Logistic regression');
await sepal.tab('Coefficients');
await take('odds');
await sepal.go('Explain');
await take('drivers');
await sepal.tab('Effects');
await take('effects');
await sepal.tab('Decisions');
await sepal.button('Say what acting is worth').click();
await sepal.type('Value of a find', '100');
await sepal.type('Value of a false alarm', '-20');
await take('decisions');
await sepal.go('Predict');
await sepal.button('The table’s rows').click();
await page.getByLabel('Top').fill('200');
await page.getByText(/^200 of/).waitFor();
await page.getByRole('row').nth(2).click();
await take('list');
await sepal.go('Report');
await page.getByRole('heading', { name: 'Summary' }).waitFor();
await take('report');

await sepal.kill();
rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
