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
