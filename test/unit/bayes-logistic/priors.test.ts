import { sum } from 'd3-array';
import { expect, it, vi } from 'vitest';
import { bayesLogistic } from '@shared/models/bayes-logistic';
import { codesOf, expectNear, fitCells, times } from '../support';

vi.setConfig({ testTimeout: 60_000 });

// All 8 exposed rows have the event, and 56 of the other 392.
const y = times(400, (row) => (row < 64 ? 'yes' : 'no'));
const fitExposure = (exposed, other, settings = {}) =>
  fitCells({ x: y.map((_, row) => (row < 8 ? exposed : other)), y }, bayesLogistic, settings, {
    positive: 'yes',
  });

/** The posterior mean of the log odds ratio, summed over a grid. */
function exactMean() {
  const grid = times(80, (i) => times(400, (j) => [-3 + i / 32, -2 + j / 20])).flat();
  const density = ([base, slope]) =>
    Math.exp(
      56 * base -
        392 * Math.log1p(Math.exp(base)) -
        8 * Math.log1p(Math.exp(-base - slope)) -
        ((base + 0.02 * slope) / 5) ** 2 / 2 -
        (slope / 2.5) ** 2 / 2,
    );
  return sum(grid, (point) => point[1] * density(point)) / sum(grid, density);
}

it.each([
  ['level', 'yes', 'no'],
  ['number of 0 or 1', 1, 0],
])('a rare %s that separates has its prior on its own log-odds', async (_, exposed, other) => {
  const result = await fitExposure(exposed, other);
  const { estimate } = result.parts.coefficients.rows[1];
  expectNear(estimate, exactMean(), 0.1);
  expect(Math.exp(estimate)).toBeLessThan(1000);
  expect(codesOf(result)).toEqual([]);
});

it('a prior for each standard deviation can be chosen, and barely holds that level', async () => {
  const { parts } = await fitExposure('yes', 'no', { levelPrior: 'standardized' });
  expect(Math.exp(parts.coefficients.rows[1].estimate)).toBeGreaterThan(1e5);
});
