/**
 * V8 does not count shared memory when it decides to collect, and an idle thread never collects at all. A table or
 * a matrix is freed only once every thread that saw it has done so, so the engine's threads are told when.
 */

import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const TOLERATED_GROWTH = 48e6;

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

/** For between jobs: a collection takes some milliseconds, so it waits until the process has grown. */
export function collectIfGrown(): void {
  const bytes = process.memoryUsage.rss();
  if (bytes > leastBytes + TOLERATED_GROWTH) collectGarbage();
  else leastBytes = Math.min(leastBytes, bytes);
}
