import { LRUCache } from 'lru-cache';
import { explain, type Warning } from '@shared/core/problem';
import { cancel, cancellation, createCancelFlag, type CancelFlag } from '../threads/cancellation';
import type { Progress, RunOptions } from '../threads/pool';

export type JobState<Value> =
  | { is: 'running'; progress: Progress }
  | { is: 'done'; value: Value }
  | { is: 'failed'; problem: Warning }
  | { is: 'cancelled' };

interface Job<Value> {
  state: JobState<Value>;
  answer: Promise<Value>;
  flag: CancelFlag;
  /** The keys of what it is made from. By default, its own key. */
  needs: string[];
  /** Of the finished jobs of a group, only the latest is sure to be kept. By default, it is alone in its group. */
  group: string;
}

export type JobChange = 'progress' | 'end';

const MOST_RETIRED = 100;

function bytesOf(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value !== 'object' || value === null) return 8;
  return Object.values(value).reduce<number>((sum, part) => sum + bytesOf(part), 16);
}

/**
 * Cancellable jobs and their answers, by key. A job is held for as long as all that it needs is current. After
 * that it is cancelled or, if it is done, retired to a cache of at most `retiredBytes`.
 */
export class JobCache<Value> {
  private readonly held = new Map<string, Job<Value>>();
  private readonly retired: LRUCache<string, Job<Value>>;
  private current = new Set<string>();

  constructor(
    retiredBytes: number,
    private readonly onChange: (change: JobChange) => void = () => {},
  ) {
    const sizeCalculation = ({ state }: Job<Value>): number => bytesOf(state);
    this.retired = new LRUCache({ max: MOST_RETIRED, maxSize: retiredBytes, sizeCalculation });
  }

  state(key: string): JobState<Value> | undefined {
    return this.held.get(key)?.state;
  }

  value(key: string): Value | null {
    const state = this.state(key);
    return state?.is === 'done' ? state.value : null;
  }

  running(): string[] {
    return [...this.held.keys()].filter((key) => this.state(key)?.is === 'running');
  }

  /** Starts the job, unless it is running or done. One that failed or was cancelled is tried again. */
  run(
    key: string,
    work: (options: RunOptions) => Promise<Value>,
    { needs = [key], group = key }: Partial<Pick<Job<Value>, 'needs' | 'group'>> = {},
  ): Promise<Value> {
    const known = this.held.get(key) ?? this.retired.get(key);
    if (known?.state.is === 'running' || known?.state.is === 'done') return known.answer;
    if (!this.isCurrent(needs)) return Promise.reject(cancellation());

    const flag = createCancelFlag();
    const state = { is: 'running' as const, progress: { share: 0 } as Progress };
    const onProgress = (progress: Progress): void => {
      state.progress = progress;
      this.onChange('progress');
    };
    const job: Job<Value> = { state, flag, needs, group, answer: work({ flag, onProgress }) };
    this.held.set(key, job);
    job.answer.then(
      (value) => this.end(job, { is: 'done', value }),
      (error: unknown) => this.end(job, { is: 'failed', problem: explain(error) }),
    );
    return job.answer;
  }

  /** Takes up a value that was worked out elsewhere. */
  put(key: string, value: Value): void {
    const answer = Promise.resolve(value);
    this.held.set(key, {
      state: { is: 'done', value },
      answer,
      flag: createCancelFlag(),
      needs: [key],
      group: key,
    });
  }

  cancel(keys: string[] = this.running()): void {
    for (const job of keys.flatMap((key) => this.held.get(key) ?? [])) this.end(job, { is: 'cancelled' });
  }

  /** Says which keys are now current. */
  follow(keys: string[]): void {
    this.current = new Set(keys);
    for (const key of keys) {
      const job = this.retired.get(key);
      if (job && this.retired.delete(key)) this.held.set(key, job);
    }
    this.retire(({ needs }) => !this.isCurrent(needs));
  }

  private isCurrent(needs: string[]): boolean {
    return needs.every((key) => this.current.has(key));
  }

  private end(job: Job<Value>, state: JobState<Value>): void {
    if (job.state.is !== 'running') return;
    // Also after a failure, since one failed split leaves its siblings running.
    cancel(job.flag);
    job.state = state;
    this.retire((other) => other !== job && other.group === job.group && other.state.is !== 'running');
    this.onChange('end');
  }

  private retire(isSpent: (job: Job<Value>) => boolean): void {
    for (const [key, job] of this.held) {
      if (!isSpent(job)) continue;
      this.held.delete(key);
      cancel(job.flag);
      if (job.state.is === 'done') this.retired.set(key, job);
      else job.state = { is: 'cancelled' };
    }
  }
}
