import { expect, test } from 'vitest';
import { importance } from '@shared/explain/importance';
import { bayesLogistic } from '@shared/models/bayes-logistic';
import { forest } from '@shared/models/forest';
import { logistic } from '@shared/models/logistic';
import { createRandom } from '@shared/numerics/random/random';
import { importanceFigure } from '@shared/present/figures/importance';
import { selectDataset } from '@shared/task/dataset';
import { scoringFits } from '@shared/validation/result';
import { fitTask, ignore, tableOf, taskFor } from '../support';
import { sigmoid } from './support';

function made(rows, noises) {
  const random = createRandom([5]);
  const column = (draw) => Array.from({ length: rows }, (_, row) => draw(row));
  const noise = Array.from({ length: noises }, (_, index) => [
    `noise ${index}`,
    column(() => random.normal()),
  ]);
  const strong = column(() => random.normal());
  const town = column(() => 'ABC'[Math.floor(3 * random.uniform())]);
  const chance = (row) => sigmoid(3 * strong[row] + 1.5 * ('ABC'.indexOf(town[row]) - 1));
  const y = column((row) => (random.uniform() < chance(row) ? 'yes' : 'no'));
  return tableOf({ ...Object.fromEntries(noise), town, strong, y });
}

async function figureOf(table, kind, validation, settings = {}) {
  const task = taskFor(table, { target: 'y', validation });
  const fits = scoringFits(await fitTask(table, task, kind, settings));
  return importanceFigure(importance(selectDataset(table, task), fits, ignore));
}

test.each([
  [logistic, { plan: 'cv', folds: 5 }],
  [logistic, { plan: 'holdout', share: 0.5 }],
  [bayesLogistic, { plan: 'holdout', share: 0.5 }, { chains: 2, warmup: 100, draws: 100 }],
  [forest, { plan: 'cv', folds: 3 }],
])(
  'real features lead, a category as one, and noise gains nothing from being memorised (%#)',
  async (kind, validation, settings = {}) => {
    const { y, series } = await figureOf(made(600, 3), kind, validation, settings);
    expect(y.names.slice(0, 2)).toEqual(['strong', 'town']);
    expect(y.names).toHaveLength(5);
    expect(series[1].x[2]).toBeGreaterThan(0);
    for (const rise of series[0].x.slice(2)) expect(rise).toBeLessThan(0.02);
  },
);

test('of many features, the strong one is found and fifteen are shown', async () => {
  const { y, caption } = await figureOf(
    made(600, 150),
    logistic,
    { plan: 'holdout', share: 0.3 },
    { l2: 20 },
  );
  expect([y.names[0], y.names.length]).toEqual(['strong', 15]);
  expect(caption).toContain('top 15 of 152');
});

test('training rows are called so', async () => {
  expect((await figureOf(made(50, 0), logistic, { plan: 'none' })).caption).toContain('the 50 training rows');
});
