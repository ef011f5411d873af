import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { Host } from '@shared/fitting/context';
import { attempt, unwrap } from '@shared/problem';
import { type CancelFlag, throwIfCancelled } from './cancellation';
import { JOBS } from './jobs';
import type { PoolApi, WorkerApi } from './pool';

const PROGRESS_EVERY_MS = 50;

function createHost(ticket: number, flag: CancelFlag): Host {
  let reportedAt = performance.now();
  return {
    poll: () => throwIfCancelled(flag),
    progress(share, live) {
      throwIfCancelled(flag);
      if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
      void pool.progress(ticket, { share, live: live?.() });
      reportedAt = performance.now();
    },
    now: () => performance.timeOrigin + performance.now(),
    runSteps: async (step, runs) => unwrap(await pool.runSteps(ticket, step.name, runs)),
  };
}

const pool = createBirpc<PoolApi, WorkerApi>(
  { run: (ticket, name, input, flag) => attempt(() => JOBS[name](input as never, createHost(ticket, flag))) },
  {
    post: (message) => parentPort?.postMessage(message),
    on: (listener) => parentPort?.on('message', listener),
    eventNames: ['progress'],
    timeout: -1,
  },
);
