// Times saving and opening a project of a million rows by 50 columns, each in a process of its own.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { load } from '../load-source.js';

const [ROWS, FEATURES, BATCH] = [1_000_000, 49, 10_000];
const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;

function writeTable(path) {
  appendFileSync(path, `${Array.from({ length: FEATURES }, (_, at) => `x${at}`)},y\n`);
  for (let first = 0; first < ROWS; first += BATCH) {
    const lines = Array.from({ length: BATCH }, () => {
      const cells = Array.from({ length: FEATURES }, () => Math.round(2e6 * Math.random() - 1e6) / 1e6);
      return `${cells},${cells[0] + Math.random() > 0.5 ? 'yes' : 'no'}\n`;
    });
    appendFileSync(path, lines.join(''));
  }
}

async function measure(name, run) {
  globalThis.gc();
  const [start, before] = [performance.now(), process.memoryUsage.rss()];
  let peak = before;
  await run(() => (peak = Math.max(peak, process.memoryUsage.rss())));
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  console.log(`${name}: ${seconds} s, peak ${megabytes(peak)}, from ${megabytes(before)}`);
}

async function save(folder) {
  const [source, path] = [join(folder, 'table.csv'), join(folder, 'work.sepal')];
  const { writeProject } = await load('electron/engine/project/project-file.ts');
  const { readTable } = await load('electron/engine/read/read-table.ts');
  const { logistic } = await load('shared/models/logistic/index.ts');
  const { fitTask, taskFor } = await load('test/unit/support.ts');
  const { workFor } = await load('test/unit/project/penguins.ts');
  const table = await readTable(source, {}, () => {});
  const work = workFor(table, [logistic], taskFor(table, { target: 'y' }));
  const results = [{ model: work.models[0].id, result: await fitTask(table, work.task, logistic) }];
  await measure('Save', (progress) => writeProject(path, { work, table, results }, source, progress));
  console.log(`CSV ${megabytes(statSync(source).size)}, project ${megabytes(statSync(path).size)}`);
}

async function open(folder) {
  const { readProject } = await load('electron/engine/project/project-file.ts');
  await measure('Open', (progress) =>
    readProject(join(folder, 'work.sepal'), join(folder, 'copy'), progress),
  );
}

const [, script, phase, given] = process.argv;
if (phase === 'save') await save(given);
else if (phase === 'open') await open(given);
else {
  const folder = mkdtempSync(join(tmpdir(), 'sepal-bench-'));
  try {
    writeTable(join(folder, 'table.csv'));
    for (const next of ['save', 'open'])
      execFileSync(process.execPath, ['--expose-gc', script, next, folder], { stdio: 'inherit' });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
