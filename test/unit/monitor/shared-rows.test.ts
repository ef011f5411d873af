import { expect, test } from 'vitest';
import { findSharedRows } from '@shared/monitor/shared-rows';
import { createRandom } from '@shared/numerics/random/random';
import { everyRow } from '@shared/prepare/rows';
import { ignore, tableOf, times } from '../support';

const FEATURES = ['a', 'b', 'c', 'd'];

/** Cases whose features each have so many `values`. A higher `skew` makes the first of those commoner. */
function cases(random, rows, values, skew = 2) {
  const cell = () => Math.floor(values * random.uniform() ** skew);
  return times(rows, () => ({ a: cell(), b: cell(), c: cell(), d: cell(), y: cell() % 2 }));
}

const numbered = (rows, first) => rows.map((row, at) => ({ id: first + at, ...row }));

function sharedBy(...both) {
  const [known, found] = both.map((rows, side) => {
    const cells = Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]);
    const table = { ...tableOf(Object.fromEntries(cells)), hash: String(side) };
    return { table, rows: everyRow(table) };
  });
  const work = { steps: [], task: { target: 'y', features: FEATURES } };
  return [...findSharedRows(known, found, work, ignore)].sort((a, b) => a - b);
}

test.each([2, 5, 10, 30, 100])(
  'other cases with features of %i values are seldom taken for copies',
  (values) => {
    const random = createRandom([values]);
    const alarms = times(40, () => {
      const [old, own] = [cases(random, 1000, values), cases(random, 600, values, 2.1)];
      return [
        sharedBy(old, own),
        sharedBy(numbered(old, 1), numbered(own, 1)),
        sharedBy(numbered(old, 1), numbered(own, 2000)),
      ];
    }).flat();
    expect(alarms.filter(({ length }) => length > 0).length / alarms.length).toBeLessThanOrEqual(0.025);
  },
);

test('copies are told from cases like them by their ID, or else by features that seldom agree', () => {
  const random = createRandom([1]);
  const first = times(200, (at) => at);
  const coarse = numbered(cases(random, 1400, 4), 1);
  expect(sharedBy(coarse.slice(0, 1000), coarse.slice(800))).toEqual(first);
  const fine = cases(random, 1400, 10_000);
  expect(sharedBy(numbered(fine.slice(0, 1000), 1), numbered(fine.slice(800), 1))).toEqual(first);
});
