import { attempt, type Outcome } from '@shared/core/problem';
import {
  cancel,
  createCancelFlag,
  isCancelled,
  throwIfCancelled,
  type CancelFlag,
} from '../threads/cancellation';

export type QueuedKind = 'open' | 'change' | 'recover' | 'save';

interface Queued {
  kind: QueuedKind;
  key: string | undefined;
  flag: CancelFlag;
  outcome: Promise<Outcome<unknown>>;
}

/** Whatever makes the table or saves it waits here, and so starts from what the job before it left. */
export class Queue {
  private readonly jobs: Queued[] = [];

  /** A job with the same `key` as the one before it is that job, so a button that is pressed twice acts once. */
  add<Value>(
    kind: QueuedKind,
    work: (flag: CancelFlag) => Promise<Value>,
    key?: string,
  ): Promise<Outcome<Value>> {
    const last = this.jobs.at(-1);
    if (key !== undefined && last?.key === key && !isCancelled(last.flag))
      return last.outcome as Promise<Outcome<Value>>;
    const flag = createCancelFlag();
    const outcome = attempt(async () => {
      if (last) await last.outcome;
      throwIfCancelled(flag);
      return work(flag);
    }).finally(() => this.jobs.shift());
    this.jobs.push({ kind, key, flag, outcome });
    return outcome;
  }

  /** Cancels the jobs of these kinds, whether they are running or waiting. */
  cancel(...kinds: QueuedKind[]): void {
    for (const { kind, flag } of this.jobs) if (kinds.includes(kind)) cancel(flag);
  }

  cancelRunning(): void {
    if (this.jobs.length > 0) cancel(this.jobs[0].flag);
  }
}
