import { Problem } from '@shared/core/problem';
import { sharedInt32 } from '@shared/numerics/arrays/shared-arrays';

/** A flag in shared memory, because a busy thread hears no messages. */
export type CancelFlag = Int32Array;

export function createCancelFlag(): CancelFlag {
  return sharedInt32(1);
}

export function cancel(flag: CancelFlag): void {
  Atomics.store(flag, 0, 1);
}

export function isCancelled(flag: CancelFlag): boolean {
  return Atomics.load(flag, 0) === 1;
}

export function cancellation(): Problem {
  return new Problem('cancelled', 'Cancelled.');
}

export function throwIfCancelled(flag: CancelFlag): void {
  if (isCancelled(flag)) throw cancellation();
}
