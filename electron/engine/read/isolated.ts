import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { Problem } from '@shared/core/problem';
import type { OnProgress } from '@shared/core/progress';
import { damagedFile, passwordProtected } from './refusals';

const POLL_MS = 50;
const MOST_HEAP_MB = 2000;
/** What a sound file never needs: a fixed allowance, and more for each megabyte that the library reads. */
const HEAP_MB = { least: 400, perMegabyte: 50 };
const SILENT_MS = { least: 5_000, perMegabyte: 5_000 };

export interface Isolated {
  /** A script that posts its progress as numbers, from 0, and then its result. */
  script: URL;
  order: unknown;
  /** How much it has to read. */
  bytes: number;
}

function overwhelmed(file: string): Problem {
  return new Problem(
    'damaged-file',
    `${file} is damaged, or holds more than Sepal can read in this format. Save the table as CSV.`,
  );
}

function refusal(error: Error, file: string): Error {
  const code = 'code' in error ? String(error.code) : '';
  if (code === 'ERR_WORKER_OUT_OF_MEMORY') return overwhelmed(file);
  if (code.endsWith('MODULE_NOT_FOUND')) return error;
  return /password|ODS Encryption/i.test(error.message) ? passwordProtected(file) : damagedFile(file);
}

/**
 * Runs a library in a thread of its own. A library believes the counts in a damaged file and cannot be
 * interrupted, but a thread has a memory cap and can be ended. `progress` may throw to cancel.
 */
export async function runIsolated<T>(
  { script, order, bytes }: Isolated,
  progress: OnProgress,
  file: string,
): Promise<T> {
  const allowed = ({ least, perMegabyte }: typeof HEAP_MB): number => least + (perMegabyte * bytes) / 1e6;
  const worker = new Worker(script, {
    workerData: order,
    resourceLimits: { maxOldGenerationSizeMb: Math.min(MOST_HEAP_MB, allowed(HEAP_MB)) },
    // SheetJS prints its doubts, which would spoil the command line's output.
    stdout: true,
    stderr: true,
  });
  // The time that the script takes to load does not count.
  let [share, silentMs] = [0, -Infinity];
  const ended = new Promise<{ result: T } | { error: Error }>((resolve) => {
    worker.on('message', (message: number | T) => {
      if (typeof message === 'number') [share, silentMs] = [message, 0];
      else resolve({ result: message });
    });
    // SheetJS also throws strings.
    worker.on('error', (error: unknown) =>
      resolve({ error: error instanceof Error ? error : new Error(String(error)) }),
    );
  });
  try {
    for (; silentMs < allowed(SILENT_MS); silentMs += POLL_MS) {
      progress(share);
      const end = await Promise.race([ended, setTimeout(POLL_MS)]);
      if (end && 'error' in end) throw refusal(end.error, file);
      if (end) return end.result;
    }
    throw overwhelmed(file);
  } finally {
    await worker.terminate();
  }
}
