import { describe, expect, test } from 'vitest';
import { evaluate } from '@shared/metrics/metrics';
import { logistic } from '@shared/models/logistic';
import { selectDataset } from '@shared/task/dataset';
import { taskChangeOf } from '@shared/task/remedies';
import { guessTarget, reasonToLeaveOut, suggestTask } from '@shared/task/suggest';
import { fitTask, loadExample, tableOf, taskFor, times } from '../support';

const CV = { plan: 'cv', folds: 5 };
const withClassSizes = (...sizes) => {
  const y = sizes.flatMap((size, label) => times(size, () => 'abc'[label]));
  return tableOf({ x: y.map((_, row) => Math.sin(row)), y });
};
const select = (table, changes) => selectDataset(table, taskFor(table, changes));
const penguins = await loadExample('penguins');

describe('the suggested task', () => {
  test.each(
    Object.entries({
      iris: 'species',
      penguins: 'species',
      wine: 'cultivar',
      breast_cancer: 'diagnosis',
      digits: 'digit',
    }),
  )('predicts the class column of %s', async (name, target) =>
    expect(guessTarget(await loadExample(name)).name).toBe(target),
  );

  test.each([
    ['size class sex', ''],
    ['class size survived', ''],
    ['size sex smoker', ''],
    ['sex size', ''],
    ['size sex', 'sex'],
    ['survived class size sex', 'survived'],
    ['id survived size sex', 'survived'],
    ['size default y', 'y'],
    ['size target class', 'target'],
    ['size sex made', 'made'],
  ])('of the columns “%s” in made.csv, suggests “%s”', (names, target) => {
    const cell = (name, row) => ({ size: Math.sin(row), id: row })[name] ?? 'ab'[row % 2];
    const columns = names.split(' ').map((name) => [name, times(30, (row) => cell(name, row))]);
    expect(suggestTask(tableOf(Object.fromEntries(columns))).target).toBe(target);
  });

  test('takes codes for classes, sorted as numbers', () => {
    const table = tableOf({ size: [1.5, 2.5, 3.5, 4.5], stage: [10, 2, -1, 2] });
    expect(suggestTask(table)).toMatchObject({
      target: 'stage',
      classes: ['-1', '2', '10'],
      features: ['size'],
    });
  });

  test('leaves out row numbers in any order and columns named as IDs, but not measurements', () => {
    const table = tableOf({
      n: times(30, (row) => (row * 7) % 30),
      patientId: times(30, (row) => 9000 + 13 * row),
      acid: times(30, (row) => 13 * row),
      y: times(30, (row) => row % 2),
    });
    expect(suggestTask(table).features).toEqual(['acid']);
    expect(reasonToLeaveOut(table.columns[0], table.rows)).toBe('looks like an ID');
  });
});

test('of two classes the rarer is positive, and the second on a tie', () => {
  expect(select(withClassSizes(3, 9)).positive).toBe(0);
  expect(select(withClassSizes(6, 6)).positive).toBe(1);
  expect(select(withClassSizes(3, 9), { positive: 'b' }).positive).toBe(1);
});

test('rows that are left out are counted, each for one reason', () => {
  const dataset = select(penguins, { classes: ['Adelie', 'Gentoo'], missing: 'drop' });
  expect(dataset.rows).toHaveLength(265);
  expect(dataset.warnings.map(({ message }) => message)).toEqual([
    '68 rows of other classes are left out.',
    expect.stringMatching(/^11 rows with gaps in .* are left out\.$/),
  ]);
  expect(select(penguins, { target: 'sex' }).warnings[0].message).toBe(
    '11 rows have no “sex” and are left out.',
  );
});

describe('a task that cannot be fitted names the cause', () => {
  const ids = tableOf({
    id: times(5000, (row) => `r${row}`),
    x: times(5000, Math.sin),
    y: times(5000, (row) => row % 2),
  });
  ids.columns[0].kind = 'text';

  test.each([
    ['one class', withClassSizes(9), { target: 'y' }, /“y” holds one class only, “a”/],
    ['one chosen class', penguins, { classes: ['Adelie'] }, /at least two classes of “species”/],
    [
      'hundreds of classes',
      penguins,
      { target: 'bill_length_mm' },
      /“bill_length_mm” has 164 different values/,
    ],
    ['thousands of classes', ids, { target: 'x' }, /“x” has more than 1,000/],
    ['an unknown class', penguins, { classes: ['Adelie', 'Emperor'] }, /no class “Emperor”/],
    ['no features', penguins, { features: [] }, /no features to predict “species”/],
    ['the target as a feature', penguins, { features: ['species'] }, /“species” is the target/],
    ['an ID as a feature', ids, { features: ['id'] }, /“id” holds 5,000 different texts/],
    ['fewer rows than folds', withClassSizes(2, 2), { validation: CV }, /5 folds need at least 5 rows/],
    ['a lone row of two classes', withClassSizes(9, 1), { validation: CV }, /“b” has only 1 row/],
    [
      'one class to train on',
      withClassSizes(9, 3),
      { validation: { plan: 'ordered', share: 0.25 } },
      /training rows hold no “b”/,
    ],
  ])('%s', (_, table, changes, message) => expect(() => select(table, changes)).toThrow(message));

  test('features that never vary', async () => {
    const table = tableOf({ x: [7, 7, 7, 7], y: ['a', 'b', 'a', 'b'] });
    await expect(fitTask(table, taskFor(table), logistic)).rejects.toThrow(/No feature varies.*“x”/);
  });
});

test.each([2, 1])(
  'a class of %i rows is named, stays in the matrix, and has a remedy that works',
  async (size) => {
    const table = withClassSizes(10, 10, size);
    const task = taskFor(table, { validation: CV });
    const [warning] = selectDataset(table, task).warnings;
    expect(warning).toMatchObject({ code: 'rare-class', message: expect.stringContaining('“c”') });
    const result = await fitTask(table, task, logistic);
    expect(evaluate(result.scored, result.ranking, task).metrics.classes.map(({ rows }) => rows)).toEqual([
      10,
      10,
      size,
    ]);
    expect(
      selectDataset(table, { ...task, ...taskChangeOf(warning.remedy, task) }).warnings.filter(
        ({ note }) => !note,
      ),
    ).toEqual([]);
  },
);

test('test rows of one class are pointed out', async () => {
  const { warnings } = select(await loadExample('iris'), {
    classes: ['setosa', 'versicolor'],
    validation: { plan: 'ordered', share: 0.25 },
  });
  expect(warnings[0]).toMatchObject({
    code: 'test-misses-class',
    message: expect.stringContaining('25 test rows hold one class only'),
  });
});
