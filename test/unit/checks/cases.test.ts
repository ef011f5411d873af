/** Faults that users of other tools have met, from the file to the fit. */

import { expect, test } from 'vitest';
import { logistic } from '@shared/models/logistic';
import { attemptNow } from '@shared/problem';
import { selectDataset } from '@shared/task/dataset';
import { encode } from '@shared/task/encoding';
import { reasonToLeaveOut } from '@shared/task/suggest';
import { read } from '../table/files';
import { fitTask, taskFor } from '../support';

const CV = { plan: 'cv', folds: 5 };
const csv = (header, rows, line) =>
  [header, ...Array.from({ length: rows }, (_, row) => line(row))].join('\n');

test('a model of a file with a byte order mark reads a file without one alike', async () => {
  const text = csv('country,y', 12, (row) => `${row % 3 ? 'FR' : 'DE'},${row % 2}`);
  const [marked, plain] = [await read(`\ufeff${text}`), await read(text)];
  const result = await fitTask(marked, taskFor(marked), logistic);
  const columns = result.encoding.codings.map(({ feature }) =>
    plain.columns.find(({ name }) => name === feature),
  );
  const { matrix } = encode(result.encoding, columns, result.scoredRows, () => {});
  expect([...logistic.predict(result.parameters, matrix, () => {})]).toEqual([
    ...result.scored.probabilities,
  ]);
});

test('5,000 text IDs start unticked, with the reason, and ticking them is refused with a remedy', async () => {
  const table = await read(csv('id,x,y', 5000, (row) => `r${row},${Math.sin(row)},${row % 2}`));
  expect(taskFor(table).features).toEqual(['x']);
  expect(reasonToLeaveOut(table.columns[0], table.rows)).toContain('ID');
  const { problem } = attemptNow(() => selectDataset(table, taskFor(table, { features: ['id', 'x'] })));
  expect(problem).toMatchObject({ code: 'text-feature', remedy: { task: { features: ['x'] } } });
});

test('a doubled and a constant column are set aside in each fold', async () => {
  const table = await read(csv('a,b,c,y', 30, (row) => `${row % 7},${2 * (row % 7)},7,${row % 2}`));
  const { folds } = await fitTask(table, taskFor(table, { validation: CV }), logistic, { l2: 0 });
  expect(folds.map(({ encoding }) => [encoding.collinear, encoding.constant])).toEqual(
    Array(5).fill([['b'], ['c']]),
  );
});

test("a held-out million leaves its fold's fill and scale as they were", async () => {
  const foldOfLastRow = async (last) => {
    const table = await read(
      csv('x,y', 10, (row) => `${row === 2 ? '' : row === 9 ? last : row},${row % 2}`),
    );
    const task = taskFor(table, { validation: CV });
    return (await fitTask(table, task, logistic)).folds[selectDataset(table, task).foldOf[9]];
  };
  expect(await foldOfLastRow(1e6)).toEqual(await foldOfLastRow(9));
});
