import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../build/paths.js';
import { cliJson, example, expect } from '../e2e/support';

export const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const FIT = ['--target', 'sex', '--model', 'logistic', '--threads', '2'];

/** Runs every command of an installed `sepal` in the folder `options.cwd`. */
export function expectWorkingCommands(program, options) {
  expectCommandsToWork((...args) => spawnSync(program, args, { ...options, encoding: 'utf8' }), options.cwd);
}

/** `sepal` runs a command in `folder`, and gives its status and output. */
export function expectCommandsToWork(sepal, folder) {
  function printed(...args) {
    const { status, stdout, stderr } = sepal(...args);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout;
  }
  const table = 'new penguins.csv';
  copyFileSync(example('penguins'), join(folder, table));

  expect(printed('--version')).toBe(`${version}\n`);
  expect(printed('--help')).toMatch(/^Usage: sepal /);
  expect(JSON.parse(printed('inspect', table, '--json'))).toEqual(cliJson('inspect', example('penguins')));
  // These are read by libraries that are loaded only when needed.
  for (const name of ['penguins.xls', 'penguins.parquet']) {
    copyFileSync(join(root, 'test', 'fixtures', 'formats', name), join(folder, name));
    expect(printed('inspect', name)).toMatch(/^344 rows/);
  }
  const { confusion } = cliJson('fit', example('penguins'), ...FIT);
  expect(JSON.parse(printed('fit', table, ...FIT, '--json')).confusion).toEqual(confusion);
  printed('compare', table, '--target', 'sex', '--models', 'logistic,lda', '--save', 'saved.sepal');
  printed('predict', 'saved.sepal', table, '--out', 'predicted.csv');
  expect(readFileSync(join(folder, 'predicted.csv'), 'utf8').trim().split('\n')).toHaveLength(345);
  expect(JSON.parse(printed('explain', 'saved.sepal', '--json')).drivers[0].feature).toMatch(/^b/);
  expect(JSON.parse(printed('test', 'saved.sepal', table, '--json')).rowsUsed).toBe(333);
  expect(JSON.parse(printed('rerun', 'saved.sepal', table, '--json')).changes).toEqual([]);
  printed('export', 'saved.sepal', '--out', 'model.sql');
  expect(readFileSync(join(folder, 'model.sql'), 'utf8')).toContain('SELECT');

  for (const mistake of [
    ['inspect', 'absent.csv'],
    ['fit', table],
  ])
    expect(sepal(...mistake)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/^sepal: .*\n$/),
    });
}
