#!/usr/bin/env node
import { explain } from '@shared/core/problem';
import { writeFailure } from '../engine/disk/write-whole';
import { Pool } from '../engine/threads/pool';
import { createProgram } from './program';
import { printable } from './text';

const pools: Pool[] = [];

function createPool(threads: number): Pool {
  const pool = new Pool(new URL('./worker.js', import.meta.url), threads);
  pools.push(pool);
  return pool;
}

function fail(message: string): void {
  process.stderr.write(`sepal: ${printable(message)}\n`);
  process.exitCode = 1;
}

process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early, which is no fault.
  if (code !== 'EPIPE') fail(`The output could not be written: ${writeFailure(code)}.`);
  process.exit();
});

try {
  await createProgram(createPool).parseAsync();
} catch (error) {
  fail(explain(error).message);
} finally {
  await Promise.all(pools.map((pool) => pool.close()));
}
