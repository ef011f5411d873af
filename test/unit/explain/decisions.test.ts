import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { parseAmount } from '@shared/core/amount';
import { estimateEarnings, judgeDecisions } from '@shared/explain/decisions';
import { estimateAuc, estimateRecall } from '@shared/explain/score-intervals';
import { calibrate } from '@shared/metrics/calibration';
import { resolveDecision } from '@shared/metrics/cutoff';
import { createRandom } from '@shared/numerics/random/random';
import { viewDecisions } from '@shared/present/explain/decisions';
import { heldOutTradeoffs } from '@shared/validation/held-out-tradeoffs';
import { expectFinite, reference, times } from '../support';
import { atCutoff, DESIGNS, scoredOf, sigmoid, underDesign } from './simulated-scores';

const R = reference('decisions');
const scored = scoredOf(R.y, R.p);
const weighted = scoredOf(R.y, R.p, { weights: R.w });
const VALUES = { by: 'values', truePositive: 100, falsePositive: -20, falseNegative: -5, trueNegative: 1 };
const SETTING = { target: 'churn', classes: ['no', 'yes'], positive: 'yes', basis: 'held-out' };
const near = (values) => values.map((value) => expect.closeTo(value, 6));
const ruleFor = (cutoffRule, rows = scored) =>
  resolveDecision(
    { scored: rows, tradeoffs: heldOutTradeoffs([rows], 1, false) },
    { ...atCutoff(0.5), cutoffRule },
  );

test('the scores and intervals are those of pROC, glm, ks.test, prop.test and t.test', () => {
  const { auc, ks, calibration, sensitivity, specificity, earnings } = judgeDecisions(
    scored,
    atCutoff(0.3),
    VALUES,
  );
  expect([auc.value, 1000 * auc.variance, ks]).toEqual(near([R.auc, 1000 * R.aucVariance, R.ks]));
  expect(Object.values(calibration)).toEqual(near(Object.values(R.calibration)));
  expect(sensitivity.interval).toEqual(near(R.sensitivity));
  expect(specificity.interval).toEqual(near(R.specificity));
  expect(earnings.model.interval).toEqual(near(R.earnings));
});

test('survey weights count in the calibration and the earnings', () => {
  const { calibration, earnings } = judgeDecisions(weighted, atCutoff(0.3), VALUES);
  expect(Object.values(calibration)).toEqual(near(Object.values(R.weightedCalibration)));
  expect(earnings.model.value).toBeCloseTo(R.weightedEarnings, 8);
});

test('the slope is undefined for one probability or separated classes, and found for certain mistakes', () => {
  expect(calibrate(scoredOf([0, 1, 0, 0], [0.25, 0.25, 0.25, 0.25]), 1)).toEqual({
    slope: null,
    intercept: expect.closeTo(0, 6),
  });
  expect(calibrate(scoredOf([0, 1], [0.2, 0.7]), 1).slope).toBeNull();
  const certain = scoredOf([0, 0, 0, 1, 1, 1, 1, 0], [0, 0, 0, 0, 1, 1, 1, 1]);
  expect(calibrate(certain, 1).slope).toBeCloseTo(Math.log(3) / Math.log(1e15), 6);
});

test('deciles share tied rows evenly, and net benefit is as defined', () => {
  const { percentiles, netBenefit } = judgeDecisions(
    scoredOf([1, 1, 0, 0], [0.9, 0.6, 0.6, 0.1]),
    atCutoff(0.5),
    null,
  );
  expect([0, 25, 50, 75, 100].map((at) => percentiles[at].found)).toEqual([0, 1, 1.5, 2, 2]);
  expect(Object.values(netBenefit[19])).toEqual(near([0.2, (2 - 1 / 4) / 4, (2 - 2 / 4) / 4]));
});

test('values choose the cut-off that earns most on the rows that it is chosen from', () => {
  const earned = (rule) => estimateEarnings(scored, rule, VALUES).model.value;
  expect(earned(ruleFor(VALUES))).toBeCloseTo(Math.max(...R.p.map((cutoff) => earned(atCutoff(cutoff)))), 9);
});

