import { expect, test } from 'vitest';
import { findDrift, homogeneityTest } from '@shared/monitor/drift';
import { judgeHolding } from '@shared/monitor/holding';
import { learnShifts, shiftScored } from '@shared/monitor/recalibration';
import { findUnitChanges } from '@shared/monitor/unit-changes';
import { createRandom } from '@shared/numerics/random/random';
import { everyRow } from '@shared/prepare/rows';
import { selectDataset } from '@shared/task/dataset';
import { DESIGNS, scoredOf, sigmoid, underDesign } from '../explain/simulated-scores';
import { expectNear, expectWithin, ignore, reference, tableOf, taskOfCells, times } from '../support';

const R = reference('monitor');
const RULE = { cutoff: 0.5, threshold: null };
const rate = (trials, happens) => times(trials, happens).filter(Boolean).length / trials;

function driftOf(training, cells) {
  const y = Object.values(training)[0].map((_, row) => (row % 2 ? 'yes' : 'no'));
  const { table, task } = taskOfCells({ ...training, y });
  const found = tableOf(cells);
  return findDrift(
    selectDataset(table, task),
    everyRow(table),
    { columns: found.columns, index: everyRow(found) },
    null,
    ignore,
  );
}

test('the stability index and its test are R’s', () => {
  const cells = (side) => ({
    x: R.counts.flatMap((counts, level) => times(counts[side], () => 'abcd'[level])),
  });
  expectNear(driftOf(cells(0), cells(1))[0].psi, R.psi, 1e-12);
  expectNear(homogeneityTest(R.counts) / R.p, 1, 1e-9);
});

test('a value that a number of few values never had is not counted as its neighbour', () => {
  const training = { x: times(400, (row) => (row < 40 ? 1999 : 2000)) };
  const shares = (...values) => {
    const [{ moved, bands }] = driftOf(training, { x: times(300, (row) => values[row % values.length]) });
    return [moved, bands.filter(({ found }) => found > 0).map(({ name }) => name)];
  };
  expect(shares(1999, ...times(9, () => 2000))).toEqual([false, ['1999', '2000']]);
  expect(shares(1999, ...times(9, () => 2001))).toEqual([true, ['1999', 'over 2000']]);
  expect(shares(1998, 1999.5)).toEqual([true, ['under 1999', '(other)']]);
});

test('recalibrating is R’s regression with an offset', () => {
  const scored = scoredOf(R.y, R.chance);
  const shifts = learnShifts(scored, ignore);
  expectWithin(shifts, [0, R.shift], 1e-9);
  expectWithin(
    shiftScored(scored, shifts).probabilities.filter((_, at) => at % 2),
    R.shifted,
    1e-9,
  );
});

test('with three classes, the shifted probabilities add up to each class’s rows', () => {
  const probabilities = Float64Array.from(
    times(30, (row) => (row % 2 ? [0.6, 0.3, 0.1] : [0.2, 0.2, 0.6])).flat(),
  );
  const truth = Int32Array.from(times(30, (row) => (row < 3 ? 0 : row < 21 ? 1 : 2)));
  const scored = { classes: ['a', 'b', 'c'], positive: 0, truth, probabilities, groups: null };
  const totals = [0, 0, 0];
  shiftScored(scored, learnShifts(scored, ignore)).probabilities.forEach((p, at) => (totals[at % 3] += p));
  expectWithin(totals, [3, 18, 9], 1e-7);
});

function verdictOf(random, rows, { design = 'plain', base = -1, truth = (z) => z } = {}) {
  const draw = (count, link) =>
    underDesign(
      design,
      times(count, () => {
        const z = base + 1.5 * random.normal();
        return { p: sigmoid(z), y: Number(random.uniform() < sigmoid(link(z))) };
      }),
      random,
    ).scored;
  return judgeHolding(
    draw(300, (z) => z),
    draw(rows, truth),
    RULE,
    ignore,
  ).verdict;
}

test.each(DESIGNS)('%s rows of the same population raise an alarm at most 5% of the time', (design) => {
  const random = createRandom([1]);
  for (const [rows, base] of [
    [15, -1],
    [40, -3],
    [200, -1],
  ])
    expect(
      rate(200, () => ['worse', 'level', 'recall'].includes(verdictOf(random, rows, { design, base }))),
    ).toBeLessThanOrEqual(0.05);
});

