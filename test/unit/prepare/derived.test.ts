import { expect, test } from 'vitest';
import { checkData } from '@shared/checks/check-data';
import { attemptNow } from '@shared/core/problem';
import { predictRow, predictTable } from '@shared/predict/predict';
import { applySteps } from '@shared/prepare/apply';
import { reviseSteps } from '@shared/prepare/revise';
import { quantileCuts } from '@shared/prepare/steps/bands';
import { cellText } from '@shared/table/table';
import { selectDataset } from '@shared/task/dataset';
import { reconcileModels, reconcileTask } from '@shared/task/reconcile';
import { suggestTask } from '@shared/task/suggest';
import { train } from '../predict/support';
import { ignore, loadExample, tableOf, taskFor, times, warningOf } from '../support';

const penguins = await loadExample('penguins');
const names = penguins.columns.map(({ name }) => name);
const apply = (table, ...steps) => applySteps(table, steps, ignore);
const formula = (name, text) => ({ do: 'formula', name, formula: text });
const rename = (column, name) => ({ do: 'rename', column, name });
const last = (table) => times(table.rows, (row) => cellText(table.columns.at(-1), row));
const ratio = formula('ratio', 'bill_length_mm / bill_depth_mm');

test('a truth is a category that a later formula counts, and texts that hardly repeat are text', () => {
  const table = tableOf({ x: times(30, (row) => row) });
  const made = apply(table, formula('big', 'x > 1'), formula('id', '"n" & x'), formula('count', 'big + 1'));
  expect(made.columns.map(({ kind }) => kind)).toEqual(['number', 'category', 'text', 'number']);
  expect(made.columns[1].levels).toEqual(['FALSE', 'TRUE']);
  expect(last(made).slice(0, 3)).toEqual(['1', '1', '2']);
});

test('a label that no row has is remarked on, and a formula of no use is refused', () => {
  expect(apply(penguins, formula('f', 'island = "Dreem"')).removals[0].note).toBe(
    'No row has “Dreem” in “island”.',
  );
  expect(() => apply(penguins, formula('f', 'year / 0'))).toThrow(
    '344 rows are blank, because of a division by zero',
  );
  expect(() => apply(penguins, formula('f', '1 + 1'))).toThrow('reads no column');
  expect(() => apply(penguins, formula('sex', 'year'))).toThrow('already a column “sex”');
});

test('a cut starts a band, and the levels are in the order of the bands', () => {
  const bands = { do: 'bands', column: 'x', name: 'band', cuts: [-1, 0.25, 0.5] };
  const made = apply(tableOf({ x: [0.5, -1, NaN, 0.3, -5] }), bands);
  expect(last(made)).toEqual([
    '4: 0.5 and up',
    '2: -1 to below 0.25',
    null,
    '3: 0.25 to below 0.5',
    '1: below -1',
  ]);
  expect([...made.columns[1].codes]).toEqual([3, 1, -1, 2, 0]);
  expect(() => apply(penguins, { ...bands, column: 'year', cuts: [2, 1] })).toThrow('above the one before');
});

test('quantile cuts are those of R, and ties make fewer bands but no empty one', () => {
  // quantile(penguins$body_mass_g, 1:3 / 4, na.rm = TRUE)
  expect(quantileCuts(penguins.columns[names.indexOf('body_mass_g')].values, 4)).toEqual([3550, 4050, 4750]);
  expect(quantileCuts(Float64Array.of(0, 0, 0, 0, 0, 0, 0, 3, 9), 4)).toEqual([3]);
  expect(quantileCuts(Float64Array.of(2, 2, NaN), 4)).toEqual([]);
});

test('what reads the target, however indirectly, starts unticked and is refused', () => {
  const table = apply(
    penguins,
    formula('a', 'LEN(species)'),
    rename('a', 'b'),
    formula('c', 'b * year'),
    ratio,
  );
  const task = reconcileTask(penguins, table, taskFor(penguins));
  expect(task.features).toEqual([...taskFor(penguins).features, 'ratio']);
  expect(suggestTask(table, table.columns[names.indexOf('species')]).features).toEqual(task.features);
  const { problem } = attemptNow(() => selectDataset(table, { ...task, features: ['year', 'c'] }));
  expect(problem).toMatchObject({ code: 'formula-leak', remedy: { leaveOut: { features: ['c'] } } });
});

test('a ticked formula loses its tick when it is edited to read the target', () => {
  const [fair, leaky] = [apply(penguins, ratio), apply(penguins, formula('ratio', 'LEN(species)'))];
  const task = reconcileTask(fair, leaky, taskFor(fair));
  expect(task.features).not.toContain('ratio');
  expect(reconcileTask(leaky, fair, task).features).toContain('ratio');
});

