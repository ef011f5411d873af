import { expect, test, vi } from 'vitest';
import { isCancelled } from '../../../electron/engine/cancellation';
import { confusionRangesOf } from '../../../electron/engine/confusion-ranges';
import { Remembered } from '../../../electron/engine/remembered';
import { SideJobs } from '../../../electron/engine/side-jobs';

function endlessJobs() {
  const flags = [];
  const side = new SideJobs({ run: (_name, _input, { flag }) => new Promise(() => flags.push(flag)) });
  return { side, cancelled: () => flags.map(isCancelled) };
}

test('a side job is cancelled once a key that it needs is gone, or if it already was', () => {
  const { side, cancelled } = endlessJobs();
  side.keepOnly(['a', 'b']);
  for (const needs of [['a'], ['a', 'b'], ['c']]) side.run('overview', {}, needs);
  expect(cancelled()).toEqual([false, false, true]);
  side.keepOnly(['a']);
  expect(cancelled()).toEqual([false, true, true]);
});

test('a new cut-off cancels the confusion ranges of the one before', () => {
  const { side, cancelled } = endlessJobs();
  const result = { parts: { posterior: {} }, folds: [] };
  for (const key of ['0.5', '0.5', '0.3']) {
    side.keepOnly(['model', key]);
    confusionRangesOf({ planned: { key: 'model' }, kind: {}, result, key }, side);
  }
  expect(cancelled()).toEqual([true, false]);
});

test('the last answer is remembered by its key, and a failure is not', async () => {
  const [remembered, subject] = [new Remembered(), {}];
  const work = vi.fn().mockRejectedValueOnce(new Error('once')).mockResolvedValue(1);
  await expect(remembered.get(subject, 'a', work)).rejects.toThrow('once');
  for (const key of ['a', 'a', 'b', 'b']) expect(await remembered.get(subject, key, work)).toBe(1);
  expect(work).toHaveBeenCalledTimes(3);
});
