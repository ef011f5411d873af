import { describe, expect, test } from 'vitest';
import { checkData } from '@shared/checks/check-data';
import { createRandom } from '@shared/numerics/random/random';
import { applySteps } from '@shared/prepare/apply';
import { selectDataset } from '@shared/task/dataset';
import { reconcileTask } from '@shared/task/reconcile';
import { taskChangeOf } from '@shared/task/remedies';
import { ignore, loadExample, tableOf, taskFor, times } from '../support';
import { cells } from '../table/files';

const CV = { plan: 'cv', folds: 5 };
const iris = await loadExample('iris');
const spoil = (table, task) => checkData(table, task, selectDataset(table, task), ignore);
const check = (table, changes = {}) => spoil(table, taskFor(table, { validation: CV, ...changes }));
const codes = (warnings) => warnings.map(({ code, note }) => (note ? `(${code})` : code));

/** A sound table, with the columns that `more` makes of it. */
function sound(rows, more = () => ({}), seed = 1) {
  const random = createRandom([seed]);
  const x = times(rows, random.normal);
  const y = x.map((value) => (value + random.normal() > 0 ? 'yes' : 'no'));
  return tableOf({ x, y, ...more({ x, y, random }) });
}

/** The one warning of this code, which its remedy must remove. */
function remedied(table, code, changes = {}) {
  const task = taskFor(table, { validation: CV, ...changes });
  const found = spoil(table, task).filter((warning) => warning.code === code);
  expect(found).toHaveLength(1);
  const { step } = found[0].remedy;
  const change = taskChangeOf(found[0].remedy, task);
  const after = applySteps(table, step ? [step] : [], ignore);
  expect(
    spoil(after, reconcileTask(table, after, { ...task, ...change })).map((warning) => warning.code),
  ).not.toContain(code);
  return found[0];
}

describe('there is no false alarm', () => {
  test.each([
    ['iris', ['(duplicate-rows)']],
    ['penguins', []],
    ['wine', []],
    ['breast_cancer', []],
    ['digits', ['(constant)']],
  ])('on %s', async (name, expected) => expect(codes(check(await loadExample(name)))).toEqual(expected));

  test.each([
    ['iris', ['setosa', 'versicolor']],
    ['iris', ['setosa', 'virginica']],
    ['wine', ['class_0', 'class_2']],
    ['digits', ['0', '1']],
  ])('on %s with the classes %j', async (name, classes) => {
    expect(check(await loadExample(name), { classes }).filter(({ note }) => !note)).toEqual([]);
  });

  test('on a file of setosa and versicolor alone', () => {
    expect(
      check(
        applySteps(iris, [{ do: 'filter', column: 'species', test: 'is not', value: 'virginica' }], ignore),
      ),
    ).toEqual([]);
  });

  test.each([40, 100, 2000])('from a category of half as many levels as its %i rows', (rows) => {
    const table = sound(rows, ({ y }) => ({ town: y.map((label, row) => `${label} ${row >> 2}`) }));
    expect(check(table)).toEqual([]);
  });

  test('from a class of 3% in 1,500 rows', () => {
    expect(check(sound(1500, () => ({ y: times(1500, (row) => (row < 45 ? 'yes' : 'no')) })))).toEqual([]);
  });
});

test('row numbers in a file sorted by class are named, also with rows taken out', () => {
  for (const step of [1, 3]) {
    const table = tableOf({ n: times(150, (row) => step * row), ...cells(iris) });
    const changes = { features: ['n', 'sepal_width'] };
    expect(remedied(table, 'id-feature', changes).message).toContain('sorted by class');
    expect(codes(check(table, changes))).not.toContain('gives-class-away');
  }
});

test('an ID is named only when it is ticked', () => {
  const table = sound(100, () => ({ customer_id: times(100, (row) => (row * 7919) % 10_007) }));
  expect(check(table)).toEqual([]);
  remedied(table, 'id-feature', { features: ['x', 'customer_id'] });
});

