import { deviation, mean, range } from 'd3-array';
import { describe, expect, it, vi } from 'vitest';
import { resolveSettings } from '@shared/core/work/settings';
import { planChains } from '@shared/mcmc/chains';
import { summarizeParameter } from '@shared/mcmc/diagnostics';
import { laplaceApproximation } from '@shared/mcmc/laplace';
import { bayesLogistic } from '@shared/models/bayes-logistic';
import { chainSubtask } from '@shared/models/bayes-logistic/chain';
import { findRareTerms } from '@shared/models/bayes-logistic/rare-terms';
import { posteriorTarget } from '@shared/models/bayes-logistic/target';
import { outcomeRows } from '@shared/models/linear/linear-model';
import { cholesky } from '@shared/numerics/algebra/cholesky';
import { divideByLower, divideByTransposed } from '@shared/numerics/algebra/triangular';
import { createRandom } from '@shared/numerics/random/random';
import { divideByFactor } from '@shared/wasm/passes/triangular';
import { contextFor, expectNear, expectWithin, ignore, taskOfCells, times, trainingData } from '../support';

vi.setConfig({ testTimeout: 120_000 });

const settingsOf = (given = {}) => resolveSettings(bayesLogistic.settings, given);

/** `pure` and `twin` are not zero in a few rows of one class, which they share, and `mixed` in rows of every class. */
function madeData(classes) {
  const random = createRandom([classes]);
  const y = times(60, (row) => 'abc'[row % classes]);
  const { table, task } = taskOfCells({
    x: times(60, (row) => (row % classes) + random.normal()),
    pure: times(60, (row) => (row % 6 === 0 && row < 24 ? 1 + row / 6 : 0)),
    twin: times(60, (row) => Number(row % 6 === 0 && row < 18)),
    mixed: times(60, (row) => Number(row >= 54)),
    y,
  });
  return trainingData(table, task);
}

describe.each([2, 3])('with %i classes', (classes) => {
  const data = madeData(classes);
  const rows = outcomeRows(data);
  const settings = settingsOf({ interceptScale: 0.5 });
  const laplace = laplaceApproximation(posteriorTarget(rows, settings, ignore), ignore);
  const rare = findRareTerms(rows, laplace.mode, ignore);

  it('the rare terms are those of few and separable rows', () => {
    expect(rare.map(({ column }) => data.terms[column].name)).toEqual(['twin', 'pure']);
    expect(rare[0].rows).toEqual([0, 6, 12]);
  });

  it('slice sampling them gives the posterior that NUTS alone does', () => {
    const draws = 10_000;
    const [plan] = planChains({ chains: 1, warmup: 300, draws });
    const [sliced, plain] = [rare, []].map((terms, seed) => {
      const input = {
        plan,
        rows,
        settings: { ...settings, targetAcceptance: 0.95 },
        laplace,
        rare: terms,
        grouped: null,
      };
      const { kept } = chainSubtask.run(input, contextFor([seed]));
      return range(0, kept.length, draws).map((at) =>
        summarizeParameter('', kept.subarray(at, at + draws), 1, ignore),
      );
    });
    plain.forEach((theirs, p) => {
      expectNear(sliced[p].mean, theirs.mean, 4 * Math.hypot(sliced[p].mcse, theirs.mcse));
      expectNear(sliced[p].sd, theirs.sd, 0.06 * theirs.sd);
    });
  });

  it('a fold’s probabilities agree with full sampling, within Monte Carlo error', async () => {
    const fit = async (final) =>
      (await bayesLogistic.fit(data, settingsOf(), contextFor([1], { final }))).parameters;
    const [fold, full] = [await fit(false), await fit(true)];
    const draws = times(1000, (d) => bayesLogistic.predictDraw(full, (d + 0.5) / 1000, data, ignore));
    bayesLogistic.predict(fold, data, ignore).forEach((p, at) => {
      const error = deviation(draws, (draw) => draw[at]) * Math.sqrt(1 / 400 + 1 / 1000);
      expectNear(
        p,
        mean(draws, (draw) => draw[at]),
        4 * error + 0.001,
      );
    });
  });
});

it.each([1, 8, 9, 37])('the kernel divides by a factor of size %i as plain code does', (size) => {
  const random = createRandom([size]);
  const matrix = new Float64Array(size * size).map(() => random.uniform());
  const factor = cholesky(matrix, new Float64Array(size).fill(size), ignore);
  for (const [side, divide] of Object.entries({ lower: divideByLower, transposed: divideByTransposed })) {
    const expected = new Float64Array(size + 2).map(() => random.normal());
    const actual = expected.slice();
    divide(factor.lower, expected.subarray(0, size));
    divideByFactor(factor, side, actual);
    expectWithin(actual, expected, 1e-13);
  }
});
