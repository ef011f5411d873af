import { expect, test } from 'vitest';
import { applySteps } from '@shared/prepare/apply';
import { reconcileTask } from '@shared/task/reconcile';
import { loadExample, tableOf, taskFor } from '../support';

const penguins = await loadExample('penguins');
const apply = (table, ...steps) => applySteps(table, steps, () => {});
const without = (table, name) => ({
  ...table,
  columns: table.columns.filter((column) => column.name !== name),
});
const asKind = (table, name, kind) => ({
  ...table,
  columns: table.columns.map((column) => (column.name === name ? { ...column, kind } : column)),
});
const task = taskFor(penguins, {
  classes: ['Gentoo', 'Adelie'],
  positive: 'Gentoo',
  features: ['body_mass_g', 'island'],
  baselines: [{ feature: 'island', level: 'Dream' }],
});

test('an unchanged table changes nothing, fields unknown here among it', () => {
  expect(reconcileTask(penguins, penguins, { ...task, later: 1 })).toEqual({ ...task, later: 1 });
});

test('a logarithm and its undoing keep a tick, and the lack of one', () => {
  const logged = apply(
    penguins,
    ...['body_mass_g', 'year'].map((column) => ({ do: 'log', column, plusOne: column === 'year' })),
  );
  const after = reconcileTask(penguins, logged, task);
  expect(after.features).toEqual(['log(body_mass_g)', 'island']);
  expect(reconcileTask(logged, penguins, after)).toEqual(task);
});

test('a merged class stands for the chosen ones in it, and for no others', () => {
  const merged = (levels) =>
    apply(penguins, { do: 'merge', column: 'species', levels, into: 'new', rest: null });
  expect(reconcileTask(penguins, merged(['Gentoo']), task)).toMatchObject({
    classes: ['Adelie', 'new'],
    positive: null,
  });
  expect(reconcileTask(penguins, merged(['Chinstrap']), task)).toEqual(task);
});

test('classes and baselines follow a filter, and all classes return with its undoing', () => {
  const filtered = apply(penguins, { do: 'filter', column: 'island', test: 'is not', value: 'Dream' });
  const after = reconcileTask(penguins, filtered, { ...task, classes: ['Adelie', 'Chinstrap', 'Gentoo'] });
  expect(after).toMatchObject({ classes: ['Adelie', 'Gentoo'], baselines: [] });
  expect(reconcileTask(filtered, penguins, after).classes).toHaveLength(3);
});

test('a target that is cut gets its two classes, and gives way when the cut is undone', () => {
  const cut = apply(penguins, { do: 'cut', column: 'body_mass_g', at: 4000 });
  const after = reconcileTask(penguins, cut, taskFor(penguins, { target: 'body_mass_g' }));
  expect(after.classes).toEqual(['below 4000', 'from 4000 up']);
  expect(reconcileTask(cut, penguins, after)).toEqual(taskFor(penguins));
});

test('a vanished target is asked for afresh', () => {
  const after = reconcileTask(penguins, without(penguins, 'species'), { ...task, features: ['sex', 'year'] });
  expect(after).toMatchObject({
    target: '',
    classes: [],
    positive: null,
    features: ['sex', 'year'],
  });
});

test('free text loses its tick and gets it back, and a new column gets the suggested one', () => {
  const codes = Int32Array.from({ length: penguins.rows }, (_, row) => row);
  const island = { kind: 'text', name: 'island', codes, levels: Array.from(codes, String) };
  const text = {
    ...penguins,
    columns: penguins.columns.map((one) => (one.name === 'island' ? island : one)),
  };
  const after = reconcileTask(penguins, text, task);
  expect(after).toMatchObject({ features: ['body_mass_g'], baselines: [] });
  expect(reconcileTask(text, penguins, after).features).toEqual(['island', 'body_mass_g']);
  expect(reconcileTask(without(penguins, 'sex'), penguins, task).features).toEqual([
    'island',
    'body_mass_g',
    'sex',
  ]);
});

test('a column that another encoding renames keeps its tick', () => {
  const [before, after] = ['Â°C', '°C'].map((name) =>
    tableOf({ [name]: [1.5, 2], x: [3.5, 1], y: ['a', 'b'] }),
  );
  expect(reconcileTask(before, after, taskFor(before, { features: ['x'] })).features).toEqual(['x']);
});

test('a category that is made text keeps its tick and its baseline', () => {
  expect(reconcileTask(penguins, asKind(penguins, 'island', 'text'), task)).toEqual(task);
});

test('costs stay with their class when a filter makes it the commoner, and go with it', () => {
  const table = tableOf({ x: [1, 2, 3, 4, 5, 6, 7], y: ['yes', 'yes', 'yes', 'no', 'no', 'no', 'no'] });
  const costly = taskFor(table, { cutoffRule: { by: 'costs', miss: 10, alarm: 1 } });
  const filtered = apply(table, { do: 'filter', column: 'x', test: '<', value: '6' });
  expect(reconcileTask(table, filtered, costly)).toEqual({ ...costly, positive: 'yes' });
  const renamed = apply(table, { do: 'merge', column: 'y', levels: ['yes'], into: 'ill', rest: null });
  expect(reconcileTask(table, renamed, costly)).toMatchObject({ positive: null, cutoffRule: null });
  const other = tableOf({ x: [1, 2, 3], class: ['yes', 'no', 'no'] });
  expect(reconcileTask(table, other, costly)).toMatchObject({ target: 'class', cutoffRule: null });
});
