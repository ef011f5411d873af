import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { attemptNow } from '@shared/core/problem';
import { FILTER_TESTS } from '@shared/core/work/step';
import { applySteps, replaySteps } from '@shared/prepare/apply';
import { columnAfter, describeStep } from '@shared/prepare/kinds';
import { parseDate } from '@shared/table/parse-date';
import { compareNaturally, isNumeric, MOST_SORTED_TEXTS } from '@shared/table/table';
import { tableOf } from '../support';
import { cells } from '../table/files';

const apply = (table, ...steps) => applySteps(table, steps, () => {});
const filter = (column, test, value = '') => ({ do: 'filter', column, test, value });
const merge = (column, levels, into, rest = null) => ({ do: 'merge', column, levels, into, rest });
const cut = (column, at) => ({ do: 'cut', column, at });
const log = (column, plusOne = false) => ({ do: 'log', column, plusOne });

const table = tableOf({
  x: [1, 2.5, null, 10, -3],
  count: [0, 1, 9, null, 3],
  stage: [1, 3, 4, null, 2],
  c: ['a', 'b', 'c', null, 'a'],
});

describe('a filter', () => {
  test.each([
    [filter('x', 'is', '2,5'), [1]],
    [filter('x', 'is not', '1'), [1, 2, 3, 4]],
    [filter('x', '<', '2.5'), [0, 4]],
    [filter('x', '≤', '2.5'), [0, 1, 4]],
    [filter('x', '>', '2.5'), [3]],
    [filter('x', '≥', ' -3 '), [0, 1, 3, 4]],
    [filter('x', 'is missing'), [2]],
    [filter('c', 'is not missing'), [0, 1, 2, 4]],
    [filter('c', 'is', 'a'), [0, 4]],
    [filter('c', 'is not', 'a'), [1, 2, 3]],
    [filter('c', '>', 'a'), [1, 2]],
  ])('%j keeps the rows %j', (step, rows) => expect([...apply(table, step).sourceRows]).toEqual(rows));

  test('keeps the rows of the file through another, and drops the levels that are gone', () => {
    const filtered = apply(table, filter('count', '>', '0'), filter('c', 'is not', 'b'));
    expect([...filtered.sourceRows]).toEqual([2, 4]);
    expect(filtered.columns[3].levels).toEqual(['a', 'c']);
    expect(cells(filtered)).toEqual({ x: [null, -3], count: [9, 3], stage: [4, 2], c: ['c', 'a'] });
  });

  test('sorts the texts that are left of a column too long to have been sorted', () => {
    const n = Array.from({ length: MOST_SORTED_TEXTS + 1 }, (_, row) => row);
    const long = tableOf({ n });
    const levels = n.map((row) => `r${n.length - row}`);
    long.columns.push({ kind: 'text', name: 'id', levels, codes: Int32Array.from(n) });
    expect(apply(long, filter('n', '<', '2')).columns[1].levels).toEqual([levels[1], levels[0]]);
  });

  test('takes a date for its whole day', () => {
    const dated = tableOf({
      d: ['2024-01-30', '2024-01-31 18:00', '2024-02-01'].map((d) => parseDate(d, 'dmy')),
    });
    dated.columns[0].kind = 'date';
    expect([...apply(dated, filter('d', '≤', '2024-01-31')).sourceRows]).toEqual([0, 1]);
    expect([...apply(dated, filter('d', 'is', '31 Jan 2024')).sourceRows]).toEqual([1]);
    for (const doubtful of ['01/02/2024', '24-01-31'])
      expect(() => apply(dated, filter('d', '<', doubtful))).toThrow('Type it as YYYY-MM-DD');
  });
});

test('distinct keeps the first of equal rows, in which gaps are equal and so are 0 and -0', () => {
  const twins = tableOf({ id: [1, 2, 3, 4, 5], x: [0, null, -0, null, 0], c: ['a', null, 'a', null, 'b'] });
  expect(apply(twins, { do: 'distinct' }).rows).toBe(5);
  expect([...apply(twins, { do: 'distinct', ignoring: ['id'] }).sourceRows]).toEqual([0, 1, 4]);
});

test('codes merge into a category, against the rest or beside it', () => {
  expect(cells(apply(table, merge('stage', ['3', '4'], 'late', 'early'))).stage).toEqual([
    'early',
    'late',
    'late',
    null,
    'early',
  ]);
  expect(apply(table, merge('stage', ['3', '4'], '3+')).columns[2]).toMatchObject({
    kind: 'category',
    levels: ['1', '2', '3+'],
  });
  expect(cells(apply(table, merge('c', ['a'], 'c'))).c).toEqual(['c', 'b', 'c', null, 'c']);
});

