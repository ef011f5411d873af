import { describe, expect, test } from 'vitest';
import { compare } from '@shared/compare/compare';
import { RANK_BY_IDS } from '@shared/core/work/work';
import { ignore } from '../support';
import { crossValidated, synthetic } from './support';

/** SIMULATIONS=600 gives the figures of docs/methods/comparison.md. */
const RUNS = Number(process.env.SIMULATIONS ?? 100);
/** A true rate of 5% exceeds this about once in 200 times. */
const ALLOWED = 0.05 + 2.6 * Math.sqrt((0.05 * 0.95) / RUNS);

function shareCalledDifferent(tables, by) {
  const differs = (models, seed) =>
    compare(models, { by, basis: 'held-out', seed: RUNS + seed }, ignore).ranks.some(
      ({ standing }) => standing === 'worse',
    );
  return tables.filter(differs).length / tables.length;
}

async function simulate(make) {
  const tables = [];
  for (let seed = 0; seed < RUNS; seed++) tables.push(await make(seed));
  return tables;
}

function rates(name, tables) {
  const found = RANK_BY_IDS.map((by) => [by, shareCalledDifferent(tables, by)]);
  if (process.env.SIMULATIONS) console.log(name, found.join('  '));
  return found;
}

const EQUALS = {
  'two on one split': (seed) => synthetic(seed, [1.5, 1.5]),
  'six on one split': (seed) => synthetic(seed, Array(6).fill(1.5)),
  'two with a rare class': (seed) => synthetic(seed, [2.5, 2.5], { share: 0.04 }),
  'two with groups of ten copies': (seed) =>
    synthetic(seed, [1.5, 1.5], { cases: 30, copies: 10, grouped: true }),
  'two cross-validated on signal': (seed) => crossValidated(seed, [1, 1], { width: 3 }),
  'two cross-validated on noise': (seed) => crossValidated(seed, [0, 0], { width: 5 }),
  'five cross-validated on noise': (seed) => crossValidated(seed, Array(5).fill(0), { width: 5 }),
};

describe('by simulation', { timeout: 1200 * RUNS }, () => {
  test.each(Object.keys(EQUALS))(
    'equally good models are called different at most one time in 20: %s',
    async (name) => {
      for (const [by, rate] of rates(name, await simulate(EQUALS[name])))
        expect(rate, by).toBeLessThanOrEqual(ALLOWED);
    },
  );

  test('cross-validated rows taken as independent would break that promise', async () => {
    const tables = await simulate(EQUALS['two cross-validated on noise']);
    const plain = tables.map((models) =>
      models.map((model) => ({ ...model, scored: { ...model.scored, foldOf: undefined } })),
    );
    expect(Object.fromEntries(rates('uncorrected', plain)).auc).toBeGreaterThan(ALLOWED);
  });

  test('a clearly worse model is found', async () => {
    const tables = await simulate((seed) => crossValidated(seed, [2, 0.5], { rows: 150 }));
    for (const [by, rate] of rates('unequal', tables)) expect(rate, by).toBeGreaterThan(0.85);
  });
});
