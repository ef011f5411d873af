import { expect, test } from 'vitest';
import { confusionRanges } from '@shared/explain/confusion-ranges';
import { describePosterior } from '@shared/mcmc/posterior';
import { evaluate } from '@shared/metrics/metrics';
import { hierarchical } from '@shared/models/hierarchical';
import { createRandom } from '@shared/numerics/random/random';
import { kernelDensity } from '@shared/numerics/statistics/density';
import { samplerFigures } from '@shared/present/figures/sampler';
import { parameterGrid, viewPosterior } from '@shared/present/posterior';
import { selectDataset } from '@shared/task/dataset';
import { scoringFits } from '@shared/validation/result';
import { fitTask, ignore, loadExample, taskFor } from '../support';

/** 100 healthy parameters, but for one whose second chain is off and one that is not finite. */
function flawedPosterior() {
  const random = createRandom([1]);
  const values = Float64Array.from({ length: 100 * 2 * 400 }, random.normal);
  values.subarray(70 * 800 + 400, 71 * 800).forEach((value, at, chain) => (chain[at] = value + 3));
  values.fill(NaN, 90 * 800, 91 * 800);
  const draws = {
    names: Array.from({ length: 100 }, (_, index) => `b[${index}]`),
    chains: 2,
    length: 400,
    values,
  };
  return describePosterior(draws, {
    settings: { chains: 2, warmup: 100, draws: 400 },
    poll: ignore,
  }).posterior;
}

test('with many parameters the worst come first, and what cannot be computed is never a number', () => {
  const { parameters } = viewPosterior(flawedPosterior());
  expect(parameters.slice(0, 2).map(({ name }) => name)).toEqual(['b[90]', 'b[70]']);
  expect(parameterGrid(parameters).rows[0]).toEqual(['b[90]', ...Array(7).fill('n/a')]);
});

test("a parameter's charts hold finite numbers only", () => {
  const posterior = flawedPosterior();
  expect(samplerFigures(posterior, 'b[90]').figures).toEqual([]);
  const { figures } = samplerFigures(posterior, 'b[70]');
  expect(figures).toHaveLength(5);
  expect(
    figures.flatMap(({ series }) => series.flatMap(({ x, y }) => [...x, ...y])).every(Number.isFinite),
  ).toBe(true);
});

test('the kernel density of one value is the normal density', () => {
  const { x, y } = kernelDensity(Float64Array.of(0), 1, -5, 6.9);
  x.forEach((at, index) =>
    expect(y[index]).toBeCloseTo(Math.exp(-(at ** 2) / 2) / Math.sqrt(2 * Math.PI), 9),
  );
});

test("a cell's range over the draws holds its count, and is wide only where the classes overlap", async () => {
  const iris = await loadExample('iris');
  const task = taskFor(iris, { validation: { plan: 'cv', folds: 5 } });
  const result = await fitTask(iris, task, hierarchical, { inputs: 'sum' });
  const ranges = confusionRanges(selectDataset(iris, task), scoringFits(result), task, ignore);
  evaluate(result.scored, result.ranking, task).confusion.forEach((counts, truth) =>
    counts.forEach((count, predicted) => {
      expect(ranges[truth][predicted][0]).toBeLessThanOrEqual(count);
      expect(ranges[truth][predicted][1]).toBeGreaterThanOrEqual(count);
    }),
  );
  expect(ranges[0][2]).toEqual([0, 0]);
  expect(ranges[1][1][1]).toBeGreaterThan(ranges[1][1][0]);
});
