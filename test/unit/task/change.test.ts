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

test('dropping rows does not change the positive class', () => {
  const named = tableOf({ x: [1, 2, 3, 4, 5, null, null], y: ['a', 'a', 'a', 'b', 'b', 'b', 'b'] });
  expect(selectDataset(named, taskFor(named, { missing: 'drop' })).positive).toBe(0);
});

test('a threshold starts afresh with another target, and only then', () => {
  const strict = { ...plain, threshold: 0.7 };
  expect(change(strict, { target: 'z' }).threshold).toBeNull();
  expect(change(strict, { missing: 'drop' }).threshold).toBe(0.7);
});

test.each([
  { positive: 'no' },
  { classes: ['no', 'maybe'] },
  { classes: ['no', 'yes', 'maybe'] },
  { target: 'z' },
])('the change %j starts the cut-off afresh', (changes) =>
  expect(change(costly, changes)).toEqual({ ...plain, ...changes }),
);

test.each([
  ['0', '1'],
  ['-1', '1'],
  ['No', 'YES'],
  ['n', 'y'],
  ['FALSE', 'TRUE'],
  ['F', 'T'],
  ['neg', 'pos'],
])('of %s and %s the second is positive, though it is the commoner or listed first', (no, yes) => {
  const coded = tableOf({ x: [1, 2, 3, 4], y: [no, yes, yes, yes] });
  for (const classes of [
    [no, yes],
    [yes, no],
  ])
    expect(classes[selectDataset(coded, taskFor(coded, { classes })).positive]).toBe(yes);
});
