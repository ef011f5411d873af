import { createContext } from '@shared/fitting/context';
import { createRandom } from '@shared/numerics/random';
import { expect } from 'vitest';
import { fitTask, inlineHost, tableOf, taskFor } from '../support';

export const ignore = () => {};
export const contextFor = (changes = {}) => ({
  ...createContext({ final: true, path: [1] }, inlineHost),
  ...changes,
});

export const codesOf = (result) => result.warnings.filter(({ note }) => !note).map(({ code }) => code);
export const warningOf = (result, code) => result.warnings.find((warning) => warning.code === code);
export const estimatesOf = (result) => result.parts.coefficients.rows.map((row) => row.estimate);

export function expectWithin(actual, expected, tolerance) {
  expect(actual.length).toBe(expected.length);
  Array.from(expected).forEach((value, i) =>
    expect(Math.abs(actual[i] - value)).toBeLessThanOrEqual(tolerance),
  );
}

export function expectRelative(actual, expected, tolerance) {
  expect(actual.length).toBe(expected.length);
  expected.forEach((value, i) => expect(Math.abs(actual[i] / value - 1)).toBeLessThanOrEqual(tolerance));
}

/** Fails on any NaN or infinity, however deep. */
export function expectFinite(value) {
  const faulty = (item) => {
    if (typeof item === 'number') return !Number.isFinite(item);
    if (typeof item === 'string') return /NaN|Infinity|undefined/.test(item);
    return item !== null && typeof item === 'object' && Object.values(item).some(faulty);
  };
  expect(faulty(value)).toBe(false);
}

/** True classes by most probable classes. */
export function confusionOf({ scored: { classes, truth, probabilities } }) {
  const counts = classes.map(() => classes.map(() => 0));
  truth.forEach((label, row) => {
    const own = probabilities.subarray(row * classes.length, (row + 1) * classes.length);
    counts[label][own.indexOf(Math.max(...own))]++;
  });
  return counts;
}

export function withColumn(table, name, change) {
  const columns = table.columns.map((column) =>
    column.name === name ? { ...column, values: column.values.map(change) } : column,
  );
  return { ...table, columns };
}

/** The task of predicting `y` from all the other columns. */
export function taskOfCells(cells, changes = {}) {
  const table = tableOf(cells);
  const features = Object.keys(cells).filter((name) => name !== 'y');
  return { table, task: taskFor(table, { target: 'y', features, ...changes }) };
}

export function fitCells(cells, kind, settings, changes) {
  const { table, task } = taskOfCells(cells, changes);
  return fitTask(table, task, kind, settings);
}

/** Correlated features of unlike units, and overlapping classes `c0`, `c1`, … that depend on them. */
export function noisyCells(seed, rows, features, classes) {
  const random = createRandom([seed]);
  const draw = (length) => Array.from({ length }, () => random.normal());
  const labels = Array.from({ length: rows }, (_, row) => Math.floor((row * classes) / rows));
  const common = draw(rows);
  const cells = { y: labels.map((label) => `c${label}`) };
  for (let feature = 0; feature < features; feature++) {
    const means = draw(classes).map((mean) => (0.7 * mean) / Math.sqrt(features));
    const unit = 1 + (feature % 3);
    cells[`x${feature}`] = labels.map(
      (label, row) => unit * (means[label] + common[row] + random.normal() + 1),
    );
  }
  return cells;
}
