import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/e2e',
  // Only under Xvfb does each worker have a display to itself.
  workers: process.env.SEPAL_XVFB ? 2 : 1,
  grepInvert: process.env.SEPAL_RELEASE ? undefined : /@release/,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { actionTimeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
