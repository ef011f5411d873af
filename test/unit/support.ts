import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runStep } from '@shared/fitting/context';
import { fitSplit, prepareTraining } from '@shared/fitting/fit-split';
import { assembleResult } from '@shared/fitting/result';
import { resolveSettings } from '@shared/models/settings';
import { compareNaturally } from '@shared/table/table';
import { findColumn, selectDataset } from '@shared/task/dataset';
import { splitsOf } from '@shared/task/folds';
import { suggestTask } from '@shared/task/suggest';
import { readTable } from '../../electron/engine/read/read-table';

const ignore = () => {};
const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const examplePath = (name) => inRepository(`examples/${name}.csv`);
export const loadExample = (name) => readTable(examplePath(name), {}, ignore);
export const referenceText = (file) => readFileSync(inRepository(`test/fixtures/reference/${file}`), 'utf8');
export const reference = (name) => JSON.parse(referenceText(`${name}.json`));

function columnOf(name, cells) {
  if (cells.every((cell) => typeof cell !== 'string')) {
    return { kind: 'number', name, values: Float64Array.from(cells, (cell) => cell ?? NaN) };
  }
  const levels = [...new Set(cells.filter((cell) => cell !== null))].sort(compareNaturally);
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  return { kind: 'category', name, levels, codes: Int32Array.from(cells, (cell) => codeOf.get(cell) ?? -1) };
}

/** A table from `{ name: cells }`, where null is a missing cell. */
export function tableOf(cellsByName) {
  const columns = Object.entries(cellsByName).map(([name, cells]) => columnOf(name, Array.from(cells)));
  const rows = Object.values(cellsByName)[0].length;
  return { name: 'made.csv', hash: 'made', rows, columns, reading: {}, warnings: [] };
}

/** The suggested task, scored on its training rows unless `changes` says otherwise. */
export function taskFor(table, changes = {}) {
  const target = changes.target === undefined ? undefined : findColumn(table, changes.target);
  return { ...suggestTask(table, target), validation: { plan: 'none' }, ...changes };
}

/** Runs everything on the calling thread. */
export const inlineHost = {
  poll: ignore,
  progress: ignore,
  now: () => performance.now(),
  runSteps: async (step, runs) => runs.map((run) => runStep(step, run, inlineHost)),
};

/** What the task's final fit is handed. */
export function trainingData(table, task) {
  return prepareTraining(selectDataset(table, task), splitsOf(task.validation)[0], ignore).data;
}

export async function fitTask(table, task, kind, given = {}) {
  const dataset = selectDataset(table, task);
  const settings = resolveSettings(kind.settings, given);
  const outcomes = [];
  for (const split of splitsOf(task.validation))
    outcomes.push(await fitSplit(dataset, split, kind, settings, inlineHost));
  return assembleResult(dataset, outcomes, ignore);
}
