import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { example, cliJson, expect, test } from '../e2e/support';
import { expectCommandsToWork } from './commands';
import { installForWindows, runOnWindows, stopWine } from './wine.js';

/** The unit tests that open, save, replace or delete files. */
const FILE_TESTS = [
  'project/',
  'export/',
  'engine/changed-files',
  'engine/recovery',
  'table/formats.test',
  'table/xlsx',
  'table/encodings',
  'table/refusals',
].map((name) => `test/unit/${name}`);

test.describe.configure({ mode: 'default', timeout: 900_000 });

let folder;
test.beforeAll(() => {
  test.setTimeout(900_000);
  folder = mkdtempSync(join(tmpdir(), 'sepal-wine-'));
  installForWindows(folder);
});
test.afterAll(() => {
  stopWine(folder);
  rmSync(folder, { recursive: true, maxRetries: 5 });
});

test('the command line works on Node for Windows, and gives the numbers that it gives here', () => {
  const cwd = join(folder, 'Données de l’été');
  mkdirSync(cwd);
  const sepal = (...args) => runOnWindows(folder, 'out/cli/cli.js', args, cwd);
  expectCommandsToWork(sepal, cwd);

  const flags = ['--target', 'species', '--model', 'lda'];
  const withDrive = `Z:${example('iris').replaceAll('/', '\\')}`;
  const { stdout } = sepal('fit', withDrive, ...flags, '--features', 'sepal_length sepal_width', '--json');
  const here = cliJson('fit', example('iris'), ...flags, '--features', 'sepal_length,sepal_width');
  expect(JSON.parse(stdout).confusion).toEqual(here.confusion);
});

test('the tests of files pass on Node for Windows', () => {
  const { status, stdout, stderr } = runOnWindows(folder, 'node_modules/vitest/vitest.mjs', [
    'run',
    ...FILE_TESTS,
  ]);
  expect(status, stdout + stderr).toBe(0);
});
