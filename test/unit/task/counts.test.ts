import { describe, expect, it } from 'vitest';
import { checkData } from '@shared/checks/check-data';
import { compare } from '@shared/compare/compare';
import { attemptNow } from '@shared/core/problem';
import { findModel, SINGLE_MODELS } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { applySteps } from '@shared/prepare/apply';
import { listCellRows } from '@shared/present/cell-rows';
import { accountForRows } from '@shared/present/report/methods';
import { summariseTask } from '@shared/present/task-summary';
import { suggestWeights } from '@shared/task/weight-column';
import { selectDataset } from '@shared/task/dataset';
import { reconcileTask } from '@shared/task/reconcile';
import { blendScores } from '@shared/validation/blend';
import { expectNear, fitTask, ignore, tableOf, taskFor, times, warningOf } from '../support';

const counts = (column) => ({ weights: { column, as: 'counts' } });

/** Bickel and others (1975), as R's `UCBAdmissions`. */
const admissions = tableOf({
  Admit: times(24, (row) => ['Admitted', 'Rejected'][row % 2]),
  Gender: times(24, (row) => ['Male', 'Female'][(row >> 1) % 2]),
  Dept: times(24, (row) => 'ABCDEF'[row >> 2]),
  Freq: [
    512, 313, 89, 19, 353, 207, 17, 8, 120, 205, 202, 391, 138, 279, 131, 244, 53, 138, 94, 299, 22, 351, 24,
    317,
  ],
});

describe('counts give what the repeated rows would', () => {
  const random = createRandom([1]);
  const y = times(60, (row) => ['no', 'yes'][row % 2]);
  const cells = {
    a: y.map((label, row) => (row % 17 === 3 ? null : 2 * random.uniform() + Number(label === 'yes'))),
    b: times(60, () => random.uniform()),
    kind: times(60, (row) => 'pqr'[row % 3]),
    y,
  };
  const n = times(60, (row) => Math.floor((row % 2 ? 3 : 5) * random.uniform()));
  const short = tableOf({ ...cells, n });
  const long = tableOf(
    Object.fromEntries(
      Object.entries(cells).map(([name, own]) => [
        name,
        own.flatMap((cell, row) => times(n[row], () => cell)),
      ]),
    ),
  );
  const common = { features: ['a', 'b', 'kind'], validation: { plan: 'cv', folds: 3 } };
  const both = async (kind) => {
    const settings = kind.predictDraw ? { chains: 2, warmup: 100, draws: 100 } : {};
    const own = kind.needsOrder ? { target: 'kind', features: ['a', 'b'], ordered: true } : {};
    return [
      await fitTask(short, taskFor(short, { ...common, ...own, ...counts('n') }), kind, settings),
      await fitTask(long, taskFor(long, { ...common, ...own }), kind, settings),
    ];
  };

  it.each(SINGLE_MODELS.map(({ id }) => id))('for %s', async (id) => {
    const [counted, repeated] = await both(findModel(id));
    for (const part of ['fit', 'folds', 'scored', 'ranking', 'tradeoffs', 'warnings'])
      expect(counted[part]).toEqual(repeated[part]);
    expect(counted.parts.coefficients).toEqual(repeated.parts.coefficients);
  });

  it('in a blend and a comparison', async () => {
    const pairs = [await both(findModel('logistic')), await both(findModel('tree'))];
    const [counted, repeated] = [0, 1].map((side) => {
      const rule = { cutoff: 0.5, threshold: null };
      const models = pairs.map((pair, at) => ({
        ...pair[side],
        name: `${at}`,
        precedence: at,
        complexity: at,
        rule,
      }));
      return [
        blendScores(
          models.map(({ scored }) => scored),
          ignore,
        ),
        compare(models, { by: 'auc', basis: 'held-out', seed: 1 }, ignore),
      ];
    });
    expect(counted).toEqual(repeated);
  });
});

