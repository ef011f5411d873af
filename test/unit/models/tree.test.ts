import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { tree } from '@shared/models/tree';
import { createRandom } from '@shared/numerics/random/random';
import { predict } from '@shared/pipeline/pipeline';
import { describeCondition, rulesOf } from '@shared/present/rules';
import { viewTree } from '@shared/present/tree-view';
import { fitCells, fitTask, ignore, loadExample, tableOf, taskFor, taskOfCells, times } from '../support';

const textsOf = ({ parts, scored }) => rulesOf(parts.tree, scored.classes).map(({ text }) => text);

function messy(seed, rows, towns) {
  const { uniform } = createRandom([seed]);
  const column = (draw) => times(rows, () => (uniform() < 0.15 ? null : draw()));
  const cells = {
    size: column(() => 1000 * uniform()),
    tick: column(() => 1),
    town: column(() => `t${Math.floor(towns * uniform())}`),
  };
  return { ...cells, y: times(rows, () => 'abc'[Math.floor(3 * uniform())]) };
}

function meets(cell, { levels, except, range, missing }) {
  if (levels) return levels.includes(cell ?? '(missing)') !== except;
  if (cell === null) return missing;
  return range !== null && cell > (range.above ?? -Infinity) && cell <= (range.upTo ?? Infinity);
}

test.each([6, 1_500])(
  'a new row meets one rule, which gives its probabilities (%i levels)',
  async (towns) => {
    const { fit, parts, scored } = await fitCells(messy(1, 3_000, towns), tree, { leaves: 150 });
    const rules = rulesOf(parts.tree, scored.classes);
    expect(rules.length).toBeGreaterThan(50);
    expect(sum(rules, ({ rows }) => rows)).toBe(3_000);
    const { y, ...cells } = messy(2, 300, 2 * towns);
    const probabilities = predict(
      fit,
      { columns: tableOf(cells).columns, index: Int32Array.from(y.keys()) },
      ignore,
    );
    y.forEach((_, row) => {
      const met = rules.filter(({ conditions }) =>
        conditions.every((one) => meets(cells[one.feature][row], one)),
      );
      expect(met.map((rule) => rule.probabilities)).toEqual([
        [...probabilities.subarray(3 * row, 3 * row + 3)],
      ]);
    });
  },
);

test('Iris gives the textbook’s rules, with smoothed probabilities', async () => {
  const table = await loadExample('iris');
  const result = await fitTask(table, taskFor(table), tree, { leaves: 3 });
  const [length, width] = table.columns.slice(2).map(({ name }) => name);
  expect(textsOf(result)).toEqual([
    `${length} > 2.45 and ${width} ≤ 1.75`,
    `${length} ≤ 2.45`,
    `${length} > 2.45 and ${width} > 1.75`,
  ]);
  expect(result.scored.probabilities[0]).toBeCloseTo((50 + 2 / 3) / 52, 12);
});

test('gaps, bands, levels and dates are told in the file’s terms', async () => {
  const y = times(30, (row) => (row >= 10 && row < 20 ? 'in' : 'out'));
  const texts = async (x) => textsOf(await fitCells({ x, y }, tree, {})).sort();
  expect(await texts(times(30, (row) => row))).toEqual(['9.5 < x ≤ 19.5', 'x > 19.5', 'x ≤ 9.5']);
  expect(await texts(y.map((name, row) => (name === 'in' ? null : row)))).toEqual([
    'x is missing',
    'x is not missing',
  ]);
  expect(await texts(times(30, (row) => 'ABCDEF'[Math.floor(row / 5)]))).toEqual([
    'x is not “C” or “D”',
    'x is “C” or “D”',
  ]);
  const { table, task } = taskOfCells({ x: y.map((name) => (name === 'in' ? 19_723 : 19_724)), y });
  table.columns[0].kind = 'date';
  expect(textsOf(await fitTask(table, task, tree, {}))).toEqual(['x > 2024-01-01', 'x ≤ 2024-01-01']);
  const range = { above: 1_700_000_000.5, upTo: null };
  expect(describeCondition({ feature: 'x', range, missing: true, date: false })).toBe(
    'x > 1700000000.5 (or missing)',
  );
});

test('copies of a row do not vouch for each other when the size is chosen', async () => {
  const { uniform } = createRandom([3]);
  const cases = times(60, (id) => ({ id: `c${id}`, x: uniform(), y: uniform() < 0.5 ? 'a' : 'b' }));
  const cells = Object.fromEntries(
    ['id', 'x', 'y'].map((key) => [key, cases.flatMap((one) => Array(10).fill(one[key]))]),
  );
  const leaves = async (group) =>
    (await fitCells(cells, tree, {}, { features: ['x'], group })).parts.tuning.chosen.leaves;
  expect(await leaves(null)).toBeGreaterThan(20);
  expect(await leaves('id')).toBeLessThan(5);
});

test('a large tree is drawn by its top, which still holds every row', async () => {
  const { parts, scored } = await fitCells(messy(1, 900, 6), tree, { leaves: 60 });
  const { drawing, rules } = viewTree(parts.tree, scored.classes, null, 20);
  const ends = (node) => (node.children.length > 0 ? node.children.flatMap(ends) : [node]);
  expect(ends(drawing.root).length).toBeLessThanOrEqual(8);
  expect(sum(ends(drawing.root), ({ size }) => parseInt(size))).toBe(900);
  expect(drawing.caption).toMatch(/^This is the top/);
  expect(rules.grid.rows).toHaveLength(20);
});
