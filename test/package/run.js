import { spawnSync } from 'node:child_process';
import { ensureBundles } from '../../build/bundle.js';
import { ensureDependencies } from '../../build/dependencies.js';
import { isRoot, run } from '../../build/run.js';
import { DEB_PACKAGES, ensureSystemPackages, TEST_PACKAGES } from '../../build/system-packages.js';

const PLAYWRIGHT = ['node_modules/@playwright/test/cli.js', 'test', '--config', 'test/package'];
const WITH_LOOPBACK_ONLY = ['--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const ON_OWN_DISPLAY = ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24'];

ensureDependencies();
if (process.platform === 'linux' && isRoot) {
  ensureSystemPackages([...DEB_PACKAGES, ...TEST_PACKAGES, 'xdotool', 'iproute2']);
  run(process.execPath, ['build/package.js', '--quick']);
  run('unshare', [...WITH_LOOPBACK_ONLY, ...ON_OWN_DISPLAY, process.execPath, ...PLAYWRIGHT, 'linux.spec']);
} else {
  console.error(
    'The tests of the .deb are left out: they install it, which needs root on Debian or its kin.',
  );
}
run(process.execPath, [...PLAYWRIGHT, 'npm.spec']);
if (process.platform === 'linux' && process.arch === 'x64' && !spawnSync('micromamba', ['--version']).error) {
  ensureSystemPackages(['wine', 'wine64', 'binutils']);
  await ensureBundles(['cli']);
  run(process.execPath, [...PLAYWRIGHT, 'wine.spec']);
} else {
  console.error(
    'The tests under Wine are left out: they need Linux on x64, and micromamba to fetch Node for Windows.',
  );
}
