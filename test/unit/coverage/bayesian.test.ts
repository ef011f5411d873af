/** How often the 95% credible intervals of `bayes-logistic` hold the true value, at its default priors. */

import { describe, expect, it } from 'vitest';
import { resolveSettings } from '@shared/core/work/settings';
import { parameterDraws } from '@shared/mcmc/chains';
import { centralRange } from '@shared/mcmc/check';
import { bayesLogistic } from '@shared/models/bayes-logistic';
import { createRandom } from '@shared/numerics/random/random';
import { contextFor, taskOfCells, times, trainingData } from '../support';

const SLOPES = { x: 0.7, arm: 1 };
const SETTINGS = resolveSettings(bayesLogistic.settings, { chains: 1, warmup: 100, draws: 300 });

function tableWith(random, arm, offsets) {
  const x = arm.map(() => random.normal());
  const y = x.map((value, row) => {
    const score = -0.7 + SLOPES.x * value + SLOPES.arm * arm[row] + offsets[row];
    return random.uniform() < 1 / (1 + Math.exp(-score)) ? 'yes' : 'no';
  });
  return { x, arm: arm.map((treated) => (treated ? 'treated' : 'control')), y };
}

/** Whole groups are treated, and their intercepts have an sd of 1. */
const grouped = (groups, size) => (random) => {
  const intercepts = times(groups, () => random.normal());
  const group = times(groups * size, (row) => row % groups);
  const cells = tableWith(
    random,
    group.map((own) => own % 2),
    group.map((own) => intercepts[own]),
  );
  return { cells: { ...cells, group }, changes: { group: 'group' } };
};

const rare = (rows, treated) => (random) => ({
  cells: tableWith(
    random,
    times(rows, (row) => Number(row < treated)),
    times(rows, () => 0),
  ),
});

async function coverage(simulate, tables, settings = SETTINGS) {
  const covered = { x: 0, arm: 0 };
  for (let seed = 0; seed < tables; seed++) {
    const { cells, changes } = simulate(createRandom([seed]));
    const baselines = [{ feature: 'arm', level: 'control' }];
    const { table, task } = taskOfCells(cells, {
      features: ['x', 'arm'],
      positive: 'yes',
      baselines,
      ...changes,
    });
    const data = trainingData(table, task);
    const { draws } = (await bayesLogistic.fit(data, settings, contextFor([seed, 1]))).parameters.run;
    data.terms.forEach(({ feature, scale }, j) => {
      const [low, high] = centralRange(parameterDraws(draws, j + 1));
      covered[feature] += Number(low < SLOPES[feature] * scale && SLOPES[feature] * scale < high);
    });
  }
  return { x: covered.x / tables, arm: covered.arm / tables };
}

describe('credible intervals', { timeout: 1_800_000 }, () => {
  it.each([
    ['groups', grouped(10, 12), 50],
    ['a rare level', rare(150, 4), 100],
  ])('cover nine times in ten with %s', async (_, simulate, tables) => {
    const { x, arm } = await coverage(simulate, tables);
    expect(Math.min(x, arm)).toBeGreaterThanOrEqual(0.9);
  });

  it('cover too seldom where the groups are ignored', async () => {
    expect((await coverage(grouped(10, 30), 50, { ...SETTINGS, groupScale: 0 })).arm).toBeLessThan(0.8);
  });

  it.each([
    ['6 groups of 30 rows', grouped(6, 30)],
    ['20 groups of 15 rows', grouped(20, 15)],
    ['60 groups of 3 rows', grouped(60, 3)],
    ['a level of 5 rows in 300', rare(300, 5)],
  ])('cover nine times in ten with %s @release', async (name, simulate) => {
    const own = await coverage(simulate, 200);
    const plain = await coverage(simulate, 200, { ...SETTINGS, groupScale: 0, levelPrior: 'standardized' });
    console.log(
      `${name}: level ${own.arm}, slope ${own.x}; without intercepts or level priors ${plain.arm}, ${plain.x}`,
    );
    expect(Math.min(own.x, own.arm)).toBeGreaterThanOrEqual(0.9);
  });
});
