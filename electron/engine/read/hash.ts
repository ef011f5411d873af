import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { InputFile } from './input-file';

/** A smaller file is hashed sooner than a thread starts. */
const THREAD_BYTES = 8e6;

/** Given as text, because the engine's bundle takes longer to load than most files take to hash. */
const HASHER = `
const { parentPort, workerData: descriptor } = require('node:worker_threads');
const { readSync } = require('node:fs');
const hash = require('node:crypto').createHash('sha256');
const chunk = Buffer.allocUnsafe(1 << 18);
for (let at = 0, length; (length = readSync(descriptor, chunk, 0, chunk.length, at)) > 0; at += length)
  hash.update(chunk.subarray(0, length));
parentPort.postMessage(hash.digest('hex'));
`;

export function hashOf(input: InputFile, progress: (share: number) => void): string {
  const hash = createHash('sha256');
  for (const chunk of input.chunks(progress)) hash.update(chunk);
  return hash.digest('hex');
}

/** What `work` gives, and the file's SHA-256. A large file is hashed on another thread in the meantime. */
export async function withHash<T>(
  input: InputFile,
  progress: (share: number) => void,
  work: () => T,
): Promise<[output: T, hash: string]> {
  if (input.size < THREAD_BYTES) return [work(), hashOf(input, progress)];
  const hasher = new Worker(HASHER, { eval: true, execArgv: [], workerData: input.descriptor });
  // If the thread fails, reading again here says why in the analyst's words.
  const hashed = once(hasher, 'message').then(
    ([hash]) => hash as string,
    () => null,
  );
  try {
    return [work(), (await hashed) ?? hashOf(input, progress)];
  } finally {
    await hasher.terminate();
  }
}
