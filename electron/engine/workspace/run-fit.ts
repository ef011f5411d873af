import { findModel } from '@shared/models/registry';
import { splitsOf } from '@shared/task/folds';
import { allSplits, CUTOFF_FOLDS } from '@shared/validation/cutoff-folds';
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

/** About how long all of a model's splits take. Throws a `Problem` where the model cannot take the task. */
export function estimateSeconds(
  { dataset, kind, settings, cutoffFolds }: ResultOrder,
  threads: number,
): number {
  const { size, validation } = dataset;
  const { seconds, foldSeconds = seconds } = findModel(kind).estimate(size, settings);
  const splits = splitsOf(validation).length + (cutoffFolds ? CUTOFF_FOLDS : 0);
  const total = seconds + (splits - 1) * foldSeconds + splits * findModel(kind).input.seconds(size);
  return total / Math.min(threads, splits);
}

export async function runFit(pool: Pool, order: ResultOrder, options: RunOptions): Promise<Result> {
  const { dataset, kind, settings, cutoffFolds } = order;
  const orders = allSplits(dataset, cutoffFolds).map((split) => ({ ...split, kind, settings }));
  const outcomes = await pool.runAll('split', orders, {
    ...options,
    brief: estimateSeconds(order, 1) / orders.length < BRIEF_SECONDS,
  });
  if (orders.length > 1 && dataset.size.rows * dataset.size.terms > LARGE_CELLS) pool.tidy(1);
  return pool.run(
    'assemble',
    { dataset: { ...dataset, features: [] }, outcomes },
    { ...options, onProgress: undefined },
  );
}
