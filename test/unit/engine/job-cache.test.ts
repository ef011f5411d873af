import { expect, test, vi } from 'vitest';
import { isCancelled } from '../../../electron/engine/threads/cancellation';
import { JobCache } from '../../../electron/engine/workspace/job-cache';

function started(cache, key, options) {
  const job = {};
  const work = ({ flag }) => new Promise((finish) => Object.assign(job, { flag, finish }));
  job.answer = cache.run(key, work, options);
  return job;
}

test('a job that is no longer wanted is cancelled, and its late answer is dropped', async () => {
  const cache = new JobCache(1e6);
  cache.follow(['old', 'current']);
  const [old, current] = [started(cache, 'old'), started(cache, 'current')];
  cache.follow(['current']);
  expect([isCancelled(old.flag), isCancelled(current.flag)]).toEqual([true, false]);

  old.finish({ answer: 1 });
  current.finish({ answer: 2 });
  await current.answer;
  expect(cache.value('current')).toEqual({ answer: 2 });
  cache.follow(['old']);
  expect(cache.state('old')).toBeUndefined();
});

test('a job is cancelled once a key that it needs is gone, and never starts if that already was', async () => {
  const cache = new JobCache(1e6);
  cache.follow(['a', 'b']);
  const jobs = [['a'], ['a', 'b'], ['c']].map((needs) => started(cache, needs.join(), { needs }));
  await expect(jobs.pop().answer).rejects.toMatchObject({ code: 'cancelled' });
  expect(jobs.map(({ flag }) => isCancelled(flag))).toEqual([false, false]);
  cache.follow(['a']);
  expect(jobs.map(({ flag }) => isCancelled(flag))).toEqual([false, true]);
});

test('finished jobs come back from a cache that forgets the oldest', () => {
  const cache = new JobCache(1e6);
  for (let key = 0; key < 300; key++) {
    cache.follow([String(key)]);
    cache.put(String(key), { key });
  }
  cache.follow(['0', '298']);
  expect([cache.value('0'), cache.value('298')]).toEqual([null, { key: 298 }]);
});

test('an answer is remembered by its key, and a failure is not', async () => {
  const cache = new JobCache(1e6);
  const work = vi.fn().mockRejectedValueOnce(new Error('once')).mockResolvedValue(1);
  const run = (key) => cache.run(key, work, { needs: [], group: 'one' });
  await expect(run('a')).rejects.toThrow('once');
  for (const key of ['a', 'a', 'b', 'b', 'a']) expect(await run(key)).toBe(1);
  expect(work).toHaveBeenCalledTimes(3);
});

test('the latest answer of a group is kept however large it is, and no other', async () => {
  const cache = new JobCache(100);
  const work = vi.fn(async () => new Float64Array(1_000));
  for (const key of ['a', 'a', 'b', 'b', 'a']) await cache.run(key, work, { needs: [], group: 'one' });
  expect(work).toHaveBeenCalledTimes(3);
});
