import { findOptimum, newtonFrom } from '@shared/models/linear/optimum';
import { penalize } from '@shared/models/linear/penalized';
import { expect, test } from 'vitest';
import { ignore, loadExample, taskFor, taskOfCells, trainingData } from '../support';
import { noisyCells } from './linear-support';

function expectOptimal({ table, task }, settings) {
  const problem = penalize(trainingData(table, task), { standardize: true, ...settings }, ignore);
  const { position, converged } = findOptimum(problem);
  expect(converged).toBe(true);
  expect(newtonFrom(problem, position).position.value - position.value).toBeLessThan(1e-7);
}

test.each([
  [30_000, 20, 2, 0],
  [30_000, 20, 2, 1],
  [5_000, 15, 6, 0],
  [100, 300, 2, 1],
  [600, 10, 30, 0.01],
])(
  "on %d sorted rows, %d features and %d classes (l2 %d) Newton's method finds no more",
  (rows, features, classes, l2) => {
    expectOptimal(taskOfCells(noisyCells(1, rows, features, classes)), { l2 });
  },
);

test('nor on Digits in its own units with a slight penalty', async () => {
  const table = await loadExample('digits');
  expectOptimal({ table, task: taskFor(table, { target: 'digit' }) }, { l2: 0.01, standardize: false });
});

test.each([
  [0, 2],
  [1, 3],
  [1e-6, 3],
])('nor with rare levels and a wild value, which a sample would miss (l2 %d)', (l2, seed) => {
  const cells = noisyCells(seed, 30_000, 12, 2);
  cells.x0[7] = 1e8;
  cells.site = cells.y.map((_, row) => (row % 10_000 < 20 ? `rare${row % 10_000}` : 'usual'));
  expectOptimal(taskOfCells(cells), { l2 });
});

test('nor from a sample of several classes', () => {
  expectOptimal(taskOfCells(noisyCells(4, 20_000, 8, 4)), { l2: 1 });
});
