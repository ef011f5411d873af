import { expect, it } from 'vitest';
import { compare } from '@shared/compare/compare';
import { resolveDecision } from '@shared/metrics/cutoff';
import { evaluate } from '@shared/metrics/metrics';
import { rankScores } from '@shared/metrics/ranking';
import { createRandom } from '@shared/numerics/random/random';
import { blendScores } from '@shared/validation/blend';
import { heldOutTradeoffs } from '@shared/validation/held-out-tradeoffs';
import { expectNear, expectWithin, ignore, times } from '../support';

const rule = { cutoff: 0.5, threshold: null };
const SCORES = ['logLoss', 'brier', 'accuracy', 'balancedAccuracy', 'auc', 'mcc'];

/** Two models that each see a part of what makes the class. */
function drawRow(random) {
  const [a, b] = times(2, () => 4 * random.uniform() - 2);
  const chanceAt = (score) => 1 / (1 + Math.exp(0.5 - score));
  return {
    a,
    label: Number(random.uniform() < chanceAt(a + b)),
    chances: [chanceAt(a + 0.5 * b), chanceAt(a)],
  };
}

function modelsOf(rows, weighted) {
  const total = rows.reduce((sum, { weight }) => sum + weight, 0);
  return times(2, (at) => {
    const scored = {
      classes: ['no', 'yes'],
      positive: 1,
      truth: Int32Array.from(rows, ({ label }) => label),
      probabilities: Float64Array.from(rows.flatMap(({ chances }) => [1 - chances[at], chances[at]])),
      groups: null,
      weights: weighted ? Float64Array.from(rows, ({ weight }) => (weight * rows.length) / total) : undefined,
    };
    return {
      name: `${at}`,
      precedence: at,
      complexity: at,
      scored,
      ranking: rankScores(scored, ignore),
      rule,
    };
  });
}
const metricsOf = ({ scored, ranking }) => evaluate(scored, ranking, rule).metrics;

it('scores whole weights as it does repeated rows', () => {
  const random = createRandom([1]);
  const rows = times(300, (at) => {
    const row = drawRow(random);
    return { ...row, fold: at % 3, weight: 1 + (at % 4) * (1 + row.label) };
  });
  const longer = rows.flatMap((row) => times(row.weight, () => row));
  const [weighted, repeated] = [modelsOf(rows, true), modelsOf(longer, false)];
  for (const by of [...SCORES, 'kappa', 'macroF1'])
    expectNear(metricsOf(weighted[0])[by], metricsOf(repeated[0])[by], 1e-12);
  // Thin bins are merged by the rows that were sampled, and the highest is thin.
  const fullBins = ([{ ranking }]) => ranking.curves[1].calibration.y.slice(0, 8);
  expectWithin(fullBins(weighted), fullBins(repeated), 1e-12);

  const costs = { ...rule, cutoffRule: { by: 'costs', miss: 3.1, alarm: 1 } };
  const cutoffOf = ([{ scored }]) =>
    resolveDecision({ tradeoffs: heldOutTradeoffs([scored], 1, false) }, costs).cutoff;
  expect(cutoffOf(weighted)).toBe(cutoffOf(repeated));

  const blendOf = (models, of) =>
    blendScores(
      models.map(({ scored }) => ({ ...scored, foldOf: Int32Array.from(of, ({ fold }) => fold) })),
      ignore,
    ).weights.flat();
  expectWithin(blendOf(weighted, rows), blendOf(repeated, longer), 1e-9);
});

/** The population's rows are sampled with chances that differ twelvefold, by class and by feature. */
function coverage(by, samples) {
  const random = createRandom([2]);
  const truths = modelsOf(
    times(200_000, () => drawRow(random)),
    false,
  ).map((model) => metricsOf(model)[by]);
  const covered = { score: 0, gap: 0 };
  for (let seed = 0; seed < samples; seed++) {
    const rows = [];
    while (rows.length < 400) {
      const row = drawRow(random);
      const weight = (row.label ? 1 : 3) * (row.a > 0 ? 1 : 4);
      if (random.uniform() < 1 / weight) rows.push({ ...row, weight });
    }
    const { ranks } = compare(modelsOf(rows, true), { by, basis: 'held-out', seed }, ignore);
    const holds = ([low, high], value) => Number(low <= value && value <= high) / samples;
    covered.score += holds(ranks.find(({ index }) => index === 0).interval, truths[0]);
    const gap = truths[ranks[0].index] - truths[ranks[1].index];
    covered.gap += holds(ranks[1].behind.interval, by === 'logLoss' || by === 'brier' ? -gap : gap);
  }
  return covered;
}

function expectCoverage(by, samples) {
  const found = coverage(by, samples);

  for (const share of Object.values(found)) expectNear(share, 0.95, 3 * Math.sqrt((0.95 * 0.05) / samples));
}

it.each(['logLoss', 'accuracy'])('covers the population’s %s, and the gap in it', (by) =>
  expectCoverage(by, 300),
);
it.each(SCORES)('covers the population’s %s, and the gap in it @release', (by) => expectCoverage(by, 500));
