import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import { mean } from 'd3-array';
import { attempt, Problem, unwrap, type Outcome } from '@shared/core/problem';
import type { LiveCurves } from '@shared/core/progress';
import type { SubtaskOutcome, SubtaskRun } from '@shared/pipeline/context';
import { RPC_OPTIONS } from '@shared/queries/rpc-options';
import type { KernelMemory } from '@shared/wasm/memory/kernel-memory';
import type { JobInput, JobName, JobOutput } from '../jobs';
import { cancel, createCancelFlag, throwIfCancelled, type CancelFlag } from './cancellation';
import { collectGarbage, collectIfGrown } from './garbage';
import { MACHINE_MEMORY, type MemoryBudget } from './memory';

export interface Progress {
  share: number;
  live?: LiveCurves;
}

export interface RunOptions {
  flag: CancelFlag;
  /** Lower goes first. */
  priority?: number;
  /** It takes a few milliseconds, so it may wait on a thread behind one other such job, which saves a round trip. */
  brief?: boolean;
  /** The memory that it holds, with its subtasks. It waits while other jobs leave too little. */
  bytes?: number;
  onProgress?: (progress: Progress) => void;
}

export interface WorkerApi {
  run(ticket: number, name: JobName, input: unknown, flag: CancelFlag): Promise<Outcome<unknown>>;
  /** Helps another thread with its passes over a matrix, until they stop or `dismissal` is raised. */
  assist(memory: KernelMemory, dismissal: CancelFlag): void;
  /** Gives back the memory that finished jobs held, but with `keepSpare` not the room for a next matrix. */
  tidy(keepSpare: boolean): void;
}

export interface PoolApi {
  progress(ticket: number, progress: Progress): void;
  runSubtasks(ticket: number, subtask: string, runs: SubtaskRun[]): Promise<Outcome<SubtaskOutcome[]>>;
  help(memory: KernelMemory): void;
}

interface Thread {
  worker: Worker;
  rpc: BirpcReturn<WorkerApi, PoolApi>;
  /** Jobs that are computing here; one that waits for its subtasks does not count. */
  busy: number;
  /** Whether the job that it last took up is brief. */
  brief: boolean;
  /** Set while it assists another thread, which any job of its own puts an end to. */
  dismissal: CancelFlag | null;
}

/** A fit's splits each hold a design matrix, so more threads than this cost memory and gain little. */
const MOST_THREADS = 8;
export const DEFAULT_THREADS = Math.min(availableParallelism(), MOST_THREADS);
const TIDY_AFTER_IDLE_MS = 1000;

function occupy(thread: Thread, brief: boolean): void {
  thread.busy++;
  thread.brief = brief;
  if (thread.dismissal) cancel(thread.dismissal);
}

function combine(parts: Progress[]): Progress {
  const lives = parts.flatMap((part) => part.live ?? []);
  const live = lives.length > 0 ? { ...lives[0], curves: lives.flatMap(({ curves }) => curves) } : undefined;
  return { share: mean(parts, (part) => part.share) ?? 1, live };
}

/**
 * Worker threads, started as they are needed. Unlike a library's pool, it lets a job hand out subtasks and lend
 * its thread to them while it waits, so that a fit's chains run in parallel on any number of threads.
 */
export class Pool {
  private threads: Thread[] = [];
  private readonly queue: {
    priority: number;
    brief: boolean;
    bytes: number;
    start: (thread: Thread) => void;
  }[] = [];
  private readonly running = new Map<number, { thread: Thread; options: RunOptions }>();
  private nextTicket = 0;
  private closed = false;
  private tidying: NodeJS.Timeout | undefined;
  private readonly stopListening: () => void;

  constructor(
    private readonly script: URL,
    readonly size: number = DEFAULT_THREADS,
    readonly memory: MemoryBudget = MACHINE_MEMORY,
  ) {
    this.stopListening = memory.onRelease(() => this.dispatch());
  }

