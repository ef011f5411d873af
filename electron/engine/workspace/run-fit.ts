import { sum } from 'd3-array';
import { Problem } from '@shared/core/problem';
import { findModel } from '@shared/models/registry';
import { cellsOf } from '@shared/table/table';
import { blendResult } from '@shared/validation/blend';
import { countSplits, estimateSeconds } from '@shared/validation/budget';
import { allSplits } from '@shared/validation/cutoff-folds';
import type { Result } from '@shared/validation/result';
import type { FitOrder } from '../jobs';
import type { Pool, RunOptions } from '../threads/pool';

export interface ResultOrder extends FitOrder {
  /** Folds of the training rows are fitted too, for a rule to choose the cut-off from. */
  cutoffFolds: boolean;
}

/** A split as short as this is hardly longer than the message that asks for it. */
const BRIEF_SECONDS = 0.02;
/** Past this, scores are not assembled on top of every thread's spent matrix. */
const LARGE_CELLS = 2 ** 23;
/** A split's lists of rows, labels and groups, and one column being encoded. */
const ROW_BYTES = 32;

/** About how long the user waits. Throws a `Problem` where the model cannot take the task. */
export function waitingSeconds(
  { dataset, kind, settings, cutoffFolds }: ResultOrder,
  threads: number,
): number {
  const seconds = estimateSeconds(dataset, findModel(kind), settings, cutoffFolds);
  return seconds / Math.min(threads, countSplits(dataset.validation, cutoffFolds));
}

/** About the memory that one split holds while it runs. */
function splitBytes({ dataset: { size }, kind, settings }: FitOrder): number {
  const model = findModel(kind);
  const input = (model.inputAt?.(settings) ?? model.input).bytes?.(size) ?? 0;
  return input + (model.estimate(size, settings).bytes ?? 0) + size.rows * (ROW_BYTES + 8 * size.classes);
}

/** The scores may be put together on another pool, where that need not wait for a long fit's split. */
export async function runFit(
  pool: Pool,
  order: ResultOrder,
  options: RunOptions,
  assembling: Pool = pool,
): Promise<Result> {
  const { dataset, kind, settings, cutoffFolds } = order;
  const bytes = splitBytes(order);
  const tableBytes = sum(dataset.features, (column) => cellsOf(column).byteLength);
  pool.memory.check(tableBytes + bytes);
  const orders = allSplits(dataset, cutoffFolds).map((split) => ({ ...split, kind, settings }));
  const outcomes = await pool.runAll('split', orders, {
    ...options,
    bytes,
    brief: waitingSeconds(order, 1) / orders.length < BRIEF_SECONDS,
  });
  if (orders.length > 1 && dataset.size.rows * dataset.size.terms > LARGE_CELLS) pool.tidy(1);
  return assembling.run(
    'assemble',
    { dataset: { ...dataset, features: [] }, outcomes },
    { ...options, onProgress: undefined },
  );
}

export async function runBlend(
  pool: Pool,
  kind: string,
  members: { name: string; result: Result }[],
  options: RunOptions,
): Promise<Result> {
  if (members.length < 2)
    throw new Problem(
      'too-few-to-blend',
      'A blend needs at least two other models with results. Add some, or press Compare models.',
    );
  const scores = await pool.run('blend', { members: members.map(({ result }) => result.scored) }, options);
  return blendResult(findModel(kind), members, scores);
}
