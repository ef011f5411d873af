import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { attempt, unwrap } from '@shared/core/problem';
import type { Host } from '@shared/pipeline/context';
import { RPC_OPTIONS } from '@shared/queries/rpc-options';
import { dropSpareMemory } from '@shared/wasm/matrix/design-matrix';
import { assist, onWantingHelp } from '@shared/wasm/memory/work-sharing';
import { JOBS } from './jobs';
import { isCancelled, throwIfCancelled, type CancelFlag } from './threads/cancellation';
import { collectGarbage, collectIfGrown } from './threads/garbage';
import type { PoolApi, WorkerApi } from './threads/pool';

const PROGRESS_EVERY_MS = 50;
const CALL_FOR_HELP_EVERY_MS = 5;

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
    runSubtasks: async (subtask, runs) => unwrap(await pool.runSubtasks(ticket, subtask.name, runs)),
  };
}

let lastJobMs = 0;

const pool = createBirpc<PoolApi, WorkerApi>(
  {
    async run(ticket, name, input, flag) {
      collectIfGrown(lastJobMs);
      const start = performance.now();
      const outcome = await attempt(() => JOBS[name](input as never, createHost(ticket, flag)));
      lastJobMs = performance.now() - start;
      return outcome;
    },
    assist: (memory, dismissal) => assist(memory, () => isCancelled(dismissal)),
    tidy(keepSpare) {
      if (!keepSpare) dropSpareMemory();
      collectGarbage();
    },
  },
  {
    post: (message) => parentPort?.postMessage(message),
    on: (listener) => parentPort?.on('message', listener),
    eventNames: ['progress', 'help'],
    ...RPC_OPTIONS,
  },
);

// The pool hears of this as the thread's death, and so fails the job whose message it was.
parentPort?.on('messageerror', (error) => {
  throw error;
});

let calledAt = -Infinity;
onWantingHelp((memory) => {
  if (performance.now() - calledAt < CALL_FOR_HELP_EVERY_MS) return;
  void pool.help(memory);
  calledAt = performance.now();
});
