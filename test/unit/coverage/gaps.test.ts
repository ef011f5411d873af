import { expect, test } from 'vitest';
import { logistic } from '@shared/models/logistic';
import { createRandom } from '@shared/numerics/random/random';
import { fitCells, times } from '../support';

const ROWS = 1000;
const TRUTH = { drug: 0, pressure: 1, pulse: 0.3, age: -0.5 };
const expit = (score) => 1 / (1 + Math.exp(-score));

/** Each gives the numbers that a row lacks. Pressure drives both the drug and the outcome. */
const GAPS = {
  'at random': (_, chance) => ['pressure', 'pulse', 'age'].filter(() => chance(0.2)),
  'that depend on other features': ({ age, drug }, chance) =>
    chance(expit(age + drug - 1.3)) ? ['pressure'] : [],
  'in a confounder': (_, chance) => (chance(0.4) ? ['pressure'] : []),
  'in two features together, and in a third': (_, chance) => [
    ...(chance(0.3) ? ['pressure', 'pulse'] : []),
    ...(chance(0.35) ? ['age'] : []),
  ],
};

function simulate(gapsOf, seed) {
  const { normal, uniform } = createRandom([seed]);
  const chance = (probability) => uniform() < probability;
  const rows = times(ROWS, () => {
    const age = normal();
    const pressure = 0.5 * age + 0.87 * normal();
    const row = {
      drug: Number(chance(expit(1.5 * pressure))),
      pressure,
      pulse: 0.7 * pressure + 0.7 * normal(),
      age,
    };
    const score = Object.keys(TRUTH).reduce((sum, name) => sum + TRUTH[name] * row[name], -0.5);
    const y = chance(expit(score)) ? 'yes' : 'no';
    return { ...row, y, ...Object.fromEntries(gapsOf(row, chance).map((name) => [name, null])) };
  });
  return Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));
}

/** For each term, the share of the tables in which its 95% interval holds the truth. */
async function coverage(gapsOf, tables, missing) {
  const covered = Object.fromEntries(Object.keys(TRUTH).map((name) => [name, 0]));
  for (let seed = 0; seed < tables; seed++) {
    const { parts } = await fitCells(simulate(gapsOf, seed), logistic, {}, { missing, positive: 'yes' });
    for (const { term, interval } of parts.coefficients.rows)
      if (term in TRUTH && interval[0] <= TRUTH[term] && TRUTH[term] <= interval[1]) covered[term]++;
  }
  return Object.fromEntries(Object.entries(covered).map(([name, count]) => [name, count / tables]));
}

test.each(Object.keys(GAPS))('with gaps %s, intervals cover 90% over the terms', async (name) => {
  const shares = Object.values(await coverage(GAPS[name], 60, 'fill'));
  expect(shares.reduce((sum, share) => sum + share) / shares.length).toBeGreaterThanOrEqual(0.9);
});

test('the median undoes the adjustment for a confounder', async () => {
  expect((await coverage(GAPS['in a confounder'], 30, 'median')).drug).toBeLessThan(0.7);
});

test.each(Object.keys(GAPS))(
  'with gaps %s, each term’s interval covers 90% @release',
  async (name) => {
    const [fill, median] = [
      await coverage(GAPS[name], 1000, 'fill'),
      await coverage(GAPS[name], 1000, 'median'),
    ];
    console.log(`Gaps ${name}: ${JSON.stringify({ fill, median })}`);
    expect(Math.min(...Object.values(fill))).toBeGreaterThanOrEqual(0.9);
  },
  600_000,
);
