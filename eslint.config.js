import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const NODE = { regex: '^node:', message: 'Only electron/ may use Node.' };
const ELECTRON = { regex: '^electron$', message: 'This code runs without Electron.' };
const folder = (name) => ({ regex: `^\\..*/${name}/`, message: `This code may not import ${name}/.` });
const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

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
  { files: ['shared/**'], rules: forbid(NODE, ELECTRON, folder('electron'), folder('renderer')) },
  { files: ['renderer/**'], rules: forbid(NODE, ELECTRON, folder('electron')) },
  { files: ['electron/**'], rules: forbid(folder('renderer')) },
  {
    files: ['electron/{engine,cli}/**'],
    ignores: ['electron/engine/entry.ts'],
    rules: forbid(ELECTRON, folder('renderer'), folder('main')),
  },
);
