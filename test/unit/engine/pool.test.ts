import { expect, test } from 'vitest';
import { createCancelFlag } from '../../../electron/engine/threads/cancellation';
import { Pool } from '../../../electron/engine/threads/pool';

test.each(['process.exit()', 'throw new Error()'])(
  'a thread that ends by %s fails its job, and is replaced',
  async (code) => {
    const pool = new Pool(new URL(`data:text/javascript,${code}`), 1);
    const jobs = [1, 2].map(() =>
      pool.run('prepare', {}, { flag: createCancelFlag() }).catch(({ code }) => code),
    );
    expect(await Promise.all(jobs)).toEqual(['thread-died', 'thread-died']);
    await pool.close();
  },
);
