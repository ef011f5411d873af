import { expect, test } from 'vitest';
import { logistic } from '@shared/models/logistic';
import { findModel, SINGLE_MODELS } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { designMatrix } from '@shared/preprocess/design/encoding';
import { regressionFills } from '@shared/preprocess/gaps/regression';
import { viewFills } from '@shared/present/fills';
import { selectDataset } from '@shared/task/dataset';
import { withOwnTerms } from '@shared/task/own-terms';
import {
  expectFinite,
  expectNear,
  expectWithin,
  fitCells,
  fitDataset,
  ignore,
  loadExample,
  tableOf,
  taskFor,
  times,
} from '../support';

const rowsOf = (cells) => {
  const { columns, rows } = tableOf(cells);
  return { columns, index: Int32Array.from(times(rows, (row) => row)) };
};
const learn = (cells, missing = 'fill') => {
  const gappy = Object.keys(cells).filter((name) => cells[name].includes(null));
  const rows = { ...rowsOf(cells), baselines: [], gappy, missing };
  return designMatrix.finish(designMatrix.learn(rows, rows, ignore).state, rows, ignore);
};
const fillsOf = (state, cells) => regressionFills(state, rowsOf(cells), ignore);
const termNames = ({ terms }) => terms.map(({ name }) => name);
const without = (cells, isGap) => cells.map((cell, row) => (isGap(row) ? null : cell));

const a = times(2000, Math.sin);
const b = times(2000, (row) => Math.cos(3 * row) + a[row]);
const town = times(2000, (row) => 'uuvw'[row % 4]);
const x = times(
  2000,
  (row) => 10 + 2 * a[row] - b[row] + 3 * Number(town[row] === 'v') + Math.sin(row * row),
);
const fifth = (row) => row % 5 === 0;

// i <- 0:1999; a <- sin(i); b <- cos(3 * i) + a; town <- c('u', 'u', 'v', 'w')[i %% 4 + 1]
// x <- 10 + 2 * a - b + 3 * (town == 'v') + sin(i * i); d <- data.frame(a, b, town, x)
// predict(lm(x ~ a + b + town, d[i %% 5 != 0, ]), d[c(1, 6, 11), ])
const BY_R = [8.905468, 9.894198, 12.2447];

test('a fill is the prediction of R’s lm, and the report prints its equation', () => {
  const cells = { x: without(x, fifth), a, b, town };
  const state = learn(cells);
  expectWithin(fillsOf(state, cells).get(0).slice(0, 3), BY_R, 1e-3);
  const [[feature, equation, gaps]] = viewFills(state).grid.rows;
  expect([feature, gaps]).toEqual(['x', '400']);
  expect(equation).toMatch(
    /^10\.01 \+ 2\.10\d × a \+ 2\.94\d × \[town: v\] − 1\.10\d × b − 0\.008\d+ × \[town: w\]$/,
  );
});

test('numbers that are missing together are filled from the rest, and share a term', () => {
  const cells = { x: without(x, fifth), b: without(b, fifth), a, town };
  const state = learn(cells);
  const alone = { x: cells.x, a, town };
  expectWithin(fillsOf(state, cells).get(0), fillsOf(learn(alone), alone).get(0), 1e-3);
  expect(termNames(state).filter((name) => name.endsWith('missing'))).toEqual(['x and b: missing']);
});

test('a few gaps get no term, and nor does the median', () => {
  expect(termNames(learn({ x: without(x, (row) => row < 4), a }))).toEqual(['x', 'a']);
  expect(termNames(learn({ x: without(x, (row) => row < 5), a }))).toEqual(['x', 'a', 'x: missing']);
  const state = learn({ x: without(x, fifth), a }, 'median');
  expect([termNames(state), state.regression]).toEqual([['x', 'a'], undefined]);
});

test('a feature that had no gap is filled by regression in a new row, within its range', () => {
  const [near, far] = fillsOf(learn({ a, b }), { a: [0.5, 1e300], b: [null, null] }).get(1);
  expectWithin([near, far], [0.5, 1], 0.01);
});

test('a wild value does not spoil the other rows’ fills', () => {
  const cells = { b: without(b, fifth), a: a.with(1, 1e12) };
  expectNear(fillsOf(learn(cells), cells).get(0)[1], a[5], 0.15);
});

test('a total or a copy with gaps is still set aside', () => {
  const total = times(2000, (row) => a[row] + b[row]);
  expect(learn({ a, b, total: without(total, fifth) }).collinear).toEqual(['total']);
  const kilos = without(x, fifth);
  expect(learn({ kilos, pounds: kilos.map((cell) => cell && 2.2 * cell), a }).collinear).toEqual(['pounds']);
});

test('a wide table’s gaps are filled from the features that tell them', () => {
  const { normal } = createRandom([1]);
  const noise = Object.fromEntries(times(400, (column) => [`n${column}`, times(2000, normal)]));
  const cells = { b: without(b, fifth), ...noise, a };
  expect(viewFills(learn(cells)).grid.rows[0][1]).toMatch(/^\S+ \+ (0\.9|1\.0)\d+ × a /);
});

test('a table with more gappy features than rows gives a finite fit', async () => {
  const { normal, uniform } = createRandom([2]);
  const column = () => without(times(40, normal), () => uniform() < 0.3);
  const cells = Object.fromEntries(times(150, (at) => [`n${at}`, column()]));
  const { fit, scored } = await fitCells({ ...cells, y: times(40, (row) => row % 2) }, logistic, { l2: 1 });
  expectFinite([fit, scored.probabilities]);
  expect(viewFills(fit.preprocessing).grid.rows).toHaveLength(60);
});

test.each(SINGLE_MODELS.filter(({ guesses }) => !guesses).map((kind) => [kind.id, kind]))(
  'a gap that tells the class reaches %s',
  async (_, kind) => {
    const { normal, uniform } = createRandom([3]);
    const y = times(400, (row) => row % 2);
    const lactate = without(times(400, normal), (row) => uniform() < (y[row] ? 0.1 : 0.9));
    const validation = { plan: 'cv', folds: 2 };
    const { scored } = await fitCells({ lactate, age: times(400, normal), y }, kind, {}, { validation });
    const right = y.filter((_, at) => scored.probabilities[2 * at + scored.truth[at]] > 0.5);
    expect(right.length / 400).toBeGreaterThan(0.85);
  },
);

test('the regressions that a thread keeps for the next model change no result', async () => {
  const table = await loadExample('penguins');
  const dataset = selectDataset(table, taskFor(table, { validation: { plan: 'cv', folds: 3 } }));
  for (const own of [{}, {}, { without: ['bill_depth_mm'] }]) {
    const [fresh, kept] = [dataset, { ...dataset, key: 'penguins' }].map((one) => withOwnTerms(one, own));
    expect((await fitDataset(kept, findModel('lda'))).scored).toEqual(
      (await fitDataset(fresh, findModel('lda'))).scored,
    );
  }
});
