import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import { mean } from 'd3-array';
import type { StepRun } from '@shared/fitting/context';
import type { LiveCurves } from '@shared/models/model';
import { attempt, type Outcome, Problem, unwrap } from '@shared/problem';
import { type CancelFlag, throwIfCancelled } from './cancellation';
import type { JobInput, JobName, JobOutput } from './jobs';

export interface Progress {
  share: number;
  live?: LiveCurves;
}

export interface RunOptions {
  flag: CancelFlag;
  /** Lower goes first. */
  priority?: number;
  onProgress?: (progress: Progress) => void;
}

export interface WorkerApi {
  run(ticket: number, name: JobName, input: unknown, flag: CancelFlag): Promise<Outcome<unknown>>;
}

export interface PoolApi {
  progress(ticket: number, progress: Progress): void;
  runSteps(ticket: number, step: string, runs: StepRun[]): Promise<Outcome<unknown[]>>;
}

interface Thread {
  worker: Worker;
  rpc: BirpcReturn<WorkerApi, PoolApi>;
  /** Jobs that are computing here; one that waits for its steps does not count. */
  busy: number;
}

/** A fit's splits each hold a design matrix, so more threads than this cost memory and gain little. */
const MOST_THREADS = 8;
export const DEFAULT_THREADS = Math.min(availableParallelism(), MOST_THREADS);

function combine(parts: Progress[]): Progress {
  const lives = parts.flatMap((part) => part.live ?? []);
  const live = lives.length > 0 ? { ...lives[0], curves: lives.flatMap(({ curves }) => curves) } : undefined;
  return { share: mean(parts, (part) => part.share) ?? 1, live };
}

/**
 * Worker threads, started as they are needed. Unlike a library's pool, it lets a job hand out steps and lend
 * its thread to them while it waits, so that a fit's chains run in parallel on any number of threads.
 */
export class Pool {
  private threads: Thread[] = [];
  private readonly queue: { priority: number; start: (thread: Thread) => void }[] = [];
  private readonly running = new Map<number, { thread: Thread; options: RunOptions }>();
  private nextTicket = 0;

  constructor(
    private readonly script: URL,
    readonly size: number = DEFAULT_THREADS,
  ) {}

  async run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    options: RunOptions,
  ): Promise<JobOutput<Name>> {
    const thread = await this.acquire(options.priority ?? 0);
    const ticket = this.nextTicket++;
    this.running.set(ticket, { thread, options });
    try {
      throwIfCancelled(options.flag);
      return unwrap(await thread.rpc.run(ticket, name, input, options.flag)) as JobOutput<Name>;
    } finally {
      this.running.delete(ticket);
      this.release(thread);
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

  /** Starts every thread now, so that the first job does not wait for one. */
  warmUp(): void {
    while (this.threads.length < this.size) this.spawn();
  }

  async close(): Promise<void> {
    this.queue.length = 0;
    await Promise.all(this.threads.map(({ worker }) => worker.terminate()));
  }

  private acquire(priority: number): Promise<Thread> {
    return new Promise((start) => {
      this.queue.splice(this.queue.findLastIndex((waiting) => waiting.priority <= priority) + 1, 0, {
        priority,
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
    while (this.queue.length > 0) {
      const thread =
        this.threads.find(({ busy }) => busy === 0) ??
        (this.threads.length < this.size ? this.spawn() : null);
      if (!thread) return;
      thread.busy++;
      this.queue.shift()?.start(thread);
    }
  }

  private async runSteps(ticket: number, name: string, runs: StepRun[]): Promise<unknown[]> {
    const parent = this.running.get(ticket);
    if (!parent) throw new Error('A finished job asked for steps');
    // Steps go ahead of their parent's siblings, so that few fits hold their data at once.
    const options = { ...parent.options, priority: (parent.options.priority ?? 0) - 1e-6 };
    const outputs = this.runAll(
      'step',
      runs.map((run) => ({ name, run })),
      options,
    );
    this.release(parent.thread);
    try {
      return await outputs;
    } finally {
      parent.thread.busy++;
    }
  }

  private spawn(): Thread {
    const worker = new Worker(this.script);
    const rpc = createBirpc<WorkerApi, PoolApi>(
      {
        progress: (ticket, progress) => this.running.get(ticket)?.options.onProgress?.(progress),
        runSteps: (ticket, name, runs) => attempt(() => this.runSteps(ticket, name, runs)),
      },
      {
        post: (message) => worker.postMessage(message),
        on: (listener) => worker.on('message', listener),
        timeout: -1,
      },
    );
    const thread = { worker, rpc, busy: 0 };
    worker.on('error', (error) => {
      this.threads = this.threads.filter((other) => other !== thread);
      rpc.$close(new Problem('thread-died', `The work stopped unexpectedly: ${error.message}`));
    });
    this.threads.push(thread);
    return thread;
  }
}
