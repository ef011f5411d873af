import { join } from 'node:path';
import { ensureBundles } from './bundle.js';
import { ensureElectron } from './electron-runtime.js';
import { root } from './paths.js';
import { run } from './run.js';
import { APP_PACKAGES, ensureSystemPackages, TEST_PACKAGES } from './system-packages.js';

ensureSystemPackages([...APP_PACKAGES, ...TEST_PACKAGES]);
const env = { ...process.env, SEPAL_ELECTRON: ensureElectron(), ELECTRON_RUN_AS_NODE: undefined };
await ensureBundles(['cli', 'app', 'renderer']);

const playwright = [
  join(root, 'node_modules', '@playwright', 'test', 'cli.js'),
  'test',
  ...process.argv.slice(2),
];
if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
  run(
    'xvfb-run',
    ['--auto-servernum', '--server-args=-screen 0 1920x1200x24', process.execPath, ...playwright],
    { env },
  );
} else {
  run(process.execPath, playwright, { env });
}
