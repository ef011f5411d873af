import { defineConfig } from 'vitest/config';
import { kernels } from './build/kernels.js';
import { alias } from './build/paths.js';

/** These replace a module, which only a fresh process allows. */
const MOCKING = ['test/unit/table/limits.test.ts'];

export default defineConfig({
  plugins: [kernels()],
  resolve: { alias },
  test: {
    projects: [
      // Loading the source anew for each file took a third of the time.
      {
        extends: true,
        test: { name: 'unit', include: ['test/unit/**/*.test.ts'], exclude: MOCKING, isolate: false },
      },
      { extends: true, test: { name: 'mocking', include: MOCKING } },
    ],
    globalSetup: ['test/unit/bundle.ts', 'test/unit/temporary-folder.ts'],
    testNamePattern: process.env.SEPAL_RELEASE ? undefined : /^(?!.*@release)/,
    // Node cannot import its WebAssembly module.
    server: { deps: { inline: [/chardetng-wasm/] } },
    maxWorkers: '100%',
    testTimeout: 120_000,
  },
});
