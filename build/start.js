import { ensureBundles } from './bundle.js';
import { ensureDependencies } from './dependencies.js';
import { ensureElectron } from './electron-runtime.js';
import { root } from './paths.js';
import { isRoot, run } from './run.js';
import { APP_PACKAGES, ensureSystemPackages } from './system-packages.js';

ensureDependencies();
ensureSystemPackages(APP_PACKAGES);
const electron = ensureElectron();
await ensureBundles(['app', 'renderer']);
// Chromium's sandbox refuses to start as root. Editors built on Electron leave this variable set in their terminals.
const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
run(electron, [...(isRoot ? ['--no-sandbox'] : []), root, ...process.argv.slice(2)], {
  env,
  cwd: process.env.INIT_CWD,
});
