import { expect, test } from 'vitest';
import { changeTask } from '@shared/task/change';
import { selectDataset } from '@shared/task/dataset';
import { tableOf, taskFor } from '../support';

const table = tableOf({ x: [1, 2, 3, 4, 5, null, null], y: ['yes', 'yes', 'yes', 'no', 'no', 'no', 'no'] });
const plain = taskFor(table);
const costly = { ...plain, cutoffRule: { by: 'costs', miss: 10, alarm: 1 } };
const change = (task, changes) => changeTask(task, changes, () => 'yes');
const positiveOf = (task) => task.classes[selectDataset(table, task).positive];

test('setting a cut-off changes nothing that a fit depends on', () => {
  expect(change(change(plain, { cutoff: 0.2 }), { cutoff: 0.3 })).toEqual({ ...plain, cutoff: 0.3 });
});

test.each([costly, { ...plain, cutoff: 0.2 }])('dropping rows leaves a cut-off with its class', (task) => {
  const dropped = change(task, { missing: 'drop' });
  expect(dropped).toMatchObject({ cutoff: task.cutoff, cutoffRule: task.cutoffRule });
  expect(positiveOf(dropped)).toBe('yes');
});

test('without a cut-off, dropping rows may change the positive class, which is said', () => {
  const dropped = change(plain, { missing: 'drop' });
  const { remedy } = selectDataset(table, dropped).warnings.find(({ code }) => code === 'positive-changed');
  expect([positiveOf(dropped), positiveOf({ ...dropped, ...remedy.task })]).toEqual(['no', 'yes']);
});

test.each([
  { positive: 'no' },
  { classes: ['no', 'maybe'] },
  { classes: ['no', 'yes', 'maybe'] },
  { target: 'z' },
])('the change %j starts the cut-off afresh', (changes) =>
  expect(change(costly, changes)).toEqual({ ...plain, ...changes }),
);
