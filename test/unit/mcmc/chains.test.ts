import { describe, expect, it } from 'vitest';
import { attemptNow } from '@shared/core/problem';
import { joinChains, planChains, runChain, thinnedDraws } from '@shared/mcmc/chains';
import { checkStatistics } from '@shared/mcmc/check';
import { Nuts } from '@shared/mcmc/nuts';
import { checkDrawsFit } from '@shared/mcmc/settings';
import { createRandom } from '@shared/numerics/random/random';
import { mean, variance } from '@shared/numerics/statistics/moments';
import { checkVerdict, statisticsGrid } from '@shared/present/check';
import { autoregressive } from './draws';

describe('chains', () => {
  function counting(plan, progress) {
    const advance = (iteration, draw) => {
      draw.set([iteration, plan.chain]);
      return iteration;
    };
    return runChain(plan, { parameters: 2, traceTitle: 'Count', advance }, { progress });
  }

  it('keep the draws after the warm-up, by parameter and then by chain', () => {
    const chains = planChains({ chains: 2, warmup: 3, draws: 2 }).map((plan) => counting(plan, () => {}));
    const draws = joinChains(['iteration', 'chain'], chains);
    expect([...draws.values]).toEqual([3, 4, 3, 4, 0, 0, 1, 1]);
    expect([...thinnedDraws(draws, 2)]).toEqual([4, 0, 4, 1]);
  });

  it('stream a bounded trace', () => {
    let last;
    counting({ chain: 1, warmup: 1000, draws: 9000 }, (share, live) => (last = { share, live }));
    const [curve] = last.live().curves;
    expect([last.share, curve.name, curve.x[0]]).toEqual([1, 'Chain 2', -1000]);
    expect(curve.y.length).toBeLessThanOrEqual(300);
  });

  it('are refused where their draws would not fit, with a number that does', () => {
    const settings = { chains: 4, warmup: 0, draws: 100_000 };
    const { problem } = attemptNow(() => checkDrawsFit(settings, 620));
    expect(problem.code).toBe('too-large');
    expect(problem.remedy.settings).toEqual({ draws: 20_000 });
    expect(() => checkDrawsFit({ ...settings, ...problem.remedy.settings }, 620)).not.toThrow();
  });
});

describe('NUTS', () => {
  /** Of the logarithm of an exponential variable: skewed, with mean -0.5772 and variance π²/6. */
  function skewed(point, gradient) {
    point.forEach((x, i) => (gradient[i] = 1 - Math.exp(x)));
    return point.reduce((sum, x) => sum + x - Math.exp(x), 0);
  }

  it('keeps a skewed density’s moments, even with a coarse step', () => {
    const nuts = new Nuts(skewed, 2, createRandom([1]));
    nuts.moveTo(new Float64Array(2));
    const draws = Float64Array.from({ length: 100_000 }, () => {
      nuts.transition(0.8);
      return nuts.current.position[0];
    });
    expect(Math.abs(mean(draws) + 0.5772)).toBeLessThan(0.025);
    expect(Math.abs(variance(draws) / (Math.PI ** 2 / 6) - 1)).toBeLessThan(0.04);
  });

  it('reports a divergence, and stays put, where the step is far too large', () => {
    const nuts = new Nuts(skewed, 2, createRandom([1]));
    nuts.moveTo(Float64Array.of(1, 1));
    expect(nuts.transition(1000)).toBe(0);
    expect([nuts.divergent, ...nuts.current.position]).toEqual([true, 1, 1]);
  });
});

describe('a predictive check', () => {
  const simulated = autoregressive(500, 0);
  const verdict = (statistic) => checkVerdict(checkStatistics([{ name: 'Skew', simulated, ...statistic }]));

  it('fails on either side, and names the statistic', () => {
    expect(verdict({ observed: 0.5 }).passed).toBe(true);
    expect(verdict({ observed: 4 })).toEqual({ passed: false, message: expect.stringContaining('“Skew”') });
    expect(verdict({ observed: -4 }).passed).toBe(false);
  });

  it('shows a zero that is off by rounding as zero', () => {
    const { rows } = statisticsGrid(checkStatistics([{ name: 'Least', simulated, observed: -2.2e-16 }]));
    expect(Number(rows[0][1])).toBe(0);
  });

  it('does not fail on a small misfit, or on ties', () => {
    expect(verdict({ observed: -4, misfit: true }).passed).toBe(true);
    expect(verdict({ observed: 0, simulated: new Float64Array(500) }).passed).toBe(true);
  });

  it('never passes on what is not finite', () => {
    expect(verdict({ observed: NaN })).toEqual({
      passed: false,
      message: expect.stringContaining('cannot be computed'),
    });
  });
});
