import { sum } from 'd3-array';
import { expect, it } from 'vitest';
import { resolveSettings } from '@shared/core/work/settings';
import { mixture } from '@shared/models/mixture';
import { searchModes } from '@shared/models/mixture/search';
import { priorFor } from '@shared/models/normal/prior';
import { Scorer } from '@shared/models/normal/scorer';
import { learnSpace, numberColumns, whitenedRows } from '@shared/models/normal/space';
import { createRandom } from '@shared/numerics/random/random';
import { samplerVerdict } from '@shared/present/posterior';
import { matrixOf } from '@shared/wasm/matrix/row-source';
import { crossProducts } from '@shared/wasm/passes/hessian';
import {
  contextFor,
  fitTask,
  ignore,
  loadExample,
  taskFor,
  taskOfCells,
  times,
  trainingData,
} from '../support';

const SETTINGS = resolveSettings(mixture.settings, {});
const ROWS = 240;

/** Sizes that all follow one large factor. The groups lie 6 sds apart along a small contrast between them. */
function sizes(features, groups, seed) {
  const random = createRandom([seed]);
  const rows = times(ROWS, (row) => {
    const overall = 30 * random.normal();
    const shift = (6 * (row % groups)) / Math.sqrt(features);
    return times(features, (j) => overall + random.normal() + (j % 2 ? shift : -shift));
  });
  const columns = times(features, (j) => [`x${j}`, rows.map((row) => row[j])]);
  const { table, task } = taskOfCells({
    ...Object.fromEntries(columns),
    y: times(ROWS, (row) => `g${row % groups}`),
  });
  return trainingData(table, task);
}

/** For each seed, the share of rows that are of their component's commonest group. */
function search(data, seeds) {
  const groups = data.classes.length;
  const space = learnSpace(data, numberColumns(data.terms), SETTINGS, ignore);
  const source = whitenedRows(space, data.matrix);
  const matrix = matrixOf(source, ignore);
  const squares = crossProducts(matrix, ignore);
  const rows = times(ROWS, (row) => source.read(row).slice());
  return times(seeds, (seed) => {
    const { best } = searchModes(
      matrix,
      squares,
      space,
      priorFor(space, groups, SETTINGS),
      contextFor([seed]),
    );
    const scorer = Scorer.of(best);
    const found = rows.map((row) => scorer.likeliest(row, 0));
    const held = (k, label) => found.filter((own, row) => own === k && data.labels[row] === label).length;
    return sum(times(groups, (k) => Math.max(...times(groups, (label) => held(k, label))))) / ROWS;
  });
}

it.each([
  [5, 2],
  [5, 4],
  [10, 3],
])(
  'finds, from every seed, groups that differ along a small direction: %i sizes, %i groups',
  { timeout: 120_000 },
  (features, groups) => {
    const shares = [1, 2, 3].flatMap((table) => search(sizes(features, groups, table), 8));
    expect(shares.filter((share) => share < 0.95)).toEqual([]);
  },
);

it('converges on Wine by default', { timeout: 120_000 }, async () => {
  const wine = await loadExample('wine');
  const { parts } = await fitTask(wine, taskFor(wine), mixture);
  expect(samplerVerdict(parts.posterior)).toMatchObject({ passed: true });
});
