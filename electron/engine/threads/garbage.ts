/**
 * V8 does not count shared memory when it decides to collect, and an idle thread never collects at all. A table or
 * a matrix is freed only once every thread that saw it has done so, so the engine's threads are told when.
 */

import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** A collection takes some milliseconds and undoes compiled code, which only a long job's time can hide. */
const LONG_JOB_MS = 150;
const TOLERATED_GROWTH = { afterLongJob: 16e6, afterShortJob: 96e6 };

let collector: (() => void) | undefined;
let leastBytes = process.memoryUsage.rss();

export function collectGarbage(): void {
  if (!collector) {
    setFlagsFromString('--expose-gc');
    collector = runInNewContext('gc') as () => void;
  }
  collector();
  leastBytes = process.memoryUsage.rss();
}

/** For between jobs, the last of which took `jobMs`. */
export function collectIfGrown(jobMs: number): void {
  const tolerated = TOLERATED_GROWTH[jobMs > LONG_JOB_MS ? 'afterLongJob' : 'afterShortJob'];
  const bytes = process.memoryUsage.rss();
  if (bytes > leastBytes + tolerated) collectGarbage();
  else leastBytes = Math.min(leastBytes, bytes);
}
