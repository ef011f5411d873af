import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { autocorrelation, autocovariance } from '@shared/mcmc/autocovariance';
import { summarizeParameter } from '@shared/mcmc/diagnostics';
import { describePosterior } from '@shared/mcmc/posterior';
import { ranks } from '@shared/mcmc/ranks';
import { samplerVerdict } from '@shared/present/posterior';
import { ignore, reference } from '../support';
import { autoregressive, drawsOf, referenceColumns } from './draws';

const columns = referenceColumns('diagnostics-draws.csv');
const { series } = reference('diagnostics');

function describeDraws(draws, options = {}) {
  const settings = { chains: draws.chains, warmup: 1000, draws: draws.length };
  return describePosterior(draws, { settings, poll: ignore, ...options });
}

describe('diagnostics', () => {
  it.each(Object.keys(series))('match R’s posterior on the series %s', (name) => {
    const summary = summarizeParameter(name, columns[name], 4, ignore);
    const expected = series[name];
    expect(summary.mean).toBeCloseTo(expected.mean, 9);
    expect(summary.sd).toBeCloseTo(expected.sd, 9);
    const pairs = { rhat: 'rhat', essBulk: 'ess_bulk', essTail: 'ess_tail', mcse: 'mcse_mean' };
    for (const [own, theirs] of Object.entries(pairs)) {
      if (expected[theirs] === null) expect(summary[own]).toBeNull();
      else expect(Math.abs(summary[own] / expected[theirs] - 1)).toBeLessThan(own === 'rhat' ? 1e-7 : 0.01);
    }
  });

  it.each([1e-200, 1e200])('do not depend on a unit of %d', (unit) => {
    const plain = summarizeParameter('a', columns.ar09, 4, ignore);
    const scaled = summarizeParameter(
      'a',
      columns.ar09.map((value) => value * unit),
      4,
      ignore,
    );
    expect(scaled.rhat).toBeCloseTo(plain.rhat, 4);
    expect(scaled.mcse / unit).toBeCloseTo(plain.mcse, 9);
  });

  it('rank by counting, with ties sharing their mean rank', () => {
    const cell = fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.constantFrom(-1, -0, 0, 1));
    const property = fc.property(fc.array(cell), (cells) => {
      const count = (test) => cells.filter(test).length;
      const expected = cells.map((own) => count((x) => x < own) + (count((x) => x === own) + 1) / 2);
      expect([...ranks(Float64Array.from(cells))]).toEqual(expected);
    });
    fc.assert(property, { seed: 1 });
  });

  it('give the defining sum at long lags too', () => {
    const chain = autoregressive(301, 0.99);
    const mean = chain.reduce((a, b) => a + b) / chain.length;
    const at = autocovariance([chain, chain], ignore);
    for (const lag of [0, 5, 64, 200, 300]) {
      const sum = chain
        .subarray(lag)
        .reduce((total, value, i) => total + (value - mean) * (chain[i] - mean), 0);
      expect(at(lag)).toBeCloseTo(sum / chain.length, 12);
    }
  });

  it('give an autocorrelation only where there is one', () => {
    expect(autocorrelation(autoregressive(20_000, 0.8), 2)).toEqual(
      [1, 0.8, 0.64].map((rho) => expect.closeTo(rho, 1)),
    );
    expect(autocorrelation(new Float64Array(30).fill(0.1), 5)).toBeNull();
    expect(autocorrelation(new Float64Array(30).fill(NaN), 5)).toBeNull();
  });
});

describe('the verdict', () => {
  it('passes chains that mix', () => {
    const { posterior, warnings } = describeDraws(drawsOf({ a: columns.mixed }));
    expect(samplerVerdict(posterior).passed).toBe(true);
    expect(warnings).toEqual([]);
  });

  it('offers slow chains enough draws to pass', () => {
    const { posterior, warnings } = describeDraws(drawsOf({ a: columns.mixed, slow: columns.ar09 }));
    expect(samplerVerdict(posterior).passed).toBe(false);
    expect(warnings).toMatchObject([{ code: 'not-converged', remedy: { label: 'Sample longer' } }]);
    expect(warnings[0].message).toMatch(/1 of 2 parameters.*1\.029 for “slow”/);
    const longer = autoregressive(4 * Number(warnings[0].remedy.settings.draws), 0.9);
    expect(samplerVerdict(describeDraws(drawsOf({ slow: longer })).posterior).passed).toBe(true);
  });

  it.each([
    ['not finite', new Float64Array(1000).fill(NaN)],
    ['not finite', columns.mixed.slice().fill(Infinity, 7, 8)],
    ['all equal', columns.constant],
    ['stuck', columns.mixed.slice().fill(0.3, 250, 500)],
  ])('says once that nothing can be computed from draws that are %s', (reason, values) => {
    const { posterior, warnings } = describeDraws(drawsOf({ a: values, b: values, good: columns.mixed }));
    expect(samplerVerdict(posterior).passed).toBe(false);
    expect(warnings).toHaveLength(1);
    expect(warnings[0].message).toMatch(new RegExp(`cannot be computed for “a” and “b”.*${reason}`));
    expect(Object.values(posterior.parameters[0]).flat().some(Number.isNaN)).toBe(false);
    expect(posterior.parameters[0].rhat).toBeNull();
  });

  it('says what one chain cannot show', () => {
    const { posterior, warnings } = describeDraws(drawsOf({ a: columns.mixed }, 1));
    expect(samplerVerdict(posterior).message).toContain('one chain');
    expect(warnings).toMatchObject([{ code: 'one-chain', remedy: { settings: { chains: 4 } } }]);
  });

  it('fails on a divergence', () => {
    const { posterior, warnings } = describeDraws(drawsOf({ a: columns.mixed }), {
      divergences: { count: 3 },
    });
    expect(samplerVerdict(posterior).passed).toBe(false);
    expect(warnings).toMatchObject([{ code: 'divergences' }]);
  });
});
