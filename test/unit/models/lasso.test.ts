import { expect, test } from 'vitest';
import { logistic } from '@shared/models/logistic';
import { createRandom } from '@shared/numerics/random/random';
import { predict } from '@shared/pipeline/pipeline';
import { selectionOf } from '@shared/validation/selection';
import {
  codesWithoutNotes,
  expectWithin,
  fitCells,
  ignore,
  reference,
  tableOf,
  times,
  warningOf,
} from '../support';
import { completePenguins } from './linear-support';

const birds = await completePenguins();
const features = ['bill_length_mm', 'bill_depth_mm', 'flipper_length_mm', 'body_mass_g'];

test.each(reference('odds').nets)(
  'matches glmnet on $target with $settings (weighted: $weighted)',
  async ({ target, settings, weighted, estimates, predicted }) => {
    const task = {
      features,
      ...(target === 'sex' && { positive: 'male' }),
      ...(weighted && { weights: { column: 'w', as: 'survey' } }),
    };
    const { fit, parts } = await fitCells({ ...birds, y: birds[target] }, logistic, settings, task);
    const found = parts.coefficients.rows.map(({ estimate }) => estimate);
    expect(found.map((value) => value === 0)).toEqual(estimates.map((value) => value === 0));
    expectWithin(
      found.map((value, at) => (value === 0 ? 1 : value / estimates[at])),
      found.map(() => 1),
      1e-3,
    );
    const probabilities = predict(
      fit,
      { columns: tableOf(birds).columns, index: Int32Array.of(0, 199, 299) },
      ignore,
    );
    expectWithin(
      probabilities.filter((_, at) => target !== 'sex' || at % 2 === 1),
      predicted,
      1e-5,
    );
  },
);

/** Forty numbers, of which the first three decide the class with this `strength`. */
function sparseTable(seed, classes, strength) {
  const random = createRandom([seed]);
  const x = times(40, () => times(400, () => random.normal()));
  const y = times(400, (row) => {
    const scores = [0, x[0][row] - x[1][row] + x[2][row], x[1][row] + x[2][row]].slice(0, classes);
    const noisy = scores.map((score) => strength * score - Math.log(-Math.log(random.uniform())));
    return 'abc'[noisy.indexOf(Math.max(...noisy))];
  });
  return { ...Object.fromEntries(x.map((values, j) => [`x${j}`, values])), y };
}

const CV = { validation: { plan: 'cv', folds: 5 } };

test.each([2, 3])(
  'finds a sparse truth among %i classes in every fold, and beats the ridge',
  async (classes) => {
    const cells = sparseTable(classes, classes, 1);
    const result = await fitCells(cells, logistic, { l1: 1 }, CV);
    const selected = selectionOf(result).features;
    expect(selected.slice(0, 3).map(({ kept, folds }) => [kept, folds])).toEqual(times(3, () => [true, 5]));
    expect(selected.filter(({ kept }) => !kept).length).toBeGreaterThan(18);
    expect(result.ranking.logLoss).toBeLessThan((await fitCells(cells, logistic, {}, CV)).ranking.logLoss);
    expect(warningOf(result, 'features-dropped').message).toMatch(/^The penalty kept \d+ of 40 features/);
    expect([codesWithoutNotes(result), result.unusedFeatures]).toEqual([[], []]);
    expect(result.parts.coefficients.rows.every(({ p, interval }) => p === null && interval === null)).toBe(
      true,
    );
  },
);

test('gains nothing on noise, since each fold chooses from its own rows', async () => {
  const { ranking } = await fitCells(sparseTable(5, 2, 0), logistic, { l1: 1 }, CV);
  expect(ranking.logLoss).toBeGreaterThan(Math.LN2 - 0.005);
});

test('without a penalty the share changes nothing', async () => {
  const cells = sparseTable(6, 2, 1);
  const [plain, shared] = [
    await fitCells(cells, logistic, { l2: 0 }),
    await fitCells(cells, logistic, { l2: 0, l1: 1 }),
  ];
  expect(shared.parts).toEqual(plain.parts);
  expect(selectionOf(shared)).toBeUndefined();
});