describe('a table of counts', () => {
  const suggested = taskFor(admissions, { target: 'Admit' });
  const warningsOf = (task) => checkData(admissions, task, selectDataset(admissions, task), ignore);

  it('has its counts offered, and not used as a feature', async () => {
    expect(suggested.features).toEqual(['Gender', 'Dept']);
    const { remedy } = warningOf({ warnings: warningsOf(suggested) }, 'looks-like-counts');
    const task = {
      ...suggested,
      ...remedy.task,
      positive: 'Rejected',
      baselines: [{ feature: 'Dept', level: 'A' }],
    };
    expect(warningsOf(task)).toEqual([]);
    const result = await fitTask(admissions, task, findModel('logistic'));
    const { estimate, se } = result.parts.coefficients.rows.find(({ term }) => term === 'Dept: F vs A');
    expectNear(estimate, 3.30648, 1e-5);
    expectNear(se, 0.16998, 1e-5);
    const listed = listCellRows(result, admissions, task, { truth: 0, predicted: 0 }, 0);
    expect(listed.rows.map(({ number }) => number)).toEqual([1, 3, 5, 7]);
  });

  it('is summarised by its cases', () => {
    const task = { ...suggested, ...counts('Freq') };
    const summary = summariseTask(
      admissions,
      task,
      attemptNow(() => selectDataset(admissions, task)),
    );
    expect(summary.classes.map(({ count }) => count)).toEqual([1755, 2771]);
    expect(summary.positive).toBe('Admitted');
    expect(accountForRows({ rowsRead: 24, warnings: [] }, summary)).toBe(
      'Read 24 rows. “Freq” is taken as counts, so the 24 rows in use stand for 4,526.',
    );
  });

  it('is told from cases that have a weight or a count of their own', () => {
    const random = createRandom([2]);
    const draw = (levels) => times(200, () => Math.floor(levels * random.uniform()));
    expect(
      suggestWeights(tableOf({ weight: draw(90), age: draw(60), height: draw(50), y: draw(2) }), 'y'),
    ).toBeUndefined();
    expect(
      suggestWeights(tableOf({ count: draw(9), kind: draw(4), size: draw(9), y: draw(2) }), 'y'),
    ).toBeUndefined();
  });

  it('keeps its weights when the table changes', () => {
    const task = { ...suggested, ...counts('Freq') };
    const after = applySteps(
      admissions,
      [{ do: 'filter', column: 'Dept', test: 'is not', value: 'A' }],
      ignore,
    );
    expect(reconcileTask(admissions, after, task)).toMatchObject({
      ...counts('Freq'),
      features: ['Gender', 'Dept'],
    });
  });
});

describe('weights that cannot be used', () => {
  const tableWith = (n) => tableOf({ x: [1, 2, 3, 4, 5], n, y: ['a', 'b', 'a', 'b', 'a'] });
  const select = (table, column = 'n') =>
    attemptNow(() => selectDataset(table, taskFor(table, counts(column))));

  it.each([
    [[1, 2, -1, 1, 1], 'is negative in 1 row'],
    [[1, 2, null, 1, 1], 'has no number in 1 row'],
  ])('%j is refused, with a step that mends it', (n, words) => {
    const table = tableWith(n);
    const { message, remedy } = select(table).problem;
    expect(message).toContain(words);
    expect(select(applySteps(table, [remedy.step], ignore)).value.rows).toHaveLength(5);
  });

  it.each([
    [['1', 'few', '1', '1', '1'], 'holds text'],
    [[1, 2.5, 1, 1, 1], 'has a fraction in 1 row'],
    [[1, 1e15, 1, 1, 1], 'more than 5,000,000 rows'],
    [[1, 0, 1, 0, 1], 'is 0 in every row of “b”'],
  ])('%j is refused', (n, words) => expect(select(tableWith(n)).problem.message).toContain(words));

  it('include the target', () =>
    expect(select(tableWith([1, 1, 1, 1, 1]), 'y').problem.message).toContain('is the target'));

  it('do not include 0, which leaves the row out', () => {
    const { value } = select(tableWith([2, 1, 0, 1, 1]));
    expect([...value.rows]).toEqual([0, 0, 1, 3, 4]);
    expect(value.features.map(({ name }) => name)).toEqual(['x']);
    expect(warningOf(value, 'weight-zero').message).toBe('1 row has a “n” of 0 and is left out.');
  });
});

it('follows its column of weights to a new name', () => {
  const task = taskFor(admissions, { target: 'Admit', ...counts('Freq') });
  const after = applySteps(admissions, [{ do: 'rename', column: 'Freq', name: 'People' }], ignore);
  expect(reconcileTask(admissions, after, task)).toMatchObject({
    ...counts('People'),
    features: ['Gender', 'Dept'],
  });
});
