/** The folders of shared/, lowest first. Each imports only from those before it. */
const LAYERS = [
  'core',
  'numerics',
  'wasm',
  'table',
  'expression',
  'prepare',
  'task',
  'preprocess',
  'checks',
  'metrics',
  'mcmc',
  'models',
  'pipeline',
  'validation',
  'predict',
  'compare',
  'explore',
  'explain',
  'monitor',
  'binding',
  'export',
  'present',
  'queries',
];

const WITH_ELECTRON = '^electron/(main/|preload\\.ts$|engine/entry\\.ts$)';

const inLayers = (layers) => `^shared/(${layers.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    ...LAYERS.map((layer, index) =>
      forbid(
        `${layer}-imports-only-lower-layers`,
        { path: inLayers([layer]) },
        { path: '^shared/', pathNot: inLayers(LAYERS.slice(0, index + 1)) },
      ),
    ),
    {
      name: 'every-folder-of-shared-is-a-layer',
      severity: 'error',
      // A rule on files has to count their dependents, and this is the widest count allowed.
      module: { path: '^shared/', pathNot: inLayers(LAYERS), numberOfDependentsLessThan: 100 },
      from: {},
    },
    forbid('node-only-in-electron-folder', { pathNot: '^electron/' }, { dependencyTypes: ['core'] }),
    forbid('electron-folder-is-private', { pathNot: '^electron/' }, { path: '^electron/' }),
    forbid('renderer-folder-is-private', { pathNot: '^renderer/' }, { path: '^renderer/' }),
    forbid(
      'electron-only-in-main-preload-and-engine-entry',
      { pathNot: WITH_ELECTRON },
      { path: ['node_modules/electron/', WITH_ELECTRON] },
    ),
    forbid('no-cycle-at-run-time', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    // No other rule can judge an import that is not found.
    forbid('every-own-import-is-found', {}, { couldNotResolve: true, path: '^(\\.|@shared/)' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.base.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'svelte'],
    },
    skipAnalysisNotInRules: true,
  },
};
