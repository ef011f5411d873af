import { ensureBundles } from './bundle.js';
import { ensureDependencies } from './dependencies.js';
import { ensureElectron } from './electron-runtime.js';
import { run } from './run.js';
import { APP_PACKAGES, ensureSystemPackages, TEST_PACKAGES } from './system-packages.js';

ensureDependencies();
ensureSystemPackages([...APP_PACKAGES, ...TEST_PACKAGES]);
/** @type {NodeJS.ProcessEnv} */
const env = { ...process.env, SEPAL_ELECTRON: ensureElectron(), ELECTRON_RUN_AS_NODE: undefined };
await ensureBundles(['cli', 'app', 'renderer']);

// The arguments are a Node script that drives the app, and its own arguments.
const command = [process.execPath, ...process.argv.slice(2)];
if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
  command.unshift('xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24');
  env.SEPAL_XVFB = '1';
}
run(command[0], command.slice(1), { env });
