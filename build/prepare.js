import { join } from 'node:path';
import { ensureBundles } from './bundle.js';
import { ensureDependencies } from './dependencies.js';
import { writeLicences } from './package/licences.js';
import { root } from './paths.js';

// npm runs this before it packs the command line, and so for an install from a git URL too.
ensureDependencies();
await ensureBundles(['cli']);
writeLicences(['cli'], join(root, 'out', 'cli'));
