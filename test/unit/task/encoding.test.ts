import { describe, expect, test } from 'vitest';
import { defaultSettings } from '@shared/core/work/settings';
import { logistic } from '@shared/models/logistic';
import { SINGLE_MODELS } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { designMatrix } from '@shared/preprocess/design/encoding';
import { selectDataset } from '@shared/task/dataset';
import { fitSplit } from '@shared/validation/fit-split';
import { fitTask, inlineHost, loadExample, tableOf, taskFor, times } from '../support';

const CV = { plan: 'cv', folds: 5 };

function learn(cells, { rows, baselines = [] } = {}) {
  const table = tableOf(cells);
  return designMatrix.learn(
    { columns: table.columns, index: Int32Array.from(rows ?? times(table.rows, (row) => row)) },
    {
      baselines,
      gappy: Object.keys(cells).filter((name) =>
        cells[name].some((cell) => cell === null || Number.isNaN(cell)),
      ),
    },
    () => {},
  ).state;
}
const termNames = (encoding) => encoding.terms.map(({ name }) => name);

describe('a held-out row changes nothing that its fold learned', () => {
  test.each(SINGLE_MODELS.map((kind) => [kind.id, kind]))('%s', async (_, kind) => {
    const table = await loadExample('penguins');
    const task = taskFor(table, { validation: CV });
    const dataset = selectDataset(table, task);
    const fold = { heldOut: 2, final: false, scores: true };
    const fit = () => fitSplit(dataset, fold, kind, defaultSettings(kind.settings), inlineHost);
    const before = await fit();

    const position = dataset.foldOf.indexOf(2);
    const row = dataset.rows[position];
    dataset.labels[position] = (dataset.labels[position] + 1) % 3;
    for (const column of dataset.features) {
      if (column.kind === 'number') column.values[row] = 1e6;
      else column.codes[row] = column.levels.push('never seen') - 1;
    }
    const after = await fit();

    expect(after.fit).toEqual(before.fit);
    expect(after.probabilities.slice(3)).toEqual(before.probabilities.slice(3));
    expect(after.unseen[0]).toBe(kind.guesses ? 0 : 1);
  });
});

test('a fill and a scale come from the training rows alone', () => {
  const { codings, terms } = learn({ x: [1, 2, null, 4, 9, 1e6] }, { rows: [0, 1, 2, 3, 4] });
  expect(codings[0].fill).toBe(3);
  expect(terms[0].center).toBe(3.8);
  expect(terms[0].scale).toBeCloseTo(Math.sqrt(7.76), 12);
});

test('levels are compared with the commonest or the chosen one, and a gap is a level of its own', () => {
  const cells = { c: ['b', 'a', 'b', null, 'z', 'b'] };
  expect(termNames(learn(cells))).toEqual(['c: a vs b', 'c: z vs b', 'c: (missing) vs b']);
  expect(termNames(learn(cells, { baselines: [{ feature: 'c', level: 'z' }] }))).toEqual([
    'c: a vs z',
    'c: b vs z',
    'c: (missing) vs z',
  ]);
});

test('beyond 50 levels the rarest pool into (other), as an unseen level then does', () => {
  const { codings } = learn({ c: [...times(150, (row) => `common ${row % 50}`), 'rare 1', 'rare 2'] });
  expect(codings[0].groups).toHaveLength(51);
  expect(codings[0].groups[codings[0].unseenGroup]).toBe('(other)');
  expect(codings[0].seen.filter(([, group]) => group === 50).map(([level]) => level)).toEqual([
    'rare 1',
    'rare 2',
  ]);
});

test.each([20, 5000])('constant and collinear columns of %i rows are set aside and named', async (rows) => {
  const [a, d] = [times(rows, Math.sin), times(rows, Math.cos)];
  const table = tableOf({
    a,
    b: a.map((x) => 2 * x),
    c: a.map(() => 7),
    d,
    e: a.map((x, row) => 1e3 + x - 3 * d[row]),
    y: times(rows, (row) => row % 2),
  });
  const { fit, warnings } = await fitTask(table, taskFor(table, { validation: CV }), logistic, {
    l2: 0,
  });
  expect(fit.preprocessing).toMatchObject({ constant: ['c'], collinear: ['b', 'e'] });
  expect(warnings.map(({ message }) => message)).toEqual([
    '“c” never varies, and is set aside.',
    '“b” and “e” follow exactly from other features, and are set aside.',
  ]);
});

test('with more columns than rows, only copies are set aside', () => {
  const random = createRandom([3]);
  const cells = Object.fromEntries(times(30, (column) => [`x${column}`, times(8, random.normal)]));
  const encoding = learn({ ...cells, copy: cells.x3.map((x) => 5 - 2 * x) });
  expect(encoding.collinear).toEqual(['copy']);
  expect(encoding.terms).toHaveLength(30);
});

test('a level that occurs once is scored, and its row is counted', async () => {
  const table = tableOf({
    x: times(20, Math.sin),
    c: times(20, (row) => (row === 7 ? 'once' : 'uv'[row % 2])),
    y: times(20, (row) => Number(row % 3 === 0)),
  });
  const result = await fitTask(table, taskFor(table, { validation: CV }), logistic);
  expect(result.scoredRows).toHaveLength(20);
  expect([...result.unseen]).toEqual(times(20, (row) => Number(row === 7)));
  expect(result.warnings.find(({ code }) => code === 'unseen-level').message).toMatch(/^1 held-out row has/);
});

test('a column that only some folds set aside is named with its own count', async () => {
  const base = tableOf({ x: times(20, Math.sin), y: times(20, (row) => row % 2) });
  const { foldOf } = selectDataset(base, taskFor(base, { validation: CV }));
  const onlyIn = (fold) => times(20, (row) => Number(row === foldOf.indexOf(fold)));
  const extra = tableOf({ a: onlyIn(0), b: onlyIn(1), c: times(20, () => 7) });
  const table = { ...base, columns: [...extra.columns, ...base.columns] };
  const { warnings } = await fitTask(table, taskFor(table, { validation: CV }), logistic);
  expect(warnings.find(({ code }) => code === 'constant').message).toBe(
    '“c”, “a” (in 1 of 5 folds) and “b” (in 1 of 5 folds) never vary, and are set aside.',
  );
});

test('columns that differ in one row of many are not collinear', () => {
  const x = times(30_000, Math.sin);
  expect(learn({ x, twin: x.with(12_345, 3) }).collinear).toEqual([]);
});