test.each([0.001, 0.1, 0.37, 1])('a budget of %d is filled as far as ties allow', (share) => {
  for (const rows of [scored, weighted]) {
    const taken = (cutoff) =>
      R.p.reduce((total, p, row) => total + (p > cutoff ? (rows.weights?.[row] ?? 1) : 0), 0) / 300;
    const { cutoff } = ruleFor({ by: 'budget', rows: 1000 * share, outOf: 1000 }, rows);
    expect(taken(cutoff)).toBe(Math.max(...[0, ...R.p].map(taken).filter((one) => one <= share + 1e-9)));
  }
});

test.each([
  [{ falsePositive: 1 }, 300, 'act on everyone'],
  [{ truePositive: -5 }, 0, 'act on no one'],
  [{ truePositive: -9, falsePositive: 9 }, 0, 'check their signs'],
])('values of %o need no model, and say so', (change, acted, words) => {
  const values = { ...VALUES, ...change };
  const numbers = judgeDecisions(scored, ruleFor(values), values);
  expect(numbers.acted.found + numbers.acted.alarms).toBe(acted);
  const view = viewDecisions(numbers, values, SETTING);
  expect(view.headline).toContain(words);
  expectFinite(view);
});

/** 1,000 rows, none likelier than 0.5. Every other one of the top 100 is positive, and 50 of the rest. */
const rare = scoredOf(
  range(1000).map((row) => Number(row < 100 ? row % 2 === 0 : row >= 950)),
  range(1000).map((row) => 0.4 - row / 5000),
);

test('until a rule is chosen, the likeliest rows are described and not the cut-off of 0.5', () => {
  const headlineAt = (cutoff) =>
    viewDecisions(judgeDecisions(rare, atCutoff(cutoff), null), null, SETTING).headline;
  expect(headlineAt(0.5)).toBe(
    'Acting on the likeliest tenth of the rows finds 50% of “churn”, and on the likeliest fifth 50%.',
  );
  expect(headlineAt(0.6)).toBe('No row is likely enough to act on.');
});

test('a budget says what its own rows should find and earn', () => {
  const values = { truePositive: 38, falsePositive: -2, falseNegative: 0, trueNegative: 0 };
  const budget = { by: 'budget', rows: 400, outOf: 4000, values };
  expect(viewDecisions(judgeDecisions(rare, ruleFor(budget, rare), values), budget, SETTING).headline).toBe(
    'The likeliest 400 of 4,000 rows should find about 200 cases of “churn”, against 40 at random, and earn about 7,200 more than acting on no one.',
  );
});

test('amounts are read as people type them', () => {
  const typed = ['1,000', '-1,250.5', '−20', '$30', '0,5', 'lots', '1,00,0'];
  expect(typed.map(parseAmount)).toEqual([1000, -1250.5, -20, 30, 0.5, null, null]);
});

test.each(DESIGNS)('the intervals cover the truth 95% of the time, with %s rows', (design) => {
  // Scores are normal with means of 0 and 1, and the cut-off lies midway: Φ(1/√2) and Φ(1/2).
  const [auc, recall, runs] = [0.76025, 0.69146, 600];
  const value = 0.3 * (100 * recall - 5 * (1 - recall)) + 0.7 * (recall - 20 * (1 - recall));
  const random = createRandom([3]);
  const covered = [0, 0, 0, 0];
  for (let run = 0; run < runs; run++) {
    const drawn = times(200, () => Number(random.uniform() < 0.3)).map((y) => ({
      y,
      p: sigmoid(y - 0.5 + random.normal()),
    }));
    const sample = underDesign(design, drawn, random).scored;
    const rule = atCutoff(0.5);
    [
      [estimateAuc(sample, 1), auc],
      [estimateRecall(sample, rule, 1), recall],
      [estimateRecall(sample, rule, 0), recall],
      [estimateEarnings(sample, rule, VALUES).model, value],
    ].forEach(
      ([{ interval }, truth], at) => (covered[at] += Number(interval[0] <= truth && truth <= interval[1])),
    );
  }
  // Three standard errors of the simulation.
  for (const count of covered) expect(Math.abs(count / runs - 0.95)).toBeLessThan(0.027);
});
