import { resolveSettings, type Settings } from '@shared/core/work/settings';
import type { Task } from '@shared/core/work/task';
import { findModel } from '@shared/models/registry';
import type { Table } from '@shared/table/table';
import { selectDataset } from '@shared/task/dataset';
import { suggestTask } from '@shared/task/suggest';
import type { FitOrder } from '../../electron/engine/jobs';
import { createCancelFlag } from '../../electron/engine/threads/cancellation';
import { Pool } from '../../electron/engine/threads/pool';

export const OPTIONS = { flag: createCancelFlag() };
export const FIVE_FOLDS: Partial<Task> = { validation: { plan: 'cv', folds: 5 } };

export async function withPool<T>(threads: number, work: (pool: Pool) => Promise<T>): Promise<T> {
  const pool = new Pool(new URL('./worker.js', import.meta.url), threads);
  pool.warmUp();
  try {
    return await work(pool);
  } finally {
    await pool.close();
  }
}

export function read(pool: Pool, path: string): Promise<Table> {
  return pool.run('read', { path, options: {} }, OPTIONS);
}

/** Without validation, unless `changes` asks for it. */
export function orderFor(
  table: Table,
  kind: string,
  given: Settings = {},
  changes: Partial<Task> = {},
): FitOrder {
  const dataset = selectDataset(table, { ...suggestTask(table), validation: { plan: 'none' }, ...changes });
  return { dataset, kind, settings: resolveSettings(findModel(kind).settings, given) };
}

export async function timed<T>(work: () => Promise<T>): Promise<{ seconds: number; output: T }> {
  const start = performance.now();
  const output = await work();
  return { seconds: (performance.now() - start) / 1000, output };
}

export async function bestOf<T extends { seconds: number }>(
  runs: number,
  work: () => Promise<T>,
): Promise<T> {
  let best = await work();
  for (let run = 1; run < runs; run++) {
    const next = await work();
    if (next.seconds < best.seconds) best = next;
  }
  return best;
}