describe.each([200, 10_000])('in %i rows a column gives the class away', (rows) => {
  test.each([
    ['as a recoded copy', (yes) => (yes ? 'gone' : 'here'), 'tells the class in every row'],
    ['as codes', (yes) => (yes ? 7 : 2), 'tells the class in every row'],
    ['as a near copy', (yes, row) => Number(yes !== (row % 50 === 0)), `in all but ${rows / 50} of`],
    ['as a finer category', (yes, row) => (yes ? `reason ${row % 4}` : 'none'), 'tells the class'],
    ['by its gaps', (yes, row) => (yes ? Math.sin(row) : null), 'missing for “no”'],
    ['by its zeros', (yes, row) => (yes ? 50 + Math.sin(row) : 0), 'a range of it'],
    [
      'by zeros that a few of the other class share',
      (yes, row) => (yes && row % 59 > 0 ? 50 + Math.sin(row) : 0),
      rows > 60 ? 'it is 0 for “no” and higher for “yes”, in all but' : 'gives the class away',
    ],
  ])('%s', (_, cell, words) => {
    const table = sound(rows, ({ y }) => ({ leak: y.map((label, row) => cell(label === 'yes', row)) }));
    expect(remedied(table, 'gives-class-away').message).toContain(words);
  });

  test.each([1, 1000])('as the number that it was cut from, in steps of 1/%i', (fineness) => {
    for (let seed = 0; seed < 5; seed++) {
      const more = ({ random }) => {
        const score = times(rows, () => Math.round(10 * fineness * random.normal()) / fineness);
        return { score, y: score.map((value) => (value < -5 ? 'low' : value < 8 ? 'mid' : 'high')) };
      };
      expect(remedied(sound(rows, more, seed), 'gives-class-away').message).toMatch(/“score”.*cut from it/);
    }
  });
});

test.each([
  [600, 4.5, ['gives-class-away']],
  [200, 4.5, []],
  [5_000, 2.5, []],
])('in %i rows, a number whose classes lie %d standard deviations apart gets %j', (rows, apart, expected) => {
  const table = sound(rows, ({ y, random }) => ({
    spent: y.map((label) => random.normal() + (label === 'yes' ? apart : 0)),
  }));
  expect(codes(check(table))).toEqual(expected);
});

test.each([30, 10_000])(
  'of %i rows, a constant is noted, and a collinear column, which a tree can use, is not',
  (rows) => {
    const table = sound(rows, ({ x }) => ({
      c: x.map(() => 7),
      ticked: x.map((_, row) => (row % 3 ? null : 1)),
      z: times(rows, Math.sin),
      total: x.map((value, row) => 2 * value - Math.sin(row)),
      region: times(rows, (row) => 'NNSS'[row % 4]),
      country: times(rows, (row) => 'abcd'[row % 4]),
    }));
    expect(remedied(table, 'constant').message).toMatch(/^“c” never varies/);
    expect(codes(check(table))).toEqual(['(constant)']);
  },
);

describe('a rare class', () => {
  const withSizes = (...sizes) =>
    sound(
      sizes.reduce((a, b) => a + b),
      () => ({ y: sizes.flatMap((size, k) => Array(size).fill('abc'[k])) }),
    );

  test('is offered leaving out, also where it is the positive one', () => {
    expect(remedied(withSizes(100, 100, 8), 'rare-class', { positive: 'c' }).message).toContain(
      '“c” has only 8 rows',
    );
  });

  test('of two is offered cross-validation, and then only noted', () => {
    remedied(withSizes(200, 8), 'rare-class', { validation: { plan: 'holdout', share: 0.25 } });
    expect(codes(check(withSizes(200, 8)))).toEqual(['(small-class)']);
  });

  test('is not named twice', () => expect(check(withSizes(100, 100, 2))).toEqual([]));
});

