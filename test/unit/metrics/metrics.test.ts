import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decide } from '@shared/metrics/decision';
import { evaluate } from '@shared/metrics/metrics';
import { rankScores } from '@shared/metrics/ranking';
import { wilsonInterval } from '@shared/metrics/ratios';
import { scoreLines } from '@shared/present/score-lines';
import { reference } from '../support';

const PLAIN = { cutoff: 0.5, threshold: null };

function scoredOf(truth, rows, classes = rows[0].map((_, k) => String(k)), positive = 1) {
  return { classes, positive, truth: Int32Array.from(truth), probabilities: Float64Array.from(rows.flat()) };
}
const rank = (scored) => rankScores(scored, () => {});
const score = (scored, rule = PLAIN) => evaluate(scored, rank(scored), rule);
const certain = (predicted, count) =>
  predicted.map((k) => Array.from({ length: count }, (_, other) => Number(other === k)));

function expectNear(actual, expected) {
  const [got, wanted] = [[actual].flat(), [expected].flat()];
  expect(got).toHaveLength(wanted.length);
  expect(got).not.toContain(null);
  got.forEach((value, index) => expect(Math.abs(value - wanted[index])).toBeLessThan(1e-9));
}

describe('against scikit-learn', () => {
  const { tables, wilson_95 } = reference('metrics');

  test.each(Object.entries(tables))('%s', (_, table) => {
    const scored = scoredOf(table.truth, table.probabilities);
    const { confusion, metrics } = score(scored);
    expect([...decide(scored, PLAIN)]).toEqual(table.predicted);
    expect(confusion).toEqual(table.confusion.counts);
    expectNear(metrics.accuracy, table.accuracy);
    expectNear(metrics.accuracyInterval, table.accuracy_wilson_95);
    expectNear(metrics.balancedAccuracy, table.balanced_accuracy);
    expectNear(metrics.macroF1, table.macro_f1);
    expectNear(metrics.kappa, table.kappa);
    // scikit-learn writes 0 for the MCC of predictions that never vary.
    if (new Set(table.predicted).size === 1) expect(metrics.mcc).toBeNull();
    else expectNear(metrics.mcc, table.mcc);
    expectNear(metrics.logLoss, table.log_loss);
    expectNear(metrics.brier, table.brier_binary ?? table.brier_summed);
    expectNear(metrics.auc, table.auc_macro);
    for (const [ours, theirs] of Object.entries({
      precision: 'precision',
      recall: 'recall',
      f1: 'f1',
      rows: 'support',
      auc: 'auc_one_vs_rest',
    })) {
      // scikit-learn writes 0 for the precision of a class that is never predicted.
      metrics.classes.forEach((scores, k) => {
        if (ours === 'precision' && !table.predicted.includes(k)) expect(scores.precision).toBeNull();
        else expectNear(scores[ours], table[theirs][k]);
      });
    }
    if (table.roc) {
      expectNear(rank(scored).curves[1].roc.x, table.roc.fpr);
      expectNear(rank(scored).curves[1].roc.y, table.roc.tpr);
    }
  });

  test.each(wilson_95)("Wilson's interval for $successes of $trials", ({ successes, trials, interval }) => {
    expectNear(wilsonInterval(successes, trials), interval);
  });
});

test('a class that is never predicted stays in the matrix, with an undefined precision', () => {
  const { confusion, metrics } = score(
    scoredOf([0, 0, 1, 2, 2], certain([0, 0, 2, 2, 2], 3), ['A', 'B', 'C']),
  );
  expect(confusion).toEqual([
    [2, 0, 0],
    [0, 0, 1],
    [0, 0, 2],
  ]);
  expect(metrics.accuracy).toBe(0.8);
  expect(metrics.classes[1].precision).toBeNull();
});

test('a class with no scored rows is left out of the means', () => {
  const { metrics } = score(scoredOf([0, 0, 1, 1], certain([0, 0, 1, 1], 3)));
  expect(metrics).toMatchObject({ balancedAccuracy: 1, auc: 1, macroF1: 1 });
  expect(metrics.classes[2]).toMatchObject({ recall: null, auc: null });
  expect(score(scoredOf([0, 0, 1, 1], certain([0, 2, 1, 1], 3))).metrics).toMatchObject({
    balancedAccuracy: 0.75,
    macroF1: (2 / 3 + 1) / 2,
  });
  expect(score(scoredOf([1, 1], certain([1, 1], 2))).metrics).toMatchObject({
    balancedAccuracy: 1,
    auc: null,
  });
});

