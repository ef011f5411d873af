import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../../build/paths.js';
import { expect, test } from '../e2e/support';
import { expectWorkingCommands, version } from './commands';

test.skip(process.platform === 'win32', 'npm lays out a prefix differently on Windows');

let prefix;
test.beforeEach(() => void (prefix = mkdtempSync(join(tmpdir(), 'sepal-npm-'))));
test.afterEach(() => rmSync(prefix, { recursive: true }));

/** Without the settings that `npm run` hands down, as in a user's shell. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|package|lifecycle)/.test(name)),
);
const npm = (cwd, ...args) => execFileSync('npm', args, { cwd, env, stdio: 'pipe' });

function expectInstalls(source) {
  npm(prefix, 'install', '--global', '--prefix', prefix, '--prefer-offline', source);
  const installed = join(prefix, 'lib', 'node_modules', 'sepal');
  expect(lstatSync(installed).isSymbolicLink(), 'a link would lead into npm’s cache').toBe(false);
  expect(existsSync(join(installed, 'node_modules'))).toBe(false);
  expect(readFileSync(join(installed, 'out', 'cli', 'THIRD-PARTY-LICENCES.txt'), 'utf8')).toContain(
    'commander',
  );
  expectWorkingCommands(join(prefix, 'bin', 'sepal'), { cwd: prefix, env: { PATH: env.PATH } });
}

test('a packed tarball installs the command line', () => {
  npm(root, 'pack', '--pack-destination', prefix);
  expectInstalls(join(prefix, `sepal-${version}.tgz`));
});

test('a git URL installs the command line of the last commit', () => {
  expectInstalls(`git+${pathToFileURL(root).href}`);
});
