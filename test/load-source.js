import { join } from 'node:path';
import { runnerImport } from 'vite';
import { kernels } from '../build/kernels.js';
import { alias, root } from '../build/paths.js';

/** Imports a TypeScript module, given its path from the repository's root, into a plain Node script. */
export async function load(path) {
  return (await runnerImport(join(root, path), { plugins: [kernels()], resolve: { alias } })).module;
}
