import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['out/', 'dist/', 'test-results/']),
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { files: ['build/**', 'test/**', '*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['renderer/**', 'test/e2e/**', 'test/bench/window.js'],
    languageOptions: { globals: globals.browser },
  },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    files: ['{shared,electron,renderer}/**/*.ts'],
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  // AssemblyScript has 64-bit integers.
  { files: ['kernels/**'], rules: { 'no-loss-of-precision': 'off' } },
  // The layers are in .dependency-cruiser.js, which sees a component only once its type imports are compiled away.
  {
    files: ['**/*.svelte'],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex: '^node:|(^|/)electron(/|$)' }] }] },
  },
);
