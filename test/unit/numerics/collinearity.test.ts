import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { SINGLE_MODELS } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { expectFinite, fitCells, loadExample, taskOfCells, trainingData } from '../support';

const iris = await loadExample('iris');
const measurements = iris.columns.slice(0, 4);

/** Iris, and one more row that holds `code` in every column. */
function irisWith(code) {
  const cells = Object.fromEntries(measurements.map(({ name, values }) => [name, [...values, code]]));
  return { ...cells, y: range(151).map((row) => 'abca'[Math.floor(row / 50)]) };
}

function setAside(cells) {
  const { table, task } = taskOfCells(cells);
  return trainingData(table, task).numbersSetAside;
}

describe('a row of missing-value codes', () => {
  test.each([99_999, 999_999, 9_999_999, -999_999_999])('of %d makes no feature collinear', (code) => {
    expect(setAside(irisWith(code))).toEqual([]);
  });

  test.each([999_999, 9_999_999])('of %d hides no true dependence', (code) => {
    const cells = irisWith(code);
    const total = cells.sepal_length.map((value, row) => value + 2 * cells.petal_width[row] + 5);
    expect(setAside({ ...cells, total })).toEqual(['total']);
  });

  test.each(SINGLE_MODELS)('leaves a fit of $id finite', async (kind) => {
    const settings = kind.predictDraw ? { chains: 2, warmup: 100, draws: 100 } : {};
    const { parts, scored } = await fitCells(irisWith(9_999_999), kind, settings);
    expectFinite([parts, scored.probabilities]);
  });
});

test('of copies in a wide table the first is kept, whatever their signs', () => {
  const { normal } = createRandom([1]);
  const columns = range(40).map(() => range(10).map(normal));
  const copies = {
    minus: columns[30].map((x) => -x),
    twice: columns[2].map((x) => 2 * x),
    again: columns[30],
  };
  const cells = Object.fromEntries(columns.map((values, j) => [`x${j}`, values]));
  expect(setAside({ ...cells, ...copies, y: [...'ab'.repeat(5)] })).toEqual(['minus', 'twice', 'again']);
});
