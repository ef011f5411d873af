#!/usr/bin/env node
import { explain } from '@shared/problem';
import { Pool } from '../engine/pool';
import { createProgram } from './program';

const pools: Pool[] = [];

function createPool(threads: number): Pool {
  const pool = new Pool(new URL('./worker.js', import.meta.url), threads);
  pools.push(pool);
  return pool;
}

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', () => process.exit());

try {
  await createProgram(createPool).parseAsync();
} catch (error) {
  process.stderr.write(`sepal: ${explain(error).message}\n`);
  process.exitCode = 1;
} finally {
  await Promise.all(pools.map((pool) => pool.close()));
}
