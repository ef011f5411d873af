import { spawnSync } from 'node:child_process';
import { fail, isRoot, run } from './run.js';

export const APP_PACKAGES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libxss1', 'libxtst6'];
export const DEB_PACKAGES = [...APP_PACKAGES, 'libudev1', 'shared-mime-info'];
export const TEST_PACKAGES = ['xvfb', 'xauth', 'poppler-utils', 'fonts-noto-cjk'];
/** LibreOffice recomputes the exported workbooks. */
export const RELEASE_TEST_PACKAGES = ['libreoffice-calc'];

/**
 * On Debian and its kin, installs the missing packages as root, and otherwise prints the command that does.
 * @param {string[]} names
 */
export function ensureSystemPackages(names) {
  const format = '${db:Status-Status} ${Package} ${Provides}\n';
  const query = spawnSync('dpkg-query', ['--show', '--showformat', format], { encoding: 'utf8' });
  if (query.error) return;
  // Newer releases rename a package, as to libasound2t64, and have it provide the old name.
  const lines = query.stdout.split('\n').filter((line) => line.startsWith('installed '));
  const present = new Set(lines.flatMap((line) => line.split(/[ ,]+/)));
  const missing = names.filter((name) => !present.has(name));
  if (missing.length === 0) return;
  if (!isRoot)
    fail(
      `Some system packages are missing. Install them with:\n\n  sudo apt-get install ${missing.join(' ')}\n`,
    );
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...missing], { env });
}
