// How the command line's time and peak memory grow from 100,000 rows to a million.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureBundles } from '../../build/bundle.js';
import { root } from '../../build/paths.js';
import { load } from '../load-source.js';

await ensureBundles(['cli']);
const { dataFile } = await load('test/bench/data.ts');
const scratch = mkdtempSync(join(tmpdir(), 'sepal-growth-'));
const REPORT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** Runs are short, since each model's cost is linear in their length. */
const SHORT_CHAINS = ['chains=2', 'warmup=100', 'draws=100'];
const SETTINGS = {
  logistic: [],
  ascent: ['iterations=200'],
  'bayes-logistic': SHORT_CHAINS,
  hierarchical: SHORT_CHAINS,
  mixture: SHORT_CHAINS,
  majority: [],
  lda: [],
  forest: ['trees=20'],
};

const fit = (file, model) => [
  'fit',
  file,
  '--target',
  'class',
  '--model',
  model,
  '--validation',
  'holdout:0.25',
  ...SETTINGS[model].flatMap((pair) => ['--set', pair]),
];
const project = (size) => join(scratch, `${size}.sepal`);
const JOBS = {
  ...Object.fromEntries(Object.keys(SETTINGS).map((model) => [model, (file) => fit(file, model)])),
  save: (file, size) => [...fit(file, 'logistic'), '--save', project(size)],
  predict: (file, size) => ['predict', project(size), file, '--out', join(scratch, 'predicted.csv')],
};

function measure(args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--import', REPORT_PEAK, join(root, 'out', 'cli', 'cli.js'), ...args],
    { encoding: 'utf8' },
  );
  if (status !== 0) throw new Error(stderr);
  return [(performance.now() - start) / 1000, Number(stderr.trim().split('\n').at(-1)) / 1000];
}

for (const job of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(JOBS)) {
  const runs = [];
  for (const size of ['binary-100k', 'binary-1m']) runs.push(measure(JOBS[job](await dataFile(size), size)));
  const growth = (at, unit, digits) =>
    `${runs[0][at].toFixed(digits)} to ${runs[1][at].toFixed(digits)} ${unit} (${(runs[1][at] / runs[0][at]).toFixed(1)}x)`;
  console.log(`${job.padEnd(16)}${growth(0, 's', 1).padEnd(28)}${growth(1, 'MB', 0)}`);
}
rmSync(scratch, { recursive: true, force: true });
