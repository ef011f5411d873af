import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { resolveSettings } from '@shared/core/work/settings';
import { createContext, runSubtask } from '@shared/pipeline/context';
import { designMatrix } from '@shared/preprocess/design/encoding';
import { compareNaturally } from '@shared/table/table';
import { findColumn, selectDataset } from '@shared/task/dataset';
import { splitsOf } from '@shared/task/folds';
import { withOwnTerms } from '@shared/task/own-terms';
import { suggestTask } from '@shared/task/suggest';
import { allSplits, needsCutoffFolds } from '@shared/validation/cutoff-folds';
import { fitSplit, trainingRows } from '@shared/validation/fit-split';
import { assembleResult } from '@shared/validation/result';
import { readTable } from '../../electron/engine/read/read-table';

export const ignore = () => {};
export const times = (length, make) => Array.from({ length }, (_, index) => make(index));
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

/** The table with `change` applied to each value of the named number columns. */
export function withValues(table, names: string[], change: (value: number, row: number) => number) {
  const columns = table.columns.map((column) =>
    names.includes(column.name) ? { ...column, values: column.values.map(change) } : column,
  );
  return { ...table, columns };
}

/** The task for `y`, `class`, `species` or else the last column, scored on its training rows. `changes` come on top. */
export function taskFor(table, changes = {}) {
  const meant =
    table.columns.findLast(({ name }) => /^(y|class|species)$/.test(name)) ?? table.columns.at(-1);
  const target = changes.target === undefined ? meant : findColumn(table, changes.target);
  return { ...suggestTask(table, target), validation: { plan: 'none' }, ...changes };
}

/** Runs everything on the calling thread. */
export const inlineHost = {
  poll: ignore,
  progress: ignore,
  now: () => performance.now(),
  runSubtasks: async (subtask, runs) => runs.map((run) => runSubtask(subtask, run, inlineHost)),
};

export const contextFor = (path = [1], changes = {}) => ({
  ...createContext({ final: true, path }, inlineHost),
  ...changes,
});

/** What the task's final fit is handed. */
export function trainingData(table, task) {
  const rows = trainingRows(selectDataset(table, task), splitsOf(task.validation)[0]);
  const { labels, groups, classes, positive } = rows;
  return { ...designMatrix.learn(rows, rows, ignore).input, labels, groups, classes, positive };
}

export const fitTask = async (table, task, kind, given, own = {}) =>
  fitDataset(withOwnTerms(selectDataset(table, task), own), kind, given, needsCutoffFolds(task));

export async function fitDataset(dataset, kind, given = {}, cutoffFolds = false) {
  const settings = resolveSettings(kind.settings, given);
  const outcomes = [];
  for (const one of allSplits(dataset, cutoffFolds))
    outcomes.push(await fitSplit(one.dataset, one.split, kind, settings, inlineHost));
  return assembleResult(dataset, outcomes, ignore);
}

/** The task of predicting `y` from all the other columns. */
export function taskOfCells(cells, changes = {}) {
  const table = tableOf(cells);
  const features = Object.keys(cells).filter((name) => name !== 'y');
  return { table, task: taskFor(table, { target: 'y', features, ...changes }) };
}

export function fitCells(cells, kind, settings, changes, own) {
  const { table, task } = taskOfCells(cells, changes);
  return fitTask(table, task, kind, settings, own);
}

/** Of warnings and notes alike. */
export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
export const codesWithoutNotes = ({ warnings }) =>
  codesOf({ warnings: warnings.filter(({ note }) => !note) });
export const warningOf = ({ warnings }, code) => warnings.find((warning) => warning.code === code);

export function expectNear(actual, expected, tolerance) {
  expect(Math.abs(actual - expected)).toBeLessThan(tolerance);
}

export function expectWithin(actual, expected, tolerance) {
  expect(actual.length).toBe(expected.length);
  Array.from(expected).forEach((value, i) =>
    expect(Math.abs(actual[i] - value)).toBeLessThanOrEqual(tolerance),
  );
}

function notFinite(value: unknown, path = ''): string[] {
  if (typeof value === 'number') return Number.isFinite(value) ? [] : [path];
  if (ArrayBuffer.isView(value)) return value.every(Number.isFinite) ? [] : [path];
  if (typeof value === 'string') return /NaN|Infinity|undefined|n\/a/.test(value) ? [path] : [];
  if (value === null || typeof value !== 'object') return [];
  return Object.entries(value).flatMap(([key, inner]) => notFinite(inner, `${path}.${key}`));
}

/** Fails on any NaN or infinity, however deep and in text too, and names its path. */
export function expectFinite(value) {
  expect(notFinite(value)).toEqual([]);
}
