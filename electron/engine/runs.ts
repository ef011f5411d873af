import { LRUCache } from 'lru-cache';
import { attempt, type Warning } from '@shared/core/problem';
import { cancel, type CancelFlag, createCancelFlag } from './cancellation';
import type { Progress, RunOptions } from './pool';

export type Run<Value> =
  | { is: 'running'; flag: CancelFlag; progress: Progress }
  | { is: 'done'; value: Value }
  | { is: 'failed'; problem: Warning }
  | { is: 'cancelled' };

const RETIRED_BYTES = 200_000_000;
const RETIRED_COUNT = 100;

function bytesOf(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value !== 'object' || value === null) return 8;
  return Object.values(value).reduce<number>((sum, part) => sum + bytesOf(part), 16);
}

/** Cancellable work by key. What is no longer wanted is stopped or, if finished, kept in a bounded cache. */
export class Runs<Value extends object> {
  private readonly wanted = new Map<string, Run<Value>>();
  private readonly retired = new LRUCache<string, Value>({
    max: RETIRED_COUNT,
    maxSize: RETIRED_BYTES,
    sizeCalculation: bytesOf,
  });

  constructor(private readonly onChange: (change: 'progress' | 'end') => void) {}

  get(key: string): Run<Value> | undefined {
    return this.wanted.get(key);
  }

  value(key: string): Value | null {
    const run = this.wanted.get(key);
    return run?.is === 'done' ? run.value : null;
  }

  keepOnly(keys: string[]): void {
    for (const key of keys) {
      const value = this.retired.get(key);
      if (value && this.retired.delete(key)) this.wanted.set(key, { is: 'done', value });
    }
    for (const [key, run] of this.wanted) {
      if (keys.includes(key)) continue;
      if (run.is === 'running') cancel(run.flag);
      if (run.is === 'done') this.retired.set(key, run.value);
      this.wanted.delete(key);
    }
  }

  start(key: string, work: (options: RunOptions) => Promise<Value>): void {
    const run: Run<Value> = { is: 'running', flag: createCancelFlag(), progress: { share: 0 } };
    this.wanted.set(key, run);
    const onProgress = (progress: Progress): void => {
      run.progress = progress;
      this.onChange('progress');
    };
    void attempt(() => work({ flag: run.flag, onProgress })).then((outcome) => {
      if (this.wanted.get(key) !== run) return;
      this.settle(
        key,
        outcome.ok ? { is: 'done', value: outcome.value } : { is: 'failed', problem: outcome.problem },
      );
    });
  }

  cancel(key: string): void {
    if (this.wanted.get(key)?.is === 'running') this.settle(key, { is: 'cancelled' });
  }

  /** Raises the flag of a run in any case, since one failed split leaves its siblings running. */
  settle(key: string, run: Exclude<Run<Value>, { is: 'running' }>): void {
    const previous = this.wanted.get(key);
    if (previous?.is === 'running') cancel(previous.flag);
    this.wanted.set(key, run);
    this.onChange('end');
  }
}
