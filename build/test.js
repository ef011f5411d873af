import { ensureDependencies } from './dependencies.js';
import { isRoot, npm } from './run.js';

ensureDependencies();
for (const script of ['lint', 'typecheck', 'test:unit', 'test:e2e']) npm(['run', script]);
// These install a .deb, which only a throwaway machine should have done to it unasked.
if (process.env.CI && isRoot) npm(['run', 'test:package']);