test('a class that is never predicted counts as 0 in the means', () => {
  const { metrics } = score(scoredOf([0, 1], certain([0, 0], 2)));
  expect(metrics).toMatchObject({ balancedAccuracy: 0.5, macroF1: 1 / 3, mcc: null });
});

test('the last few rows of a calibration curve join the bin before', () => {
  const rows = [...Array(30).fill([0.9375, 0.0625]), [0.5, 0.5], [0, 1]];
  const truth = rows.map((_, row) => Number(row < 4));
  expect(rank(scoredOf(truth, rows)).curves[1].calibration).toEqual({ x: [3.375 / 32], y: [4 / 32] });
});

test('sensitivity and specificity follow the positive class, and name their classes', () => {
  const scored = scoredOf(
    [0, 0, 0, 0, 1, 1, 1, 1, 1, 1],
    certain([0, 0, 0, 1, 0, 0, 0, 0, 1, 1], 2),
    ['case', 'control'],
    0,
  );
  const lines = scoreLines(score(scored).metrics, 'case');
  expect(lines).toContainEqual(
    expect.objectContaining({ label: 'Recall', value: '75.0%', detail: 'of “case” found' }),
  );
  expect(lines).toContainEqual(
    expect.objectContaining({ label: 'Specificity', value: '33.3%', detail: 'of “control” cleared' }),
  );
});

test('the positive class is predicted above the cut-off, not at it', () => {
  const scored = scoredOf(
    [0, 0, 0],
    [
      [0.2, 0.8],
      [0.3, 0.7],
      [0.4, 0.6],
    ],
    ['yes', 'no'],
    0,
  );
  expect([...decide(scored, { cutoff: 0.3, threshold: null })]).toEqual([1, 1, 0]);
});

test('a row at or below the threshold is undecided, and counts as wrong', () => {
  const scored = scoredOf(
    [0, 0, 1, 1],
    [
      [0.9, 0.1],
      [0.7, 0.3],
      [0.8, 0.2],
      [0.1, 0.9],
    ],
  );
  const { confusion, metrics } = score(scored, { cutoff: 0.5, threshold: 0.7 });
  expect(confusion).toEqual([
    [1, 0, 1],
    [1, 1, 0],
  ]);
  expect(metrics).toMatchObject({ accuracy: 0.5, coverage: 0.75, decidedAccuracy: 2 / 3 });
});

test('the precision-recall and calibration curves of a table small enough to check by eye', () => {
  const { curves } = rank(
    scoredOf(
      [1, 0, 1, 0],
      [
        [0.1, 0.9],
        [0.2, 0.8],
        [0.4, 0.6],
        [0.7, 0.3],
      ],
    ),
  );
  expect(curves[1].precisionRecall).toEqual({ x: [0, 0.5, 0.5, 1, 1], y: [1, 1, 0.5, 2 / 3, 0.5] });
  const rows = Array.from({ length: 40 }, (_, row) => (row < 20 ? [0.75, 0.25] : [0.25, 0.75]));
  const truth = rows.map((_, row) => Number(row < 2 || row >= 25));
  expect(rank(scoredOf(truth, rows)).curves[1].calibration).toEqual({ x: [0.25, 0.75], y: [0.1, 0.75] });
});

test('AUC is the share of pairs in the right order, and no score is NaN', () => {
  const rowsOfTenths = fc.array(fc.tuple(fc.nat(1), fc.nat(10)), { minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(rowsOfTenths, fc.option(fc.constantFrom(0.6, 1)), (rows, threshold) => {
      const scored = scoredOf(
        rows.map(([truth]) => truth),
        rows.map(([, tenths]) => [1 - tenths / 10, tenths / 10]),
      );
      const { metrics } = score(scored, { cutoff: 0.5, threshold });
      const [rest, own] = [0, 1].map((side) =>
        rows.filter(([truth]) => truth === side).map(([, tenths]) => tenths),
      );
      const pairs = own.flatMap((high) => rest.map((low) => (Math.sign(high - low) + 1) / 2));
      if (pairs.length === 0) expect(metrics.auc).toBeNull();
      else expectNear(metrics.auc, pairs.reduce((a, b) => a + b) / pairs.length);
      expect(JSON.parse(JSON.stringify(metrics))).toEqual(metrics);
    }),
    { seed: 1 },
  );
});
