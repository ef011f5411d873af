import { expect, test } from 'vitest';
import { drawPositions } from '@shared/numerics/random/draw-positions';
import { createRandom } from '@shared/numerics/random/random';

test('each class gets its quota, be that none or all', () => {
  const labels = Int32Array.of(0, 1, 2, 1, 0, 2, 2, 1, 2);
  const drawn = [...drawPositions(labels, [2, 3, 4], [0, 3, 2], createRandom([1]))];
  expect(drawn).toEqual(drawn.toSorted());
  expect(drawn.map((at) => labels[at]).sort()).toEqual([1, 1, 1, 2, 2]);
});

test('every pair of rows is as likely as any other, neighbours included', () => {
  const random = createRandom([1]);
  const times = new Map();
  for (let run = 0; run < 10_000; run++) {
    const pair = drawPositions(new Int32Array(5), [5], [2], random).join();
    times.set(pair, (times.get(pair) ?? 0) + 1);
  }
  expect(times.size).toBe(10);
  // Four standard errors of 30.
  for (const count of times.values()) expect(Math.abs(count - 1000)).toBeLessThan(120);
});