test.each([2.5, -1, 10])('a cut at %d has its low level first, and shares the other columns', (at) => {
  const { columns } = apply(table, cut('x', at));
  expect(columns[0].levels.toSorted(compareNaturally)).toEqual([`below ${at}`, `from ${at} up`]);
  expect([...columns[0].codes]).toEqual(cells(table).x.map((x) => (x === null ? -1 : Number(x >= at))));
  expect(columns[1]).toBe(table.columns[1]);
});

test('zeros have no logarithm, and the remedy adds one', () => {
  const { problem } = attemptNow(() => apply(table, log('count')));
  expect(problem.message).toContain('Row 1 holds 0');
  expect(cells(apply(table, problem.remedy.step))['log(1 + count)']).toEqual([
    0,
    Math.log1p(1),
    Math.log1p(9),
    null,
    Math.log1p(3),
  ]);
  expect(['count', 'x'].map((name) => columnAfter(problem.remedy.step, name))).toEqual([
    'log(1 + count)',
    'x',
  ]);
});

test.each([
  [[filter('count', '>', '0'), log('x')], 'Row 5 holds -3'],
  [[filter('x', '>', '99')], 'No row would be left'],
  [[filter('x', '>', 'big')], '“big” is not a number'],
  [[filter('x', '>', '')], '“” is not a number'],
  [[filter('x', '>', '1,500')], 'could be 1.5 or 1500'],
  [[log('gone')], 'no column “gone”'],
  [[log('c')], 'holds labels, not numbers'],
  [[cut('x', 99)], 'No value is 99 or more'],
  [[merge('c', ['z'], 'y')], 'None of those levels occurs'],
  [[merge('c', ['a'], ' ')], 'needs a name'],
  [[merge('c', ['a'], 'y', 'y')], 'different names'],
])('%j is refused with the step and its cause', (steps, cause) => {
  expect(() => apply(table, ...steps)).toThrow(cause);
  expect(() => apply(table, ...steps)).toThrow(describeStep(steps.at(-1)));
});

test('a logarithm never takes the name of another column', () => {
  expect(() => apply(tableOf({ x: [1], 'log(x)': [0] }), log('x'))).toThrow('already a column “log(x)”');
});

test('a replay keeps every row, and takes what the first table would refuse', () => {
  const steps = [
    filter('x', '>', '5'),
    { do: 'distinct' },
    log('gone'),
    log('x'),
    cut('n', 9),
    merge('c', ['z'], 'y', 'other'),
  ];
  const fresh = tableOf({ x: [1, 0, -2, -2], n: [1, 2, 3, 3], c: ['new', null, 'b', 'b'] });
  expect(cells(replaySteps(fresh, steps))).toEqual({
    'log(x)': [0, null, null, null],
    n: Array(4).fill('below 9'),
    c: ['other', null, 'other', 'other'],
  });
});

test('after any steps the columns keep their invariants, and the first table is unchanged', () => {
  const name = fc.constantFrom('x', 'count', 'stage', 'c', 'log(stage)');
  const level = fc.constantFrom('a', 'b', 'c', '1', '3', '10', 'A');
  const step = fc.oneof(
    fc.tuple(name, fc.constantFrom(...FILTER_TESTS), level).map((parts) => filter(...parts)),
    fc.tuple(name, fc.array(level), level, fc.option(level)).map((parts) => merge(...parts)),
    fc.tuple(name, fc.integer({ min: -1, max: 4 })).map((parts) => cut(...parts)),
    fc.tuple(name, fc.boolean()).map((parts) => log(...parts)),
    fc.constant({ do: 'distinct' }),
  );
  const before = structuredClone(table);
  const holds = (steps) => {
    const outcome = attemptNow(() => apply(table, ...steps));
    if (!outcome.ok) return void expect(outcome.problem.code).not.toBe('internal');
    for (const column of outcome.value.columns.filter((one) => !table.columns.includes(one))) {
      const array = isNumeric(column) ? column.values : column.codes;
      expect(array).toHaveLength(outcome.value.rows);
      expect(array.buffer).toBeInstanceOf(SharedArrayBuffer);
      expect(array.some((cell) => Math.abs(cell) === Infinity)).toBe(false);
      if (isNumeric(column)) continue;
      expect([...new Set(column.levels)].sort(compareNaturally)).toEqual(column.levels);
      expect(new Set(array.filter((code) => code !== -1))).toEqual(new Set(column.levels.keys()));
    }
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 3 }), holds), { seed: 1, numRuns: 1000 });
  expect(table).toEqual(before);
});
