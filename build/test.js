import { ensureDependencies } from './dependencies.js';
import { npm } from './run.js';

ensureDependencies();
for (const script of ['lint', 'typecheck', 'test:unit', 'test:e2e']) npm(['run', script]);
