import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensureBundles } from './bundle.js';
import { ensureDependencies } from './dependencies.js';
import { root } from './paths.js';

ensureDependencies();
await ensureBundles(['cli']);
// npm runs scripts in the project's folder, but the user's paths start from where they typed the command.
if (process.env.npm_lifecycle_event === 'cli' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
await import(pathToFileURL(join(root, 'out', 'cli', 'cli.js')).href);
