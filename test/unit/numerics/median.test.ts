import { medianOf } from '@shared/numerics/statistics/median';
import { createRandom } from '@shared/numerics/random/random';
import { expect, test } from 'vitest';

const random = createRandom([1]);

test.each([
  ['scattered', () => random.normal()],
  ['tied', () => Math.floor(3 * random.uniform())],
  ['sorted', (at) => at],
  ['periodic, so that an even sample misleads', (at) => (at % 8 === 0 ? -at - 1 : at)],
])('the median is the middle of the sorted values where they are %s', (_, valueAt) => {
  for (const length of [1, 2, 7, 8192, 8193]) {
    const values = Float64Array.from({ length }, (_, at) => valueAt(at));
    const sorted = values.toSorted();
    expect(medianOf(values)).toBe((sorted[(length - 1) >> 1] + sorted[length >> 1]) / 2);
  }
});