test('a weaker signal did not hold, a shifted rate is a matter of level, and ten rows tell nothing', () => {
  const random = createRandom([2]);
  expect(rate(50, () => verdictOf(random, 400, { truth: (z) => 0.3 * z }) === 'worse')).toBeGreaterThan(0.9);
  expect(rate(50, () => verdictOf(random, 400, { truth: (z) => z + 1 }) === 'level')).toBeGreaterThan(0.9);
  expect(rate(50, () => verdictOf(random, 400) === 'held')).toBeGreaterThan(0.9);
  expect(rate(50, () => verdictOf(random, 10) === 'held')).toBe(0);
});

/** Rows whose log-odds are `base` + `slope` z, and which a model rates as `rated` says. */
function ratedRows(random, rows, { base = -1, slope = 1.5, rated = (z) => z } = {}) {
  const logOdds = times(rows, () => base + slope * random.normal());
  return scoredOf(
    logOdds.map((z) => Number(random.uniform() < sigmoid(z))),
    logOdds.map((z) => sigmoid(rated(z))),
  );
}

test('a clear fall in what the cut-off finds is not passed as holding', () => {
  const random = createRandom([5]);
  const judge = () =>
    judgeHolding(ratedRows(random, 4000), ratedRows(random, 4000, { base: -1.5 }), RULE, ignore);
  expect(rate(20, () => judge().verdict === 'held')).toBe(0);
});

test('thousands of rows can vouch for a model that ranks well, however poor its log-loss', () => {
  const random = createRandom([6]);
  const overconfident = () => ratedRows(random, 4000, { base: -3, slope: 1, rated: (z) => 3 * z + 5 });
  expect(
    rate(20, () => judgeHolding(overconfident(), overconfident(), RULE, ignore).verdict === 'unclear'),
  ).toBe(0);
});

const population = (random, rows) => ({
  height: times(rows, () => 170 + 9 * random.normal()),
  income: times(rows, () => (random.uniform() < 0.05 ? null : Math.exp(10 + 0.6 * random.normal()))),
  visits: times(rows, () => Math.floor(-2 * Math.log(1 - random.uniform()))),
  balance: times(rows, () => random.normal()),
  region: times(rows, () => 'abcdef'[Math.floor(6 * random.uniform() ** 2)]),
});
const unitsOf = (training, cells) => findUnitChanges(tableOf(training).columns, tableOf(cells), ignore);

test.each([3, 10, 30, 150])('%i rows of the same population seldom drift or change their unit', (rows) => {
  const random = createRandom([rows]);
  const pairs = times(200, () => [population(random, 300), population(random, rows)]);
  expect(
    rate(200, (at) => driftOf(...pairs[at]).some(({ moved, gaps }) => moved || gaps)),
  ).toBeLessThanOrEqual(0.05);
  expect(rate(200, (at) => unitsOf(...pairs[at]).length > 0)).toBeLessThanOrEqual(0.01);
});

test('a planted shift, new gaps and a new level are found', () => {
  const random = createRandom([3]);
  const isFound = () => {
    const cells = population(random, 200);
    cells.height = cells.height.map((value) => value + 7);
    cells.income = cells.income.map((value, row) => (row % 4 ? value : null));
    cells.region[0] = 'z';
    const found = Object.fromEntries(
      driftOf(population(random, 600), cells).map((one) => [one.feature, one]),
    );
    return found.height.moved && found.income.gaps && found.region.newLevels[0] === 'z';
  };
  expect(rate(40, isFound)).toBeGreaterThan(0.9);
});

test.each([
  ['height', 1 / 2.54, 5],
  ['income', 1 / 12, 20],
  ['income', 2.2, 100],
  ['visits', 60, 30],
  ['balance', 1000, 30],
])('%s times %f is another unit in %i rows', (name, factor, rows) => {
  const random = createRandom([4]);
  const isFound = () => {
    const cells = population(random, rows);
    cells[name] = cells[name].map((value) => value && value * factor);
    return unitsOf(population(random, 400), cells).some(({ message }) => message.includes(name));
  };
  expect(rate(40, isFound)).toBeGreaterThan(0.9);
});
