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
  await page.waitForTimeout(800);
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
await sepal.go('Report');
await page.getByRole('heading', { name: 'Summary' }).waitFor();
await take('report');

await sepal.menu('start-screen');
await sepal.button(/^Iris/).click();
await sepal.button('See the models').click();
await page.getByRole('checkbox', { name: /setosa/ }).uncheck();
await sepal.selectModel('Gradient ascent');
await sepal.type('Step size', '0.3');
await sepal.button('Overlay others').click();
await sepal.settled();
await take('models');

await sepal.kill();
rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
