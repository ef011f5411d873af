import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { defaultSettings } from '@shared/core/work/settings';
import { findModel } from '@shared/models/registry';
import { selectDataset } from '@shared/task/dataset';
import { splitsOf } from '@shared/task/folds';
import { root } from '../../../build/paths.js';
import { createCancelFlag } from '../../../electron/engine/threads/cancellation';
import { MemoryBudget } from '../../../electron/engine/threads/memory';
import { Pool } from '../../../electron/engine/threads/pool';
import { runFit } from '../../../electron/engine/workspace/run-fit';
import { loadExample, taskFor } from '../support';

const machine = (bytes) => new MemoryBudget({ total: () => bytes, free: () => bytes });

function poolOf(memory, script = pathToFileURL(join(root, 'out', 'cli', 'worker.js'))) {
  const pool = new Pool(script, 3, memory);
  onTestFinished(() => pool.close());
  return pool;
}

async function orderOf(kind) {
  const table = await loadExample('iris');
  const dataset = selectDataset(
    table,
    taskFor(table, { target: 'species', validation: { plan: 'cv', folds: 2 } }),
  );
  return { dataset, kind, settings: defaultSettings(findModel(kind).settings), cutoffFolds: false };
}

test('jobs of two pools wait for each other’s memory, which a failed job gives back too', async () => {
  const memory = machine(1e9);
  const reserve = vi.spyOn(memory, 'reserve');
  const pools = [1, 2].map(() => poolOf(memory, new URL('data:text/javascript,process.exit()')));
  const run = (pool, bytes) =>
    pool.run('prepare', {}, { flag: createCancelFlag(), bytes }).catch(({ code }) => code);
  const jobs = [run(pools[0], 4e8), run(pools[1], 9e8), run(pools[1], 2e8), run(pools[0], 1e3)];
  expect(reserve.mock.calls.flat()).toEqual([4e8, 2e8, 1e3]);
  expect(await Promise.all(jobs)).toEqual(jobs.map(() => 'thread-died'));
  expect(reserve).toHaveBeenLastCalledWith(9e8);
});

test('a job that fills the memory still runs its subtasks', async () => {
  const order = await orderOf('bayes-logistic');
  const split = {
    ...order,
    settings: { ...order.settings, draws: 100 },
    split: splitsOf(order.dataset.validation)[0],
  };
  const outcomes = await poolOf(machine(1e9)).runAll('split', [split, split], {
    flag: createCancelFlag(),
    bytes: 9e8,
  });
  expect(outcomes[0].probabilities).toEqual(outcomes[1].probabilities);
});

test('a fit that cannot run even alone is refused before it starts', async () => {
  const pool = poolOf(machine(100e6));
  const run = vi.spyOn(pool, 'run');
  await expect(runFit(pool, await orderOf('logistic'), { flag: createCancelFlag() })).rejects.toThrow(
    'would need about 151 MB of memory, and there are 100 MB here',
  );
  expect(run).not.toHaveBeenCalled();
});
