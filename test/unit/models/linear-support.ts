import { expect } from 'vitest';
import { createRandom } from '@shared/numerics/random/random';
import { isMissing } from '@shared/table/table';
import { loadExample, times } from '../support';

export const estimatesOf = (result) => result.parts.coefficients.rows.map((row) => row.estimate);

export function expectRelative(actual, expected, tolerance) {
  expect(actual.length).toBe(expected.length);
  expected.forEach((value, i) => expect(Math.abs(actual[i] / value - 1)).toBeLessThanOrEqual(tolerance));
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

/** The cells of the complete rows of Penguins, and the survey weights `w` that odds.R gives them. */
export async function completePenguins() {
  const { columns, rows } = await loadExample('penguins');
  const complete = times(rows, (row) => row).filter(
    (row) => !columns.some((column) => isMissing(column, row)),
  );
  const cells = Object.fromEntries(
    columns.map(({ name, values, levels, codes }) => [
      name,
      complete.map((row) => (values ? values[row] : levels[codes[row]])),
    ]),
  );
  return { ...cells, w: cells.flipper_length_mm.map((length) => 0.5 + (length % 7) / 3) };
}
