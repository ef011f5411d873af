// Usage, on a display: node test/package/launch-time.js [path of a packaged `sepal`]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from 'd3-array';
import { start } from './start.js';

const LAUNCHES = 7;
const launcher = process.argv[2] ?? '/usr/bin/sepal';

/* global document, requestAnimationFrame */
async function whenDrawn() {
  while (!document.querySelector('main button')) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return Date.now();
}

/** From starting the process, on a new profile, until the start screen has been drawn with its buttons. */
async function secondsToLaunch() {
  const profile = mkdtempSync(join(tmpdir(), 'sepal-launch-'));
  const startedAt = Date.now();
  const sepal = await start(launcher, [`--user-data-dir=${profile}`]);
  try {
    await sepal.page.waitForURL(/index\.html/, { waitUntil: 'commit' });
    return ((await sepal.page.evaluate(whenDrawn)) - startedAt) / 1000;
  } finally {
    await sepal.kill();
    rmSync(profile, { recursive: true, maxRetries: 5 });
  }
}

const seconds = [];
while (seconds.length < LAUNCHES) seconds.push(await secondsToLaunch());
console.log(`Launch to a usable window: median ${median(seconds)} s of ${seconds.join(', ')}`);
