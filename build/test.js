import { ensureDependencies } from './dependencies.js';
import { npm, npmSideBySide } from './run.js';
import { ensureSystemPackages, RELEASE_TEST_PACKAGES } from './system-packages.js';

const isRelease = process.argv.includes('--release');
// With this set, vitest and Playwright also run the tests that have @release in their titles.
if (isRelease) process.env.SEPAL_RELEASE = '1';

ensureDependencies();
if (isRelease) ensureSystemPackages(RELEASE_TEST_PACKAGES);
await npmSideBySide(['lint', 'typecheck']);
npm(['run', 'test:unit']);
npm(['run', 'test:e2e']);
if (isRelease) npm(['run', 'test:package']);
