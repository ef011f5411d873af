import { expect, test, vi } from 'vitest';
import { isCancelled } from '../../../electron/engine/cancellation';
import { Runs } from '../../../electron/engine/runs';

function started(runs, key) {
  const run = {};
  runs.start(key, ({ flag }) => new Promise((finish) => Object.assign(run, { flag, finish })));
  return run;
}

test('work that is no longer wanted is cancelled, and its late answer is dropped', async () => {
  const runs = new Runs(() => {});
  const [old, current] = [started(runs, 'old'), started(runs, 'current')];
  runs.keepOnly(['current']);
  expect([isCancelled(old.flag), isCancelled(current.flag)]).toEqual([true, false]);
  old.finish({ answer: 1 });
  current.finish({ answer: 2 });
  await vi.waitFor(() => expect(runs.value('current')).toEqual({ answer: 2 }));
  runs.keepOnly(['old']);
  expect(runs.get('old')).toBeUndefined();
});

test('finished work comes back from a cache that forgets the oldest', () => {
  const runs = new Runs(() => {});
  for (let key = 0; key < 300; key++) {
    runs.keepOnly([String(key)]);
    runs.settle(String(key), { is: 'done', value: { key } });
  }
  runs.keepOnly(['0', '298']);
  expect([runs.value('0'), runs.value('298')]).toEqual([null, { key: 298 }]);
});
