import { describe, expect, test } from 'vitest';
import { oddsRatiosOf } from '@shared/explain/odds/odds-ratios';
import { logistic } from '@shared/models/logistic';
import { createRandom } from '@shared/numerics/random/random';
import { selectDataset } from '@shared/task/dataset';
import { fitCells, fitTask, ignore, taskOfCells, times } from '../support';

const draw = (random, logOdds) => (random.uniform() < 1 / (1 + Math.exp(-logOdds)) ? 'yes' : 'no');

/** Groups differ by a random intercept, and the first `treated` get a treatment that does nothing. */
function trial(groups, treated, sizeOf) {
  return (random) => {
    const rows = times(groups, (group) => {
      const effect = 0.8 * random.normal();
      return times(sizeOf(group), () => ({ group, effect, x: random.normal() }));
    }).flat();
    const cells = {
      arm: rows.map(({ group }) => (group < treated ? 'treated' : 'control')),
      x: rows.map(({ x }) => x),
      group: rows.map(({ group }) => `g${group}`),
      y: rows.map(({ effect, x }) => draw(random, effect + 0.5 * x)),
    };
    return { cells, changes: { group: 'group', features: ['arm', 'x'] }, term: 'arm', truth: 0 };
  };
}

/** Six of 400 rows have a level with log-odds of 1.5, and so it often separates. */
function rareLevel(term, truth) {
  return (random) => {
    const x = times(400, random.normal);
    const level = x.map((_, row) => (row < 6 ? 'rare' : 'common'));
    const y = x.map((value, row) => draw(random, 0.7 * value + (row < 6 ? 1.5 : 0)));
    return { cells: { x, level, y }, changes: {}, term, truth };
  };
}

const DESIGNS = [
  ['40 groups', trial(40, 20, () => 15)],
  ['6 groups', trial(6, 3, () => 50)],
  ['12 uneven groups, 3 of them treated', trial(12, 3, (group) => 10 + 30 * (group % 4))],
  ['a rare level', rareLevel('level', 1.5)],
  ['a number beside a rare level', rareLevel('x', 0.7)],
];

async function coverage(design, runs) {
  let covered = 0;
  for (let run = 0; run < runs; run++) {
    const { cells, changes, term, truth } = design(createRandom([run]));
    const { parts } = await fitCells(cells, logistic, {}, { ...changes, positive: 'yes' });
    const [low, high] = parts.coefficients.rows.find((row) => row.term.startsWith(term)).interval;
    covered += Number(low <= truth && truth <= high);
  }
  return covered / runs;
}

describe.each(DESIGNS)('the default intervals cover the truth with %s', (name, design) => {
  test('in 200 tables', async () => expect(await coverage(design, 200)).toBeGreaterThanOrEqual(0.9));

  test('in 2,000 tables @release', async () => {
    const share = await coverage(design, 2000);
    console.log(`${name}: ${share}`);
    expect(share).toBeGreaterThanOrEqual(0.9);
  });
});

/** 16 features and about 90 events make the model tune a penalty, which pulls the one strong slope towards 0. */
async function coverageUnderPenalty(runs) {
  let covered = 0;
  for (let run = 0; run < runs; run++) {
    const random = createRandom([run]);
    const cells = Object.fromEntries(times(16, (j) => [`x${j}`, times(400, random.normal)]));
    const { table, task } = taskOfCells({ ...cells, y: cells.x0.map((x) => draw(random, 1.3 * x - 1.6)) });
    const { fit, parts } = await fitTask(table, task, logistic);
    expect(parts.coefficients.rows[1].interval).toBeNull();
    const odds = oddsRatiosOf(selectDataset(table, task), fit.preprocessing, parts.coefficients, ignore);
    const [low, high] = odds.effects[0].adjusted.interval;
    covered += Number(low <= 1.3 && 1.3 <= high);
  }
  return covered / runs;
}

describe('where the model tunes a penalty, the intervals of its odds ratios cover a strong effect', () => {
  test('in 60 tables', async () => expect(await coverageUnderPenalty(60)).toBeGreaterThanOrEqual(0.85));

  test('in 1,000 tables @release', async () => {
    const share = await coverageUnderPenalty(1000);
    console.log(`a tuned penalty: ${share}`);
    expect(share).toBeGreaterThanOrEqual(0.92);
  });
});