describe('duplicate rows', () => {
  const copied = (table, rows) =>
    tableOf(
      Object.fromEntries(
        Object.entries(cells(table)).map(([name, all]) => [name, [...all, ...all.slice(0, rows)]]),
      ),
    );

  test("are left alone where chance explains them, as Iris's pair", () => {
    const [{ note, remedy, message }] = check(iris);
    expect([note, remedy]).toEqual([true, undefined]);
    expect(message).toMatch(/^1 row repeats an earlier one.*to be expected/);
  });

  test.each([6, 10, 15])('are left alone in a survey of %i ratings that go together', (columns) => {
    const random = createRandom([3]);
    const mood = times(1500, random.normal);
    const rating = (level) => Math.max(1, Math.min(5, Math.round(3.5 + level + 0.6 * random.normal())));
    const answers = Object.fromEntries(times(columns, (at) => [`q${at}`, mood.map(rating)]));
    const y = mood.map((level) => (level + random.normal() > 0 ? 'yes' : 'no'));
    expect(check(tableOf({ ...answers, y })).map(({ remedy }) => remedy)).toEqual([undefined]);
  });

  test('are a note where they are few, or where nothing is held out', async () => {
    expect(remedied(copied(await loadExample('wine'), 1), 'duplicate-rows')).toMatchObject({
      note: true,
      message: '1 row repeats an earlier one.',
    });
    expect(codes(check(copied(iris, 150), { validation: { plan: 'none' } }))).toEqual(['(duplicate-rows)']);
  });

  test.each([150, 20])('are a warning where %i copies straddle the folds, whatever their IDs', (rows) => {
    expect(remedied(copied(iris, rows), 'duplicate-rows').note).toBeUndefined();
    const numbered = tableOf({ n: times(150 + rows, (row) => row), ...cells(copied(iris, rows)) });
    expect(remedied(numbered, 'duplicate-rows').message).toMatch(/apart from “n”.*flatters/);
  });

  test('are judged alike with a formula that only restates other columns', () => {
    const random = createRandom([6]);
    const counts = times(8, (at) => [`q${at}`, times(2000, () => Math.floor(3 * random.uniform() ** 2))]);
    const table = tableOf({ ...Object.fromEntries(counts), y: cells(sound(2000)).y });
    const formula = `SUM(${counts.map(([name]) => name)})`;
    const summed = applySteps(table, [{ do: 'formula', name: 'all', formula }], ignore);
    expect(codes(check(table))).toEqual(['(duplicate-rows)']);
    expect(check(summed)).toEqual(check(table));
  });

  test('are counted as the step removes them, rows without a class too', () => {
    const table = copied(
      sound(200, ({ y }) => ({
        z: times(200, Math.sin),
        y: y.map((label, row) => (row % 10 ? label : null)),
      })),
      50,
    );
    const { message, remedy } = remedied(table, 'duplicate-rows');
    expect(message).toMatch(/^50 rows repeat.*held-out/);
    expect(applySteps(table, [remedy.step], ignore).rows).toBe(200);
  });

  test('are not looked for among people who share a survey weight, which is offered', () => {
    const table = sound(600, () => ({
      x: times(600, (row) => row % 3),
      WTMEC2YR: times(600, (row) => 1.5 + (row % 150)),
    }));
    expect(taskFor(table).features).toEqual(['x']);
    expect(codes(check(table))).toEqual(['looks-like-weights']);
    const { task } = remedied(table, 'looks-like-weights').remedy;
    expect([task.weights.as, check(table, task)]).toEqual(['survey', []]);
  });

  test.each([2, 5, 12])(
    'are expected among %i categories that go together, and are left alone',
    (columns) => {
      const { y } = cells(sound(2000));
      const random = createRandom([5]);
      const answers = times(columns, (at) => [
        `q${at}`,
        y.map((label) => (random.uniform() < (label === 'yes' ? 0.75 : 0.3) ? 'a' : 'b')),
      ]);
      const [{ note, remedy }, ...others] = check(tableOf({ ...Object.fromEntries(answers), y }));
      expect([note, remedy, others]).toEqual([true, undefined, []]);
    },
  );
});

test('a value too large to compute with is named, and does not end the check', () => {
  expect(codes(check(sound(50, ({ x }) => ({ big: x.with(0, 1e300) }))))).toEqual(['value-too-large']);
});

test.each(['weight', 'wt', 'birth_weight', 'sample weight', 'final weight'])(
  '%s is no survey weight',
  (name) => expect(check(sound(100, () => ({ [name]: times(100, (row) => 2 + Math.sin(row)) })))).toEqual([]),
);

test('a remedy leaves alone what was ticked or unticked since it was offered', () => {
  const table = sound(200, ({ y }) => ({ leak: y, a: times(200, Math.sin), b: times(200, Math.cos) }));
  const task = taskFor(table, { features: ['x', 'leak', 'a'] });
  const [{ remedy }] = spoil(table, task);
  expect(taskChangeOf(remedy, { ...task, features: ['x', 'leak', 'b'] })).toEqual({ features: ['x', 'b'] });
  expect(taskChangeOf({ classOrder: ['low', 'mid', 'high'] }, { ...task, classes: ['high', 'low'] })).toEqual(
    { classes: ['low', 'high'] },
  );
});

test('a feature that restates another is offered in its place, and a square is not', () => {
  const withStep = (step) => applySteps(sound(200), [{ name: 'z', ...step }], ignore);
  const { note, remedy } = remedied(withStep({ do: 'formula', formula: '10 * x + 3' }), 'restated');
  expect([note, remedy.label]).toEqual([undefined, 'Leave out “x”']);
  expect(remedied(withStep({ do: 'bands', column: 'x', cuts: [0] }), 'restated').note).toBe(true);
  expect(check(withStep({ do: 'formula', formula: 'x * x' }))).toEqual([]);
});
