import { join } from 'node:path';
import { ensureBundles } from './bundle.js';
import { ensureDependencies } from './dependencies.js';
import { ensureElectron, standInWarning } from './electron-runtime.js';
import { configFor } from './package/config.js';
import { writeLicences } from './package/licences.js';
import { packageForLinux } from './package/linux.js';
import { root } from './paths.js';

/** @type {['app', 'cli', 'renderer']} */
const BUNDLES = ['app', 'cli', 'renderer'];

ensureDependencies();
const electron = ensureElectron();
const config = configFor(electron);
const warning = standInWarning(electron, config.electronVersion);
if (warning) console.error(`${warning}\n`);
await ensureBundles(BUNDLES);
writeLicences(BUNDLES, join(root, 'out'));
const { build } = await import('electron-builder');
await build({ projectDir: root, config, publish: 'never' });
if (process.platform === 'linux') packageForLinux({ quick: process.argv.includes('--quick') });
// By now the first one has scrolled away.
if (warning) console.error(`\n${warning}`);
