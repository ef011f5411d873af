import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { checkData } from '@shared/checks/check-data';
import { attemptNow } from '@shared/core/problem';
import { evaluate } from '@shared/metrics/metrics';
import { forest } from '@shared/models/forest';
import { createRandom } from '@shared/numerics/random/random';
import { selectDataset } from '@shared/task/dataset';
import { assignFolds } from '@shared/task/folds';
import { reconcileTask } from '@shared/task/reconcile';
import { taskChangeOf } from '@shared/task/remedies';
import { describeValidation } from '@shared/task/validation';
import { fitTask, tableOf, taskFor } from '../support';

const CV = { plan: 'cv', folds: 5 };
const HOLDOUT = { plan: 'holdout', share: 0.25 };
const ORDERED = { plan: 'ordered', share: 0.25 };
const BY_DAY = { ...ORDERED, by: 'day' };
const codes = (warnings) => warnings.map(({ code }) => code);
const datasetOf = (table, changes) => selectDataset(table, taskFor(table, changes));
const problemOf = (table, changes) => attemptNow(() => datasetOf(table, changes)).problem;

/** Ten near-copies of each patient, whose class has nothing to do with the features. */
function patients(count) {
  const random = createRandom([3]);
  const ofEach = (make) => {
    const own = range(count).map(make);
    return range(10 * count).map((row) => own[row % count]);
  };
  const feature = () => ofEach(random.normal).map((value) => value + 0.02 * random.normal());
  return tableOf({
    patient_id: ofEach((id) => 1000 + id),
    ...Object.fromEntries(range(4).map((j) => [`x${j}`, feature()])),
    y: ofEach(() => (random.uniform() < 0.5 ? 'ill' : 'well')),
  });
}

function byDay(day, more = {}) {
  return tableOf({ day, x: day.map((_, row) => row % 3), ...more, y: day.map((_, row) => 'ab'[row % 2]) });
}

test('near-copies of each patient score far above chance until they are grouped', async () => {
  const table = patients(200);
  const accuracy = async (group) => {
    const task = taskFor(table, { validation: CV, group });
    const { scored, ranking } = await fitTask(table, task, forest, { trees: 30 });
    expect(scored.groups?.length).toBe(group ? 2000 : undefined);
    return evaluate(scored, ranking, task).metrics.accuracy;
  };
  expect(await accuracy(null)).toBeGreaterThan(0.95);
  // Three standard errors of 200 tosses.
  expect(Math.abs((await accuracy('patient_id')) - 0.5)).toBeLessThan(3 * Math.sqrt(0.25 / 200));
});

test.each([CV, HOLDOUT, ORDERED])('no group is divided and no fold is empty under $plan', (validation) => {
  for (const seed of range(100)) {
    const random = createRandom([seed]);
    const count = 5 + (seed % 20);
    const groups = Int32Array.from(range(120), (row) => (row < count ? row : count * random.uniform() ** 3));
    const labels = groups.map(() => 4 * random.uniform() ** 2);
    const foldOf = assignFolds(labels, validation, seed, groups);
    expect(foldOf).toEqual(groups.map((group) => foldOf[group]));
    expect(new Set(foldOf).size).toBe(validation.folds ?? 2);
  }
});

test('grouped folds are as stratified as the groups allow, and follow the seed', () => {
  const groups = Int32Array.from(range(300), (row) => row / 3);
  const labels = groups.map((group) => Number(group < 20));
  const held = (foldOf, fold) =>
    [0, 1].map((k) => labels.filter((label, at) => label === k && foldOf[at] === fold).length);
  for (const fold of range(5)) expect(held(assignFolds(labels, CV, 1, groups), fold)).toEqual([48, 12]);
  expect(held(assignFolds(labels, HOLDOUT, 1, groups), 0)).toEqual([60, 15]);
  expect(assignFolds(labels, CV, 1, groups)).not.toEqual(assignFolds(labels, CV, 2, groups));
});

