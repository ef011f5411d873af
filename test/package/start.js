import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from '@playwright/test';

/** Starts a packaged Sepal. Its fuses keep Playwright out of the main process, so only the page is driven. */
export async function start(launcher, args, options = {}) {
  const child = spawn(launcher, ['--remote-debugging-port=0', ...args], {
    ...options,
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  const address = await new Promise((found, failed) => {
    let log = '';
    child.stderr.on('data', (text) => {
      log += text;
      const match = /ws:\/\/\S+(?=\s)/.exec(log);
      if (match) found(match[0]);
    });
    exited.then(() => failed(new Error(`Sepal did not start.\n${log}`)), failed);
  });
  const [context] = (await chromium.connectOverCDP(address)).contexts();
  return {
    page: context.pages()[0] ?? (await context.waitForEvent('page')),
    async kill() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
      await exited;
    },
  };
}
