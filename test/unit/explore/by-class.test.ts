import { expect, test } from 'vitest';
import { featuresByClass } from '@shared/explore/by-class';
import { byClassGrid } from '@shared/present/explore/by-class';
import { selectDataset } from '@shared/task/dataset';
import { expectWithin, ignore, reference, taskOfCells, times } from '../support';

function byClassOf(cells, changes) {
  const { table, task } = taskOfCells(cells, { group: null, ...changes });
  return featuresByClass(selectDataset(table, task), 10, ignore);
}

test('means, deviations, quartiles and counts are those of R', () => {
  const R = reference('ordinal');
  const [age, income, town] = byClassOf(R.cells, {
    classes: ['none', 'mild', 'moderate', 'severe'],
  }).features;
  expectWithin(
    age.summaries.flatMap(({ mean, sd }) => [mean, sd]),
    R.age.flat(),
    1e-9,
  );
  expectWithin(
    income.summaries.flatMap(({ quartiles }) => quartiles),
    R.income.flat(),
    1e-9,
  );
  expect(times(5, (set) => town.levels.map(({ counts }) => counts[set]))).toEqual(R.town);
  expect([age.skewed, income.skewed]).toEqual([false, true]);
});

test('gaps have a row of their own, and shares are of the rest', () => {
  const found = byClassOf({ x: [1, 2, 6, 3, null, null], flag: [0, 1, null, 1, 1, 1], y: [...'aaabbb'] });
  expect(byClassGrid(found, 'Means', 'y').grid.rows).toEqual([
    ['Rows', '6', '3', '3', ''],
    ['x, mean (SD)', '3.00 (2.16)', '3.00 (2.65)', '3.00 (–)', '–'],
    ['x, missing', '2 (33.3%)', '0 (0%)', '2 (66.7%)', '2.00'],
    ['flag: 0', '1 (20.0%)', '1 (50.0%)', '0 (0%)', '1.41'],
    ['flag: 1', '4 (80.0%)', '1 (50.0%)', '3 (100%)', '1.41'],
    ['flag, missing', '1 (16.7%)', '1 (33.3%)', '0 (0%)', '1.00'],
  ]);
  expect(byClassGrid(found, 'Medians', 'y').grid.rows[1][1]).toBe('2.50 [1.75, 3.75]');
});

test('counts have whole quartiles, and two classes a difference in standard deviations', () => {
  const found = byClassOf({ x: [0, 0, 2, 4, 4, 2, 2, 4, 6, 6], y: [...'aaaaabbbbb'] });
  const [, x] = byClassGrid(found, 'Medians', 'y').grid.rows;
  expect(x.slice(1)).toEqual(['3 [2, 4]', '2 [0, 4]', '4 [2, 6]', '1.00']);
});

test('the rare levels of a long list share a row', () => {
  const found = byClassOf({
    x: times(80, (row) => `level ${row % 20}`),
    y: times(80, (row) => 'ab'[row % 2]),
  });
  expect(byClassGrid(found, 'Automatic', 'y').grid.rows.at(-1).slice(0, 2)).toEqual([
    'x, 9 other levels',
    '36 (45.0%)',
  ]);
});