describe('the group column', () => {
  const table = tableOf({ site: [...'aabbcc', null, null], x: range(8), y: [...'pqpqpqpq'] });

  test('is never a feature, and a gap in it is a group of its own', () => {
    const { features, groups, warnings } = datasetOf(table, { group: 'site', features: ['site', 'x'] });
    expect(features.map(({ name }) => name)).toEqual(['x']);
    expect([...groups]).toEqual([0, 0, 1, 1, 2, 2, 3, 4]);
    expect(codes(warnings)).toEqual(['group-not-feature', 'group-missing']);
  });

  test('is refused where it is the target or has too few groups', () => {
    expect(problemOf(table, { group: 'y' }).code).toBe('target-is-group');
    const { code, message, remedy } = problemOf(table, {
      group: 'site',
      validation: { plan: 'cv', folds: 6 },
    });
    expect([code, message]).toEqual([
      'too-few-groups',
      '6 folds need at least 6 groups, and “site” has only 5.',
    ]);
    expect(problemOf(table, { group: 'site', ...remedy.task })).toBeUndefined();
  });

  test('is refused where one of two classes lies in a single group', () => {
    const lopsided = tableOf({ site: [...'aabcdef'], x: range(7), y: [...'ppqqqqq'] });
    expect(problemOf(lopsided, { group: 'site', validation: CV }).message).toContain('“p” has only 1 group');
  });

  test('is named with the plan', () => {
    expect(describeValidation(CV, 'site')).toBe('5-fold stratified cross-validation, grouped by “site”');
  });
});

describe('a split by date', () => {
  test('tests on the latest rows, and trains on those without a date', () => {
    const { foldOf, warnings } = datasetOf(byDay([8, 7, null, 1, 2, 3, 4, 5, 6]), { validation: BY_DAY });
    expect([...foldOf]).toEqual([0, 0, -1, -1, -1, -1, -1, -1, -1]);
    expect(warnings.map(({ message }) => message)).toContain('1 row has no “day”, and is a training row.');
  });

  test.each([
    [[1, 2, 3, 4, 5, 5, 5, 5], 4],
    [[1, 2, 3, 3, 3, 3, 3, 4], 1],
    [[1, 2, 3, 4, 5, 6, 6, 7], 3],
  ])('keeps the ties of %j on one side', (day, tested) => {
    expect(datasetOf(byDay(day), { validation: BY_DAY }).foldOf.indexOf(0)).toBe(day.length - tested);
  });

  test('holds a group out by its latest row, and counts the earlier rows that come with it', () => {
    const table = byDay([1, 2, 3, 4, 5, 6, 7, 8], { who: [...'abbccdda'] });
    const { foldOf, warnings } = datasetOf(table, { validation: BY_DAY, group: 'who' });
    expect([...foldOf]).toEqual([0, -1, -1, -1, -1, -1, -1, 0]);
    expect(codes(warnings)).toContain('group-spans-split');
  });

  test('is refused where the column gives no order', () => {
    expect(problemOf(byDay([1, 1, null, 1]), { validation: BY_DAY }).code).toBe('no-later-rows');
    expect(problemOf(byDay([...'abcd']), { validation: BY_DAY }).code).toBe('unordered-column');
  });
});

test('an ID that repeats is pointed out, until the rows are grouped by it', () => {
  const table = patients(40);
  const check = (task) => checkData(table, task, selectDataset(table, task), () => {});
  const task = taskFor(table, { validation: CV, group: null });
  const warning = check(task).find(({ code }) => code === 'repeated-id');
  expect(warning.note).toBeUndefined();
  expect(warning.remedy.task.group).toBe('patient_id');
  expect(codes(check({ ...task, ...taskChangeOf(warning.remedy, task) }))).not.toContain('repeated-id');
});

test('the group and the date follow a renamed column, and go with a removed one', () => {
  const before = byDay([1, 2, 3, 4], { who: [...'aabb'] });
  const task = taskFor(before, { validation: BY_DAY, group: 'who', features: ['x'] });
  const renamed = {
    ...before,
    columns: before.columns.map((column) => ({ ...column, name: `${column.name}2` })),
  };
  expect(reconcileTask(before, renamed, task)).toMatchObject({ group: 'who2', validation: { by: 'day2' } });
  const cut = { ...before, columns: before.columns.filter(({ name }) => name.length === 1) };
  const { group, validation } = reconcileTask(before, cut, task);
  expect([group, validation]).toEqual([null, ORDERED]);
});
