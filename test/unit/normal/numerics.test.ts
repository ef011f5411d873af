import { min, range, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { cheapestAssignment } from '@shared/numerics/optimize/assignment';
import { decay } from '@shared/numerics/scalars/decay';
import { createRandom } from '@shared/numerics/random/random';

const orders = (items: number[]): number[][] =>
  items.length === 0
    ? [[]]
    : items.flatMap((first) =>
        orders(items.filter((item) => item !== first)).map((rest) => [first, ...rest]),
      );

test('the cheapest assignment is the cheapest of all, ties included', () => {
  const random = createRandom([1]);
  for (const size of range(100).map((trial) => 1 + (trial % 5))) {
    const costs = Float64Array.from(range(size * size), () => Math.round(5 * random.normal()));
    const costOf = (order) => sum(order, (column, row) => costs[row * size + column]);
    const found = [...cheapestAssignment(costs, size)];
    expect(found.toSorted()).toEqual(range(size));
    expect(costOf(found)).toBe(min(orders(range(size)), costOf));
  }
});

test('decay is the exponential to 13 digits, until that is negligible', () => {
  for (const x of range(0, 37, 0.0137)) expect(Math.abs(decay(x) / Math.exp(-x) - 1)).toBeLessThan(1e-13);
  expect([37, Infinity].map(decay)).toEqual([0, 0]);
});
