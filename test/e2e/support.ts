import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { root } from '../../build/paths.js';
import { launch } from './driver.js';

export { expect };
export const example = (name) => join(root, 'examples', `${name}.csv`);

/** Windows on one display share the focus and the clipboard, so each worker starts a display of its own. */
// eslint-disable-next-line no-empty-pattern
async function ownDisplay({}, use) {
  if (!process.env.SEPAL_XVFB) return use();
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  process.env.DISPLAY = `:${parseInt(await once(xvfb.stdout, 'data'))}`;
  await use();
  xvfb.kill();
}

export const test = base.extend({
  display: [ownDisplay, { scope: 'worker', auto: true }],
  /** Starts the app on this test's profile. A test fails if a page logged an error or ends showing a NaN. */
  // eslint-disable-next-line no-empty-pattern
  relaunch: async ({}, use, info) => {
    const launched = [];
    await use(
      async (options) => launched[launched.push(await launch(info.outputPath('profile'), options)) - 1],
    );
    for (const sepal of launched) {
      const text = sepal.page.isClosed()
        ? ''
        : await sepal.page
            .locator('body')
            .innerText()
            .catch(() => '');
      await sepal.kill();
      expect(sepal.errors).toEqual([]);
      expect(text).not.toMatch(/NaN|Infinity/);
    }
  },
  sepal: async ({ relaunch }, use) => use(await relaunch()),
  /** A path in this test's own folder, written to if there are contents. */
  // eslint-disable-next-line no-empty-pattern
  file: async ({}, use, info) => {
    mkdirSync(info.outputDir, { recursive: true });
    await use((name, contents) => {
      if (contents !== undefined) writeFileSync(info.outputPath(name), contents);
      return info.outputPath(name);
    });
  },
});

export function cli(...args) {
  return spawnSync(process.execPath, [join(root, 'out', 'cli', 'cli.js'), ...args], {
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
}

export function cliJson(...args) {
  const { stdout, stderr } = cli(...args, '--json');
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

export const pdfText = (path) => execFileSync('pdftotext', ['-layout', path, '-'], { encoding: 'utf8' });

/** How many pixels of the PDF's pages are close to the colour. */
export function pdfPixels(path, colour) {
  const bytes = execFileSync('pdftoppm', ['-r', '110', path], { maxBuffer: 1e9 });
  let count = 0;
  for (let at = 0; at + 2 < bytes.length; at++) {
    if (
      Math.abs(bytes[at] - colour[0]) +
        Math.abs(bytes[at + 1] - colour[1]) +
        Math.abs(bytes[at + 2] - colour[2]) <
      30
    )
      count++;
  }
  return count;
}

/** The cells of the first confusion matrix on screen, row by row. */
export function confusionOn(page) {
  return page
    .getByRole('table', { name: 'Confusion matrix' })
    .first()
    .locator('tbody tr')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.querySelectorAll('td')].map((cell) => cell.innerText.trim())),
    );
}

export async function startLongFit(sepal) {
  await sepal.open(example('penguins'));
  await sepal.button('See the models').click();
  await sepal.settled();
  await sepal.selectModel('Gradient ascent');
  await sepal.type('Iterations', '3000000');
  await sepal.button('Fit').click();
  await expect(sepal.page.getByText('Drawn as the fit runs.')).toBeVisible();
}
