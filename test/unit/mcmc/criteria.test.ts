import { mean } from '@shared/numerics/statistics/moments';
import { createRandom } from '@shared/numerics/random/random';
import { computeCriteria } from '@shared/mcmc/criteria';
import { leaveOneOut } from '@shared/mcmc/psis';
import { expect, it } from 'vitest';
import { ignore, reference } from '../support';
import { autoregressive, referenceColumns } from './draws';

const observations = Object.values(referenceColumns('diagnostics-loglik.csv'));
const { waic, loo } = reference('diagnostics');

function criteriaOf(rows: Float64Array[], atMean = Float64Array.from(rows, mean)) {
  const overDraws = (row, into) => into.set(rows[row]);
  const input = { outcome: '', outcomeKey: '', rivals: [], atMean, draws: rows[0].length, overDraws };
  return computeCriteria(input, { random: createRandom([1]), poll: ignore });
}

it('matches R’s loo row by row', () => {
  observations.forEach((values, row) => {
    const { elpd, k } = leaveOneOut(values.slice());
    expect(elpd).toBeCloseTo(loo.pointwise_elpd[row], 6);
    expect(k).toBeCloseTo(loo.pareto_k[row], 6);
  });
});

it('matches R’s WAIC and LOO, and warns of the outlier', () => {
  const { criteria, warnings } = criteriaOf(observations);
  for (const [own, expected] of [
    [criteria.waic, waic],
    [criteria.loo, loo],
  ]) {
    expect(own.value).toBeCloseTo(expected.deviance_scale, 6);
    expect(own.se).toBeCloseTo(2 * expected.elpd_se, 6);
    expect(own.effectiveParameters).toBeCloseTo(expected.p, 6);
  }
  expect(criteria).toMatchObject({ paretoK: { high: 1, checked: 12 }, subsample: null });
  expect(warnings).toEqual([{ code: 'high-pareto-k', message: expect.stringContaining('1 of 12 rows') }]);
});

it('only notes a high k among rows that are fitted almost with certainty', () => {
  const certain = autoregressive(1000, 0).map((z) => -Math.exp(4 * z - 15));
  const { criteria, warnings } = criteriaOf([certain, certain, new Float64Array(1000)]);
  expect(criteria.paretoK.high).toBe(2);
  expect(warnings).toMatchObject([{ code: 'high-pareto-k', note: true }]);
});

it('estimates a large table’s criteria from a sample, within the error that it states', () => {
  const y = autoregressive(10_000, 0);
  const means = autoregressive(100, 0, 2).map((z) => z / 100);
  const logDensity = (value, center) => -((value - center) ** 2) / 2;
  const rows = Array.from(y, (value) => means.map((center) => logDensity(value, center)));
  const { criteria } = criteriaOf(
    rows,
    y.map((value) => logDensity(value, mean(means))),
  );
  const exact = -2 * rows.reduce((sum, values) => sum + leaveOneOut(values).elpd, 0);
  expect(criteria.subsample.rows).toBe(2000);
  expect(criteria.subsample.se).toBeLessThan(0.1);
  expect(Math.abs(criteria.loo.value - exact)).toBeLessThan(3 * criteria.subsample.se);
});

it('gives no criteria where a likelihood is not finite', () => {
  const { criteria, warnings } = criteriaOf([observations[0], observations[1].slice().fill(NaN, 0, 1)]);
  expect(criteria).toBeUndefined();
  expect(warnings).toMatchObject([{ code: 'no-criteria' }]);
});
