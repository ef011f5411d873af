import { range } from 'd3-array';
import { expect, onTestFinished, test } from 'vitest';
import { defaultSettings } from '@shared/core/work/settings';
import { confusionRanges } from '@shared/explain/confusion-ranges';
import { resolveDecision } from '@shared/metrics/cutoff';
import { confusionOf, decide } from '@shared/metrics/decision';
import { evaluate } from '@shared/metrics/metrics';
import { tradeoffOf } from '@shared/metrics/tradeoff';
import { forest } from '@shared/models/forest';
import { lda } from '@shared/models/lda';
import { logistic } from '@shared/models/logistic';
import { createRandom } from '@shared/numerics/random/random';
import { gainsFigure } from '@shared/present/figures/gains';
import { selectDataset } from '@shared/task/dataset';
import { fitSplit } from '@shared/validation/fit-split';
import { scoringFits } from '@shared/validation/result';
import { fitTask, inlineHost, loadExample, tableOf, taskFor } from '../support';

const CV = { plan: 'cv', folds: 5 };
const COSTS = { by: 'costs', miss: 5, alarm: 1 };
const RECALL = { by: 'recall', recall: 0.9 };
const side = (values) => ({ probabilities: Float64Array.from(values), weight: 1 });
const ruled = (cutoffRule) => ({ cutoff: 0.5, threshold: null, cutoffRule });
const cutoffOf = (tradeoff, rule) => resolveDecision({ tradeoffs: [tradeoff] }, ruled(rule)).cutoff;
const above = (values, cutoff) => values.filter((value) => value > cutoff).length;

function overlapping(rows) {
  const random = createRandom([1]);
  const y = range(rows).map(() => (random.uniform() < 0.3 ? 'yes' : 'no'));
  return tableOf({
    a: y.map((label) => random.normal() + Number(label === 'yes')),
    b: y.map(random.normal),
    y,
  });
}

function sampleLogistic(predictDraw) {
  logistic.predictDraw = predictDraw;
  onTestFinished(() => delete logistic.predictDraw);
}

test('no cut-off costs less on the training rows, and none flags fewer with the wanted recall', () => {
  for (const seed of range(100)) {
    const { uniform } = createRandom([seed]);
    const draw = (count) => range(count).map(() => Math.ceil(12 * uniform()) / 12);
    const [own, rest] = [draw(1 + (seed % 13)), draw(20)];
    const tradeoff = tradeoffOf(side(own), side(rest));
    const all = range(13).map((step) => step / 12);
    const cost = (cutoff) => 5 * (own.length - above(own, cutoff)) + above(rest, cutoff);
    expect(cost(cutoffOf(tradeoff, COSTS))).toBe(Math.min(...all.map(cost)));
    const flagged = (cutoff) => [above(own, cutoff), above(rest, cutoff)];
    const highest = all.findLast((cutoff) => above(own, cutoff) >= 0.9 * own.length);
    expect(flagged(cutoffOf(tradeoff, RECALL))).toEqual(flagged(highest));
  }
});

test('between separable classes, costs give the cut-off for calibrated probabilities', () => {
  expect(cutoffOf(tradeoffOf(side([0.9, 1]), side([0, 0.1])), COSTS)).toBe(1 / 6);
});

test('a recall that no cut-off reaches gets the nearest', () => {
  expect(cutoffOf(tradeoffOf(side([0, 0.8]), side([0.4])), RECALL)).toBeCloseTo(0.6, 12);
});

test.each([logistic, forest])('held-out rows never change their fold’s cut-off under $id', async (kind) => {
  const table = overlapping(300);
  const dataset = selectDataset(table, taskFor(table, { validation: CV }));
  const cutoffs = async (heldOut) => {
    const split = { heldOut, final: false, scores: true };
    const { tradeoff } = await fitSplit(dataset, split, kind, defaultSettings(kind.settings), inlineHost);
    return [cutoffOf(tradeoff, COSTS), cutoffOf(tradeoff, RECALL)];
  };
  const [own, other] = [await cutoffs(2), await cutoffs(3)];
  dataset.foldOf.forEach((fold, at) => {
    if (fold !== 2) return;
    dataset.labels[at] = 1 - dataset.labels[at];
    dataset.features[0].values[at] *= 3;
  });
  expect(await cutoffs(2)).toEqual(own);
  expect(await cutoffs(3)).not.toEqual(other);
});

test.each([
  ['a forest, which knows its training rows by heart', forest, 2000],
  ['a table so large that its rows are sampled', lda, 60_000],
])('the wanted recall holds on held-out rows for %s', async (_, kind, rows) => {
  const table = overlapping(rows);
  const result = await fitTask(table, taskFor(table, { validation: CV }), kind);
  const { metrics } = evaluate(result.scored, result.ranking, resolveDecision(result, ruled(RECALL)));
  expect(Math.abs(metrics.sensitivity - 0.9)).toBeLessThan(3 * Math.sqrt((0.9 * 0.1) / (0.3 * rows)));
  expect(result.tradeoffs[0].found.length).toBeLessThanOrEqual(1002);
});

test('a scored row meets its own fold’s cut-off, and a new row the final one', async () => {
  const table = overlapping(100);
  const task = taskFor(table, { validation: CV });
  const result = await fitTask(table, task, logistic);
  const { classes, positive, probabilities, foldOf } = result.scored;
  const decision = { cutoff: 1, threshold: null, foldCutoffs: [1, 0, 1, 1, 1] };
  expect([...decide(result.scored, decision)]).toEqual(
    [...foldOf].map((fold) => (fold === 1 ? positive : 1 - positive)),
  );
  expect(decide({ classes, positive, probabilities }, decision)).not.toContain(positive);

  sampleLogistic((model, _, input, poll) => logistic.predict(model, input, poll));
  expect(confusionRanges(selectDataset(table, task), scoringFits(result), decision, () => {})).toEqual(
    confusionOf(result.scored, decision).map((row) => row.map((count) => [count, count])),
  );
});

test('confusion ranges are not worked out where the fewest draws would take too long', async () => {
  const table = overlapping(100);
  const task = taskFor(table, { validation: CV });
  const dataset = selectDataset(table, task);
  const wide = { ...dataset, size: { ...dataset.size, terms: 1e6 } };
  sampleLogistic(() => expect.unreachable());
  const fits = scoringFits(await fitTask(table, task, logistic));
  expect(confusionRanges(wide, fits, task, () => {})).toBeNull();
});

test('more than two classes have no cut-off to choose', async () => {
  const iris = await loadExample('iris');
  expect(resolveDecision(await fitTask(iris, taskFor(iris), lda), ruled(COSTS))).toEqual({
    cutoff: 0.5,
    threshold: null,
  });
});

test('a perfect model’s gains reach 1 at the share of positive rows', async () => {
  const table = tableOf({ x: range(8), y: [...'aaaaaabb'] });
  const { scored, ranking } = await fitTask(table, taskFor(table), lda);
  const [{ x, y }] = gainsFigure([{ name: 'LDA', ink: 'accent', scored, ranking }]).series;
  expect([x[y.indexOf(1)], x.at(-1)]).toEqual([0.25, 1]);
});
