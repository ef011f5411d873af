import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { root } from './paths.js';

/**
 * Runs a program in the project's folder, and ends this script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) fail(`${program} could not be started: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * npm is a script, which Windows starts only through a shell.
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function npm(args, options = {}) {
  run('npm', args, { shell: process.platform === 'win32', ...options });
}

/**
 * Runs scripts of package.json at the same time and, once all are done, ends this script if one has failed.
 * @param {string[]} scripts
 */
export async function npmSideBySide(scripts) {
  const statuses = await Promise.all(
    scripts.map((script) =>
      once(spawn(`npm run ${script}`, { cwd: root, stdio: 'inherit', shell: true }), 'exit'),
    ),
  );
  const failed = scripts.filter((_, index) => statuses[index][0] !== 0);
  if (failed.length > 0) fail(`Failed: ${failed.join(' and ')}.`);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

export const isRoot = process.getuid?.() === 0;
