import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.js';
import { npm } from './run.js';

/**
 * @param {string} file
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(file) {
  const path = join(root, file);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

/** Runs `npm ci` unless what is installed matches the lockfile. Prints to standard error only. */
export function ensureDependencies() {
  const installed = packagesIn('node_modules/.package-lock.json');
  const isMet = Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
  if (isMet) return;
  // A global install from a git URL hands down its own settings, and `prepare` would come back here.
  const flags = ['--include=dev', '--global=false', '--ignore-scripts', '--loglevel=error'];
  npm(['ci', ...flags], { stdio: ['ignore', process.stderr, 'inherit'] });
}
