import { expect, test } from 'vitest';
import { coveredSeconds, startTiming } from '@shared/validation/timing';

test('a fit’s time counts its subtasks once where they overlap, and not its wait for a thread', async () => {
  let clock = 0;
  const runSubtasks = async () => {
    clock = 9000;
    return [{ span: [5000, 7000] }, { span: [6000, 8000] }];
  };
  const timing = startTiming({ now: () => clock, runSubtasks });
  clock = 1000;
  await timing.host.runSubtasks();
  clock = 9500;
  expect(coveredSeconds(timing.stop())).toBe(1 + 3 + 0.5);
});