  /** Without `options`, the job cannot be cancelled. */
  async run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    options: RunOptions = { flag: createCancelFlag() },
  ): Promise<JobOutput<Name>> {
    const thread = await this.acquire(options);
    const ticket = this.nextTicket++;
    const start = performance.now();
    this.running.set(ticket, { thread, options });
    try {
      throwIfCancelled(options.flag);
      return unwrap(await thread.rpc.run(ticket, name, input, options.flag)) as JobOutput<Name>;
    } finally {
      this.running.delete(ticket);
      this.release(thread);
      this.memory.release(options.bytes ?? 0);
      collectIfGrown(performance.now() - start);
      this.tidyWhenIdle();
    }
  }

  /** Runs the job on each input, and reports their progress as one. */
  runAll<Name extends JobName>(
    name: Name,
    inputs: JobInput<Name>[],
    options: RunOptions,
  ): Promise<JobOutput<Name>[]> {
    const parts: Progress[] = inputs.map(() => ({ share: 0 }));
    const report = (index: number, { share, live }: Progress): void => {
      parts[index] = { share: Math.max(share, parts[index].share), live: live ?? parts[index].live };
      options.onProgress?.(combine(parts));
    };
    return Promise.all(
      inputs.map(async (input, index) => {
        const output = await this.run(name, input, {
          ...options,
          onProgress: (progress) => report(index, progress),
        });
        report(index, { share: 1 });
        return output;
      }),
    );
  }

  /** Starts threads now, so that the first job does not wait for one. */
  warmUp(count: number = this.size): void {
    while (this.threads.length < count) this.spawn();
  }

  /** Unless a job is running, gives back what finished ones held. `spares` threads keep their room for a matrix. */
  tidy(spares: number): void {
    if (this.running.size > 0) return;
    collectGarbage();
    this.threads.forEach(({ rpc }, index) => void rpc.tidy(index < spares));
  }

  async close(): Promise<void> {
    this.closed = true;
    this.stopListening();
    this.queue.length = 0;
    clearTimeout(this.tidying);
    await Promise.all(this.threads.map(({ worker }) => worker.terminate()));
  }

  private acquire({ priority = 0, brief = false, bytes = 0 }: RunOptions): Promise<Thread> {
    return new Promise((start) => {
      this.queue.splice(this.queue.findLastIndex((waiting) => waiting.priority <= priority) + 1, 0, {
        priority,
        brief,
        bytes,
        start,
      });
      this.dispatch();
    });
  }

  private release(thread: Thread): void {
    thread.busy--;
    this.dispatch();
  }

  private dispatch(): void {
    for (;;) {
      const next = this.queue.findIndex(({ bytes }) => this.memory.allows(bytes));
      if (next < 0) return;
      const { brief, bytes, start } = this.queue[next];
      const thread = this.threadFor(brief);
      if (!thread) return;
      occupy(thread, brief);
      this.memory.reserve(bytes);
      this.queue.splice(next, 1);
      start(thread);
    }
  }

  private threadFor(brief: boolean): Thread | undefined {
    const idle = this.threads.find(({ busy }) => busy === 0);
    if (idle) return idle;
    if (this.threads.length < this.size) return this.spawn();
    return brief ? this.threads.find((thread) => thread.brief && thread.busy === 1) : undefined;
  }

  private tidyWhenIdle(): void {
    clearTimeout(this.tidying);
    this.tidying = setTimeout(() => {
      this.tidy(0);
    }, TIDY_AFTER_IDLE_MS).unref();
  }

  private lendIdleThreads(memory: KernelMemory): void {
    if (this.closed) return;
    this.warmUp();
    for (const thread of this.threads.filter(({ busy, dismissal }) => busy === 0 && !dismissal)) {
      thread.dismissal = createCancelFlag();
      const ended = (): null => (thread.dismissal = null);
      thread.rpc.assist(memory, thread.dismissal).then(ended, ended);
    }
  }

  private async runSubtasks(ticket: number, name: string, runs: SubtaskRun[]): Promise<SubtaskOutcome[]> {
    const parent = this.running.get(ticket);
    if (!parent) throw new Error('A finished job asked for subtasks');
    // Subtasks go ahead of their parent's siblings, so that few fits hold their data at once.
    const options = { ...parent.options, bytes: 0, priority: (parent.options.priority ?? 0) - 1e-6 };
    const outputs = this.runAll(
      'subtask',
      runs.map((run) => ({ name, run })),
      options,
    );
    this.release(parent.thread);
    try {
      return await outputs;
    } finally {
      occupy(parent.thread, false);
    }
  }

  private spawn(): Thread {
    const worker = new Worker(this.script);
    const rpc = createBirpc<WorkerApi, PoolApi>(
      {
        progress: (ticket, progress) => this.running.get(ticket)?.options.onProgress?.(progress),
        runSubtasks: (ticket, name, runs) => attempt(() => this.runSubtasks(ticket, name, runs)),
        help: (memory) => this.lendIdleThreads(memory),
      },
      {
        post: (message) => worker.postMessage(message),
        on: (listener) => worker.on('message', listener),
        eventNames: ['tidy'],
        ...RPC_OPTIONS,
      },
    );
    const thread = { worker, rpc, busy: 0, brief: false, dismissal: null };
    const lose = (reason: string): void => {
      if (this.closed) return;
      this.threads = this.threads.filter((other) => other !== thread);
      rpc.$close(new Problem('thread-died', `The work stopped unexpectedly: ${reason}`));
      void worker.terminate();
    };
    worker.on('error', ({ message }) => lose(message));
    worker.on('messageerror', ({ message }) => lose(message));
    worker.on('exit', () => lose('its thread ended.'));
    this.threads.push(thread);
    return thread;
  }
}
