import { describe, expect, test } from 'vitest';
import { findCategoryCodes } from '@shared/checks/category-codes';
import { findMissingCodes } from '@shared/checks/missing-codes';
import { createRandom } from '@shared/numerics/random/random';
import { applySteps, replaySteps } from '@shared/prepare/apply';
import { selectDataset } from '@shared/task/dataset';
import { suggestTask } from '@shared/task/suggest';
import { ignore, tableOf, taskFor, times } from '../support';
import { cells } from '../table/files';

const random = createRandom([8]);
const whole = (low, high) => times(300, () => low + Math.floor((high - low + 1) * random.uniform()));
const repeat = (value, rows) => times(rows, () => value);
const codesIn = (x) => findMissingCodes(tableOf({ x }).columns[0])?.remedy.step.values;

describe('numbers that stand for missing', () => {
  test.each([
    ['-99 among ages', whole(18, 80), [-99], 1],
    ['both ends', whole(40, 110), [-99, 999], 4],
    ['a pile just past the oldest', whole(18, 90), [99], 30],
    ['-1 among positives', whole(18, 80), [-1], 10],
    ['9 on a scale of five', whole(1, 5), [9], 8],
    ['several kinds of refusal', whole(0, 30), [77, 88, 99], 6],
    ['-999.9 among temperatures', whole(-20, 30), [-999.9], 2],
  ])('are found: %s', (_, real, codes, rows) =>
    expect(codesIn([...real, ...codes.flatMap((code) => repeat(code, rows))])).toEqual(codes),
  );

  test.each([
    ['percentiles', whole(0, 99)],
    ['digits', whole(0, 9)],
    ['a scale from -1', whole(-1, 1)],
    ['temperatures', whole(-1, 30)],
    ['prices', [19, 29, 49, 99].flatMap((price) => repeat(price, 50))],
    ['the oldest', [...whole(18, 90), 99]],
    ['an extreme', [...whole(0, 400), 999]],
  ])('are not seen in %s', (_, values) => expect(codesIn(values)).toBeUndefined());

  test('are seen in under 1% of counts with a long tail', () => {
    const count = (mean) => Math.floor(-mean * Math.log(1 - random.uniform()));
    const alarms = times(600, (at) => codesIn(times(300, () => count([1, 1.5, 15][at % 3])))).filter(Boolean);
    expect(alarms.length).toBeLessThan(6);
  });

  test('are blanked in their own column alone, in new rows too, and once it is a category', () => {
    const steps = [{ do: 'missing', column: 'x', values: [-99] }];
    const table = tableOf({ x: [1, -99], z: [-99, 2] });
    for (const mended of [applySteps(table, steps, ignore), replaySteps(table, steps)])
      expect(cells(mended)).toEqual({ x: [1, null], z: [-99, 2] });
    expect(cells(replaySteps(tableOf({ x: ['1', '-99'] }), steps))).toEqual({ x: ['1', null] });
  });
});

describe('numbers that name kinds', () => {
  function isNamed(name, shares = [0.5, 0.5, 0.5, 0.5]) {
    const values = whole(1, 4);
    const table = tableOf({
      [name]: values,
      y: values.map((value) => (random.uniform() < shares[value - 1] ? 'yes' : 'no')),
    });
    return findCategoryCodes(table.columns[0], selectDataset(table, taskFor(table))) !== null;
  }

  test.each(['region', 'Home Region', 'productType', 'site_2'])('are found in %s', (name) =>
    expect(isNamed(name)).toBe(true),
  );
  test.each(['children', 'rating', 'region_size', 'years_in_job'])('are not seen in %s', (name) =>
    expect(isNamed(name)).toBe(false),
  );
  test('are told from amounts of school or hospital', () => {
    const isCoded = (name, values) => findCategoryCodes(tableOf({ [name]: values }).columns[0]) !== null;
    const years = times(1000, () => Math.max(1, Math.min(18, Math.round(12 + 3 * random.normal()))));
    const stays = times(1000, () => Math.floor(-Math.log(1 - random.uniform())));
    expect([isCoded('school', years), isCoded('hospital', stays)]).toEqual([false, false]);
    expect([isCoded('school', whole(1, 18)), isCoded('hospital_id', stays)]).toEqual([true, true]);
  });
  test('are found under any name by a zigzag, which a trend or a U is not', () => {
    expect(
      [
        [0.1, 0.9, 0.1, 0.9],
        [0.05, 0.35, 0.65, 0.95],
        [0.9, 0.1, 0.1, 0.9],
      ].map((shares) => isNamed('q7', shares)),
    ).toEqual([true, false, false]);
  });
});

test('a repeated patient starts as the group, and row numbers with holes start unticked', () => {
  const table = tableOf({
    n: times(300, (row) => Math.floor(1.5 * row)),
    patient: whole(1, 15),
    household: whole(1, 20),
    y: whole(0, 1),
  });
  expect(suggestTask(table)).toMatchObject({ group: 'patient', features: ['household'] });
});

test.each([
  ['Caravan customers.xlsx', 'CARAVAN'],
  ['caravanserais.csv', ''],
  ['sales by caravan.csv', ''],
])('the last column is the target of %s only if the name starts with it', (name, target) =>
  expect(suggestTask({ ...tableOf({ a: whole(0, 1), CARAVAN: whole(0, 1) }), name }).target).toBe(target),
);
