import { expect, test } from 'vitest';
import { applySteps, replaySteps } from '@shared/prepare/apply';
import { reviseSteps } from '@shared/prepare/revise';
import { joinedColumns } from '@shared/prepare/steps/join';
import { cellText } from '@shared/table/table';
import { tiedToTarget } from '@shared/task/formula-leaks';
import { ignore, tableOf, times } from '../support';

const file = { source: { id: 'b', name: 'more.csv' }, reading: {} };
const append = { do: 'append', file };
const cells = ({ columns, rows }) =>
  Object.fromEntries(columns.map((column) => [column.name, times(rows, (row) => cellText(column, row))]));
const apply = (own, other, ...steps) => applySteps(tableOf(own), steps, ignore, { b: tableOf(other) });
function joinOn(own, other, ...names) {
  const keys = names.map((name) => ({ column: name, other: name }));
  return {
    do: 'join',
    file,
    keys,
    columns: joinedColumns(Object.keys(own), Object.keys(other), keys, file.source),
  };
}
const join = (own, other, ...names) => apply(own, other, joinOn(own, other, ...names));

test('a join on two keys gives the rows of pandas', () => {
  // left.merge(right, how='left', on=['a', 'b'], suffixes=('', ' (more)'))
  const left = { a: [2, 1, 2, 3, 1], b: ['x', 'x', 'y', 'x', 'x'], v: [1, 2, 3, 4, 5] };
  const right = { b: ['y', 'x', 'x', 'z'], a: [2, 2, 1, 3], v: [10, 20, 30, 40], w: ['p', null, 'q', 'r'] };
  const joined = join(left, right, 'a', 'b');
  expect(cells(joined)).toEqual({
    ...cells(tableOf(left)),
    'v (more)': ['20', '30', '10', null, '30'],
    w: [null, 'q', 'p', null, 'q'],
  });
  expect(joined.columns.at(-1).levels).toEqual(['p', 'q']);
  expect(joined.removals[0].note).toContain('4 of 5 rows matched.');
});

test('keys match across kinds and spellings, and blanks never do', () => {
  expect(
    cells(
      join({ k: [7, 0, 1.5, 70, null] }, { k: ['007', '00', '1.50', null, null], v: [1, 2, 3, 4, 5] }, 'k'),
    ).v,
  ).toEqual(['1', '2', '3', null, null]);
  const own = { k: [' Ab ', '12345678901234567891'] };
  expect(cells(join(own, { k: ['aB', '12345678901234567892'], v: [1, 2] }, 'k')).v).toEqual(['1', null]);
});

test('a key that repeats or never matches is refused', () => {
  expect(() => join({ k: [7] }, { k: ['7', '8', '07'], v: [1, 2, 3] }, 'k')).toThrow(
    'row 1 has “7” and row 3 has “07”',
  );
  expect(() => join({ k: [7] }, { k: [8], v: [1] }, 'k')).toThrow('No row has a match');
});

test('a joined target is not tied to its key, and a later step holds its join in place', () => {
  const [own, other] = [{ k: [1, 2] }, { k: [1, 2], y: ['a', 'b'], x: [3, 4] }];
  expect(tiedToTarget(join(own, other, 'k').lineage, 'y').size).toBe(0);
  const steps = [joinOn(own, other, 'k'), { do: 'log', column: 'x', plusOne: false }];
  expect(() => reviseSteps(['k'], steps, 0, { do: 'remove-step' })).toThrow('Step 2 needs “x”');
});

test('new rows are joined, and never appended to', () => {
  const other = { k: [1, 2], v: [10, 20] };
  const replayed = replaySteps(tableOf({ k: [2, 9] }), [append, joinOn({ k: [] }, other, 'k')], ignore, {
    b: tableOf(other),
  });
  expect(cells(replayed)).toEqual({ k: ['2', '9'], v: ['20', null] });
});

test('an append reconciles names, kinds and levels, and says what only one side has', () => {
  const table = apply(
    { bill_length: [1, 2], area: ['North', 'South'], code: ['007', '010'], late: [null, null], own: [5, 6] },
    { AREA: ['north', 'East'], 'Bill Length': [3, null], code: [7, 8], late: ['a', 'b'], spare: [0, 0] },
    append,
  );
  expect(cells(table)).toEqual({
    bill_length: ['1', '2', '3', null],
    area: ['North', 'South', 'North', 'East'],
    code: ['007', '010', '007', '8'],
    late: [null, null, 'a', 'b'],
    own: ['5', '6', null, null],
  });
  expect(table.removals[0].note).toMatch(
    /^Adds 2 rows. Only the table has “own”.*Only this file has “spare”/,
  );
});

test('an append refuses text under numbers, and a place after another step', () => {
  expect(() => apply({ x: [1] }, { x: ['2', 'lots'] }, append)).toThrow(
    /holds numbers .* text such as “lots”/,
  );
  expect(() => apply({ x: [1] }, { x: [2] }, { do: 'missing', column: 'x', values: [2] }, append)).toThrow(
    'before the other steps',
  );
});
