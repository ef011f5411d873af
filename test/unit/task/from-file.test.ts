/** Faults that users of other tools have met, from the file to the fit. */

import { expect, test } from 'vitest';
import { attemptNow } from '@shared/core/problem';
import { logistic } from '@shared/models/logistic';
import { predictRow } from '@shared/predict/predict';
import { selectDataset } from '@shared/task/dataset';
import { reasonToLeaveOut } from '@shared/task/suggest';
import { train } from '../predict/support';
import { fitTask, taskFor } from '../support';
import { read } from '../table/files';

const CV = { plan: 'cv', folds: 5 };
const csv = (header, rows, line) =>
  [header, ...Array.from({ length: rows }, (_, row) => line(row))].join('\n');

test('5,000 text IDs start unticked, with the reason, and ticking them is refused with a remedy', async () => {
  const table = await read(csv('id,x,y', 5000, (row) => `r${row},${Math.sin(row)},${row % 2}`));
  expect(taskFor(table).features).toEqual(['x']);
  expect(reasonToLeaveOut(table.columns[0], table.rows)).toContain('ID');
  const { problem } = attemptNow(() => selectDataset(table, taskFor(table, { features: ['id', 'x'] })));
  expect(problem).toMatchObject({ code: 'text-feature', remedy: { leaveOut: { features: ['id'] } } });
});

test('a doubled and a constant column are set aside in each fold', async () => {
  const table = await read(csv('a,b,c,y', 30, (row) => `${row % 7},${2 * (row % 7)},7,${row % 2}`));
  const { folds } = await fitTask(table, taskFor(table, { validation: CV }), logistic, { l2: 0 });
  expect(folds.map(({ preprocessing }) => [preprocessing.collinear, preprocessing.constant])).toEqual(
    Array(5).fill([['b'], ['c']]),
  );
});

test('labels that differ only in case are a feature and a target once their columns are text', async () => {
  const text = csv('gene,y', 30, (row) => `${['AA', 'Aa', 'aa'][row % 3]},${row % 3 ? 'b' : 'B'}`);
  const table = await read(text, { kinds: ['gene', 'y'].map((column) => ({ column, kind: 'text' })) });
  const { predictor, result } = await train(table, { target: 'y' });
  expect(result.fit.preprocessing.terms).toHaveLength(2);
  const predicted = (gene) => predictor.fit.classes[predictRow(predictor, [gene]).predicted];
  expect(['AA', 'Aa', 'aa'].map(predicted)).toEqual(['B', 'b', 'b']);
});

test.each([1, 0, 2024])('a column of %i or a blank tells the two apart, in new rows too', async (value) => {
  const table = await read(csv('box,y', 30, (row) => (row % 3 ? ',no' : `${value},yes`)));
  const { predictor, result } = await train(table, { target: 'y', validation: CV });
  expect([result.ranking.curves[0].auc, result.warnings.map(({ code }) => code)]).toEqual([
    1,
    ['separation', 'blank-as-value'],
  ]);
  expect([String(value), ''].map((cell) => predictRow(predictor, [cell]))).toMatchObject([
    { predicted: 1, remarks: [] },
    { predicted: 0, remarks: [] },
  ]);
});

test('dates that wait for their order start unticked, however often they repeat', async () => {
  const table = await read(csv('day,x,y', 30, (row) => `0${1 + (row % 3)}/05/2024,${row % 7},${row % 2}`));
  expect(taskFor(table).features).toEqual(['x']);
});