test('the columns that define a target start unticked; all of them are refused, and some are warned of', () => {
  const table = apply(penguins, ratio, formula('long', 'ratio > 2.5'), formula('twice', '2 * bill_depth_mm'));
  const task = suggestTask(table, table.columns.at(-2));
  expect(task.features).toEqual(names.filter((name) => !name.startsWith('bill')));
  for (const features of [['ratio'], ['bill_length_mm', 'twice']])
    expect(() => selectDataset(table, { ...task, features })).toThrow('handed the answer');
  const partly = { ...task, features: ['year', 'bill_depth_mm'] };
  const warnings = checkData(table, partly, selectDataset(table, partly), ignore);
  expect(warningOf({ warnings }, 'gives-class-away').remedy.leaveOut).toEqual({
    features: ['bill_depth_mm'],
  });
});

test('new rows need only the file’s own columns, and are predicted as a table with the columns made beforehand', async () => {
  const steps = [
    rename('bill_depth_mm', 'depth'),
    formula('ratio', 'bill_length_mm / depth'),
    formula('unused', 'year + 1'),
    formula('far', 'island = "dream"'),
    { do: 'bands', column: 'ratio', name: 'band', cuts: [2.2, 2.8] },
  ];
  const task = { features: ['ratio', 'far', 'band'] };
  const { table, predictor } = await train(penguins, task, { steps });
  const needed = ['island', 'bill_length_mm', 'bill_depth_mm'];
  expect(predictor.inputs.map(({ name }) => name)).toEqual(needed);
  const raw = { ...penguins, columns: penguins.columns.filter(({ name }) => needed.includes(name)) };
  const plain = { ...penguins, columns: table.columns };
  const expected = predictTable((await train(plain, task)).predictor, plain, ignore);
  expect(predictTable(predictor, raw, ignore).probabilities).toEqual(expected.probabilities);
  expect(predictRow(predictor, ['Dream', '40', '0']).remarks[0]).toContain(
    '“ratio” from “bill_length_mm” and “bill_depth_mm” has no value',
  );
});

test.each([
  [[], [rename('year', 'Season')], 'year', 'Season'],
  [[], [{ do: 'log', column: 'year', plusOne: false }], 'year', 'log(year)'],
  [[ratio], [ratio, rename('ratio', 'shape')], 'ratio', 'shape'],
  [[ratio], [{ ...ratio, name: 'shape' }], 'ratio', 'shape'],
  [[], [rename('year', 'y'), rename('body_mass_g', 'year')], 'year', 'y'],
])('a new name reaches the task and the models, and goes back (%#)', (stepsBefore, stepsAfter, from, to) => {
  const [before, after] = [apply(penguins, ...stepsBefore), apply(penguins, ...stepsAfter)];
  const model = (name) => [{ without: [name], terms: [{ kind: 'interaction', features: [name, 'sex'] }] }];
  expect(reconcileTask(before, after, taskFor(before, { features: [from] })).features).toEqual([to]);
  expect(reconcileModels(before, after, model(from))).toEqual(model(to));
  expect(reconcileModels(after, before, model(to))).toEqual(model(from));
});

test('later steps follow a name that is edited, moved or removed', () => {
  const steps = [rename('year', 'y'), formula('age', '2020 - y'), { do: 'cut', column: 'age', at: 12 }];
  const revise = (place, revision) => reviseSteps(names, steps, place, revision);
  expect(revise(0, { do: 'edit-step', edited: rename('year', 'The year') })[1].formula).toBe(
    '2020 - [The year]',
  );
  expect(revise(1, { do: 'edit-step', edited: formula('n', 'y') })[2].column).toBe('n');
  expect(revise(0, { do: 'remove-step' })[0].formula).toBe('2020 - year');
  expect(revise(0, { do: 'move-step', by: 1 })).toEqual([formula('age', '2020 - year'), steps[0], steps[2]]);
});

test('a step that a later one needs is neither removed nor moved past it', () => {
  const steps = [{ do: 'log', column: 'year', plusOne: false }, formula('f', '[log(year)] * 2')];
  for (const revision of [
    { do: 'remove-step' },
    { do: 'move-step', by: 1 },
    { do: 'edit-step', edited: { ...steps[0], column: 'body_mass_g' } },
  ])
    expect(() => reviseSteps(names, steps, 0, revision)).toThrow('Step 2 needs “log(year)”');
});
