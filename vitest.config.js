import { defineConfig } from 'vitest/config';
import { kernels } from './build/kernels.js';
import { alias } from './build/paths.js';

export default defineConfig({
  plugins: [kernels()],
  resolve: { alias },
  test: {
    include: ['test/unit/**/*.test.ts'],
    testNamePattern: process.env.SEPAL_RELEASE ? undefined : /^(?!.*@release)/,
    // Node cannot import its WebAssembly module.
    server: { deps: { inline: [/chardetng-wasm/] } },
    maxWorkers: '100%',
    testTimeout: 120_000,
  },
});
