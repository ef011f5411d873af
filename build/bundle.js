import { readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kernels } from './kernels.js';
import { alias, root } from './paths.js';

/** @typedef {import('vite').InlineConfig} Config */

/**
 * Every library is bundled, so the app ships no node_modules.
 * @param {string} outDir
 * @param {Record<string, string>} input
 * @param {'es' | 'cjs'} format
 * @returns {Config}
 */
function forNode(outDir, input, format) {
  const output = {
    format,
    entryFileNames: format === 'es' ? '[name].js' : '[name].cjs',
    chunkFileNames: 'chunk-[hash].js',
    // Every thread parses the bundle, and half of it was comments and spaces. Names stay, for stack traces and profiles.
    minify: { compress: false, mangle: false },
    comments: false,
  };
  return {
    root,
    plugins: [kernels()],
    ssr: { noExternal: true },
    build: {
      ssr: true,
      target: 'node20',
      // A library's WebAssembly goes into its chunk, since only scripts are shipped.
      assetsInlineLimit: Infinity,
      outDir,
      emptyOutDir: format === 'es',
      license: { fileName: `.licences/${format}.json` },
      rolldownOptions: { input, output, external: ['electron'] },
    },
  };
}

/** @returns {Promise<Config>} */
async function forRenderer() {
  const { svelte } = await import('@sveltejs/vite-plugin-svelte');
  const renderer = join(root, 'renderer');
  return {
    root: renderer,
    plugins: [svelte({ configFile: false }), kernels()],
    build: {
      outDir: join(root, 'out', 'renderer'),
      emptyOutDir: true,
      license: { fileName: '.licences/es.json' },
      target: 'chrome140',
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: ['index', 'print', 'manual'].map((page) => join(renderer, `${page}.html`)) },
    },
  };
}

/** Scripts that threads start from. Each is found by this name, beside the bundle. */
const workers = {
  worker: 'electron/engine/worker.ts',
  'spreadsheet-worker': 'electron/engine/read/spreadsheet/spreadsheet-worker.js',
  'parquet-worker': 'electron/engine/read/parquet/parquet-worker.js',
};

/** @type {Record<'cli' | 'bench' | 'app' | 'renderer', { sources: string[], configs: () => Promise<Config[]> }>} */
const BUNDLES = {
  cli: {
    sources: ['kernels', 'shared', 'electron'],
    configs: async () => [forNode('out/cli', { cli: 'electron/cli/entry.ts', ...workers }, 'es')],
  },
  bench: {
    sources: ['kernels', 'shared', 'electron', 'test/bench'],
    configs: async () => [forNode('out/bench', { bench: 'test/bench/main.ts', ...workers }, 'es')],
  },
  app: {
    sources: ['kernels', 'shared', 'electron'],
    configs: async () => [
      forNode(
        'out/app',
        { main: 'electron/main/entry.ts', engine: 'electron/engine/entry.ts', ...workers },
        'es',
      ),
      // A sandboxed preload cannot be an ES module.
      forNode('out/app', { preload: 'electron/preload.ts' }, 'cjs'),
    ],
  },
  renderer: {
    sources: ['kernels', 'shared', 'renderer', 'docs'],
    configs: async () => [await forRenderer()],
  },
};

/** @param {string} path */
function changedAt(path) {
  return statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** @param {string} folder */
function filesIn(folder) {
  return [
    folder,
    ...readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) =>
      join(folder, file),
    ),
  ];
}

/**
 * Builds the bundles whose sources have changed, silently unless it fails.
 * @param {(keyof typeof BUNDLES)[]} names
 */
export async function ensureBundles(names) {
  for (const name of names) {
    const { sources, configs } = BUNDLES[name];
    const stamp = join('out', name, '.built');
    const inputs = [
      'package.json',
      'package-lock.json',
      'README.md',
      'CHANGELOG.md',
      ...['build', ...sources].flatMap(filesIn),
    ];
    if (inputs.every((path) => changedAt(path) < changedAt(stamp))) continue;
    const startedAt = new Date();
    const { build } = await import('vite');
    for (const config of await configs())
      await build({ ...config, configFile: false, logLevel: 'error', resolve: { alias } });
    writeFileSync(join(root, stamp), '');
    utimesSync(join(root, stamp), startedAt, startedAt);
  }
}
