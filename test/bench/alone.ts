/** What has no peer: how long the analyst waits, and how much memory the engine takes. */

import { setTimeout as sleep } from 'node:timers/promises';
import { median } from 'd3-array';
import { SINGLE_MODELS } from '@shared/models/registry';
import { findColumn } from '@shared/task/dataset';
import { suggestTask } from '@shared/task/suggest';
import { cancel, createCancelFlag } from '../../electron/engine/threads/cancellation';
import { collectGarbage } from '../../electron/engine/threads/garbage';
import { DEFAULT_THREADS } from '../../electron/engine/threads/pool';
import { runFit } from '../../electron/engine/workspace/run-fit';
import { dataFile } from './data';
import { FIVE_FOLDS, OPTIONS, orderFor, read, timed, withPool } from './engine';
import { milliseconds, type Standing } from './races';

const MOVES = 15;

/** A slider's move: the folds, the final fit and its description. */
export function refit(kind: string, example: string): Promise<Standing> {
  return withPool(DEFAULT_THREADS, async (pool) => {
    // A slider sets the penalty, which is otherwise chosen at some cost.
    const order = orderFor(
      await read(pool, `examples/${example}.csv`),
      kind,
      kind === 'logistic' ? { l2: 1 } : {},
      FIVE_FOLDS,
    );
    const times = [];
    for (let move = 0; move < MOVES; move++)
      times.push((await timed(() => runFit(pool, order, OPTIONS))).seconds);
    return { sepal: milliseconds(median(times) ?? NaN) };
  });
}

/** Every model with its defaults, cross-validated, on threads that have fitted nothing yet. */
export function allModels(example: string): Promise<Standing> {
  return withPool(DEFAULT_THREADS, async (pool) => {
    const table = await read(pool, `examples/${example}.csv`);
    const orders = SINGLE_MODELS.map(({ id }) => orderFor(table, id, {}, FIVE_FOLDS));
    const { seconds } = await timed(() => Promise.all(orders.map((order) => runFit(pool, order, OPTIONS))));
    return { sepal: milliseconds(seconds) };
  });
}

/** `bayes-logistic` at its defaults, with five folds, on threads that have fitted nothing yet. It must converge. */
export function bayesLogistic(file: string, target: string): Promise<Standing> {
  return withPool(DEFAULT_THREADS, async (pool) => {
    const table = await read(pool, file);
    const task = { ...suggestTask(table, findColumn(table, target)), ...FIVE_FOLDS };
    const { seconds, output } = await timed(() =>
      runFit(pool, orderFor(table, 'bayes-logistic', {}, task), OPTIONS),
    );
    const failure = output.parts.posterior?.failure;
    if (failure) throw new Error(failure);
    return { sepal: milliseconds(seconds) };
  });
}

export async function cancelling(): Promise<Standing> {
  const file = await dataFile('binary-1m');
  return withPool(DEFAULT_THREADS, async (pool) => {
    const order = orderFor(await read(pool, file), 'ascent');
    let longest = 0;
    for (const delay of [20, 60, 120, 250, 500]) {
      const flag = createCancelFlag();
      const fit = runFit(pool, order, { flag }).catch(() => {});
      await sleep(delay);
      cancel(flag);
      longest = Math.max(longest, (await timed(() => fit)).seconds);
    }
    return { sepal: milliseconds(longest) };
  });
}

/** Above the idle engine: the peak of reading and cross-validating, and what is kept with the table still open. */
export async function memory(): Promise<Standing> {
  const file = await dataFile('binary-1m');
  return withPool(DEFAULT_THREADS, async (pool) => {
    await sleep(1000);
    collectGarbage();
    const idle = process.memoryUsage.rss();
    let peak = idle;
    const watch = setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 2);
    const table = await read(pool, file);
    await runFit(pool, orderFor(table, 'logistic', {}, FIVE_FOLDS), OPTIONS);
    clearInterval(watch);
    await sleep(2000);
    const times = (bytes: number) =>
      ((bytes - idle) / (8 * table.rows * (table.columns.length - 1))).toFixed(1);
    return {
      sepal: `${times(peak)} times its numbers at the peak, ${times(process.memoryUsage.rss())} at rest`,
    };
  });
}
