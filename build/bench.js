import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensureBundles } from './bundle.js';
import { ensureDependencies } from './dependencies.js';
import { root } from './paths.js';

ensureDependencies();
await ensureBundles(['bench', 'cli']);
process.chdir(root);
await import(pathToFileURL(join(root, 'out', 'bench', 'bench.js')).href);
