import { defineConfig } from 'vitest/config';
import { alias } from './build/paths.js';

export default defineConfig({
  resolve: { alias },
  test: { include: ['test/unit/**/*.test.ts'], testTimeout: 120_000 },
});
