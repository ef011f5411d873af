import { expect, test } from 'vitest';
import { MODELS } from '@shared/models/registry';
import { selectDataset } from '@shared/task/dataset';
import { withinBudget } from '@shared/validation/budget';
import { loadExample, taskFor, taskOfCells, times } from '../support';

const CV = { validation: { plan: 'cv', folds: 5 } };
const budgetOf = ({ table, task }) => withinBudget(selectDataset(table, task), false);

async function example(name, changes) {
  const table = await loadExample(name);
  return { table, task: taskFor(table, { ...CV, ...changes }) };
}

test.each(['iris', 'penguins'])('every model runs on %s', async (name) => {
  expect(budgetOf(await example(name, { target: 'species' }))).toEqual({
    models: MODELS.map(({ id }) => id).filter((id) => id !== 'ordinal'),
    skipped: [],
  });
});

test('on Digits the sampled models are left, with their time', async () => {
  const { models, skipped } = budgetOf(await example('digits', { target: 'digit' }));
  expect(models).toEqual(expect.arrayContaining(['logistic', 'kernel', 'forest', 'majority', 'blend']));
  expect(skipped.find(({ model }) => model === 'bayes-logistic').seconds).toBeGreaterThan(30);
});

test('a model that cannot use most of the features is left, and so is a blend without folds', () => {
  const levels = (step) => times(60, (row) => 'uvw'[Math.floor(row / step) % 3]);
  const cells = { x: times(60, Math.sin), a: levels(1), b: levels(3), y: times(60, (row) => 'pq'[row % 2]) };
  const { skipped } = budgetOf(taskOfCells(cells, { validation: { plan: 'holdout', share: 0.25 } }));
  expect(skipped.map(({ model, seconds }) => [model, seconds === null])).toEqual([
    ['hierarchical', false],
    ['mixture', false],
    ['blend', true],
  ]);
});
