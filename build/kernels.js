import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.js';

const SOURCES = join(root, 'kernels');
const CACHE = join(root, 'node_modules', '.cache', 'kernels');
const MODULE = '\0kernel-binary';
/** Imported by a name that TypeScript does not follow, because its types redefine globals such as `console`. */
const COMPILER = 'assemblyscript/asc';
const OPTIONS = [
  ...['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd,threads'],
  ...['--importMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
];

/** Compiling takes seconds, so the binary is kept under a hash of all that goes into it. */
async function compiled() {
  const hash = createHash('sha256').update(OPTIONS.join());
  hash.update(readFileSync(join(root, 'node_modules', 'assemblyscript', 'package.json')));
  for (const file of readdirSync(SOURCES).sort()) hash.update(readFileSync(join(SOURCES, file)));
  const binary = join(CACHE, `${hash.digest('hex')}.wasm`);
  if (!existsSync(binary)) {
    const { main } = await import(COMPILER);
    const partial = join(CACHE, `${randomUUID()}.part`);
    mkdirSync(CACHE, { recursive: true });
    const { error, stderr } = await main(['index.ts', '--baseDir', SOURCES, '-o', partial, ...OPTIONS]);
    if (error) throw new Error(`The kernels did not compile.\n${stderr.toString()}`);
    renameSync(partial, binary);
  }
  return readFileSync(binary);
}

/**
 * Supplies shared/wasm/memory/kernel-binary. The bytes go inside the bundle, so there is no file to find later.
 * @returns {import('vite').Plugin}
 */
export function kernels() {
  return {
    name: 'kernels',
    enforce: 'pre',
    resolveId: (source) => (source === './kernel-binary' ? MODULE : null),
    load: async (id) =>
      id === MODULE ? `export default new Uint8Array([${(await compiled()).join()}]);` : null,
  };
}
