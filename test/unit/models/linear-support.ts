import { createRandom } from '@shared/numerics/random/random';
import { expect } from 'vitest';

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
