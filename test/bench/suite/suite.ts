/**
 * Real tables, as a user meets them: `sepal compare` at its defaults on two thirds of the rows, in a new process, and
 * `sepal predict` on the rest. tables.tsv names each table's R package, whose help page has its source and credit, and
 * gives the test log-loss of CatBoost 1.2.10 at its defaults.
 */

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mean, median } from 'd3-array';
import Papa from 'papaparse';
import { PYTHON } from '../peers';

const HERE = 'test/bench/suite';
const FOLDER = join(tmpdir(), 'sepal-bench', 'suite');
/** Added to both log-losses, so that a table which every model gets right does not rule the mean. */
const FLOOR = 0.02;

const readRows = (path: string) =>
  Papa.parse<Record<string, string>>(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true }).data;
const geometricMean = (values: number[]) => Math.exp(mean(values, Math.log) ?? NaN);
const sepal = (...args: string[]) =>
  execFileSync(process.execPath, ['out/cli/cli.js', ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 });

function makeTables(): void {
  if (spawnSync('Rscript', [`${HERE}/make-tables.R`, `${HERE}/tables.tsv`, FOLDER]).status === 0) return;
  throw new Error(
    'The suite needs R and its tables: on Debian, `apt install r-cran-{modeldata,mlbench,kernlab,aer,car}`.',
  );
}

export function trainingFile(name: string): string {
  const file = join(FOLDER, `${name}.train.csv`);
  if (!existsSync(file)) makeTables();
  return file;
}

/** Runs the tables that are named, or all of them. CatBoost is timed beside Sepal where Python has it. */
export function runSuite(names: string[], printRow: (...cells: string[]) => void): void {
  const tables = readRows(`${HERE}/tables.tsv`).filter(
    ({ name }) => names.length === 0 || names.includes(name),
  );
  if (!tables.every(({ name }) => existsSync(join(FOLDER, `${name}.test.csv`)))) makeTables();
  const hasCatBoost = spawnSync(PYTHON, ['-c', 'import catboost, pandas']).status === 0;
  const [project, predictions] = ['project.sepal', 'predictions.csv'].map((name) => join(FOLDER, name));

  printRow('table', 'recommended', 'loss/CatBoost', 'seconds', 'time/CatBoost');
  const results = tables.map(({ name, target, catboost }) => {
    const [training, test] = ['train', 'test'].map((part) => join(FOLDER, `${name}.${part}.csv`));
    const start = performance.now();
    const { recommended } = JSON.parse(
      sepal('compare', training, '--target', target, '--save', project, '--json'),
    );
    const seconds = (performance.now() - start) / 1000;
    sepal('predict', project, test, '--out', predictions);
    const logLoss =
      mean(readRows(predictions), (row) => -Math.log(Math.max(1e-6, Number(row[`p(${row[target]})`])))) ??
      NaN;
    const loss = (logLoss + FLOOR) / (Number(catboost) + FLOOR);
    const time = hasCatBoost
      ? seconds / Number(execFileSync(PYTHON, [`${HERE}/catboost_peer.py`, training, target]))
      : NaN;
    printRow(name, recommended, loss.toFixed(3), seconds.toFixed(1), hasCatBoost ? time.toFixed(2) : '');
    return { loss, seconds, time };
  });
  const [loss, time] = (['loss', 'time'] as const).map((key) =>
    geometricMean(results.map((result) => result[key])),
  );
  printRow(
    'geometric mean, median',
    '',
    loss.toFixed(3),
    median(results, ({ seconds }) => seconds)?.toFixed(1) ?? '',
    hasCatBoost ? time.toFixed(2) : '',
  );
  printRow('goal', '', '0.95', '5', '1');
}
