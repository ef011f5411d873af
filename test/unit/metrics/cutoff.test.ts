import { deviation, mean, range } from 'd3-array';
import { expect, onTestFinished, test } from 'vitest';
import { confusionRanges } from '@shared/explain/confusion-ranges';
import { resolveDecision } from '@shared/metrics/cutoff';
import { confusionOf, decide } from '@shared/metrics/decision';
import { evaluate } from '@shared/metrics/metrics';
import { tradeoffOf } from '@shared/metrics/tradeoff';
import { forest } from '@shared/models/forest';
import { lda } from '@shared/models/lda';
import { logistic } from '@shared/models/logistic';
import { createRandom } from '@shared/numerics/random/random';
import { predict } from '@shared/pipeline/pipeline';
import { cutoffGrid } from '@shared/present/cutoff';
import { gainsFigure } from '@shared/present/figures/gains';
import { selectDataset } from '@shared/task/dataset';
import { allSplits } from '@shared/validation/cutoff-folds';
import { heldOutTradeoffs } from '@shared/validation/held-out-tradeoffs';
import { scoringFits } from '@shared/validation/result';
import { fitDataset, fitTask, ignore, loadExample, tableOf, taskFor } from '../support';

const CV = { plan: 'cv', folds: 5 };
const HOLDOUT = { plan: 'holdout', share: 0.25 };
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

test('no cut-off costs less on the rows that it is chosen from, and none flags fewer with the wanted recall', () => {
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

test('a recall of 90% takes all of ten held-out rows, and nine of an earlier version’s fitted ones', () => {
  const tradeoff = tradeoffOf(side([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]), side([0]));
  expect(cutoffOf({ ...tradeoff, heldOut: true }, RECALL)).toBeCloseTo(0.05, 12);
  expect(cutoffOf(tradeoff, RECALL)).toBeCloseTo(0.15, 12);
});

test('a fold’s classes and probabilities change every cut-off but its own', () => {
  const { uniform } = createRandom([1]);
  const fold = (scale) => ({
    truth: Int32Array.from(range(40), () => Number(uniform() < 0.5)),
    probabilities: Float64Array.from(range(80), () => scale * uniform()),
  });
  const folds = [fold(1), fold(1), fold(1)];
  const [before, after] = [folds, folds.with(1, fold(0.1))].map((all) =>
    heldOutTradeoffs(all, 1, true).map((tradeoff) => cutoffOf(tradeoff, RECALL)),
  );
  expect(after.map((cutoff, at) => cutoff === before[at])).toEqual([false, false, true, false]);
});

test.each([logistic, forest])('test rows never change the cut-off under $id', async (kind) => {
  const table = overlapping(300);
  const dataset = selectDataset(table, taskFor(table, { validation: HOLDOUT }));
  const tradeoffs = async () => (await fitDataset(dataset, kind, {}, true)).tradeoffs;
  const before = await tradeoffs();
  dataset.foldOf.forEach((fold, at) => {
    if (fold !== 0) return;
    dataset.labels[at] = 1 - dataset.labels[at];
    dataset.features[0].values[at] *= 3;
  });
  expect(before).toHaveLength(1);
  expect(await tradeoffs()).toEqual(before);
});

test('the folds for a cut-off keep groups whole, and one group is refused', () => {
  const foldsOf = (groups) => {
    const site = range(60).map((row) => `site ${row % groups}`);
    const table = tableOf({ x: range(60), site, y: range(60).map((row) => (row < 30 ? 'a' : 'b')) });
    const task = taskFor(table, { target: 'y', features: ['x'], group: 'site', validation: HOLDOUT });
    return allSplits(selectDataset(table, task), true).slice(1);
  };
  const folds = foldsOf(4);
  const { rows, foldOf } = folds[0].dataset;
  expect(folds).toHaveLength(3);
  expect(new Set([...rows].map((row, at) => `${row % 4} ${foldOf[at]}`)).size).toBe(3);
  expect(() => foldsOf(2)).toThrow('only one group to train on');
});

/** Every fourth row is positive. Three of the 30 features tell the class, so a fit on 80 rows overfits. */
function wide(rows, seed) {
  const { normal } = createRandom([seed]);
  const y = range(rows).map((row) => (row % 4 === 0 ? 'yes' : 'no'));
  const shifted = (j) => y.map((label) => normal() + Number(j < 3 && label === 'yes'));
  return tableOf({ ...Object.fromEntries(range(30).map((j) => [`x${j}`, shifted(j)])), y });
}

const PLANS = [CV, HOLDOUT, { plan: 'ordered', share: 0.25 }, { plan: 'none' }];

/** Over small tables: the recall among new rows and, where rows are held out, among those. */
async function recallsOf(kind, validation, runs) {
  const fresh = { columns: wide(800, 1e6).columns, index: Int32Array.from(range(0, 800, 4)) };
  const [delivered, scored] = [[], []];
  for (const seed of range(runs)) {
    const table = wide(80, seed);
    const task = taskFor(table, { target: 'y', validation, cutoffRule: RECALL });
    const result = await fitTask(table, task, kind);
    const decision = resolveDecision(result, task);
    const probabilities = predict(result.fit, fresh, ignore);
    delivered.push(mean(decide({ classes: task.classes, positive: 1, probabilities }, decision)));
    scored.push(evaluate(result.scored, result.ranking, decision).metrics.sensitivity);
  }
  return validation.plan === 'none' ? [delivered] : [delivered, scored];
}

const shortfall = (recalls) => (0.9 - mean(recalls)) / (deviation(recalls) / Math.sqrt(recalls.length));

// Its folds overfit far more than its final fit, which then finds more than is wanted.
test.each(PLANS)(
  'a discriminant that overfits finds at least the wanted recall under $plan',
  async (plan) => {
    for (const recalls of await recallsOf(lda, plan, 30)) expect(shortfall(recalls)).toBeLessThan(3);
  },
);

for (const kind of [logistic, forest]) {
  test.each(PLANS)(`${kind.id} finds about the wanted recall under $plan @release`, async (plan) => {
    for (const recalls of await recallsOf(kind, plan, 100)) {
      expect(shortfall(recalls)).toBeLessThan(3);
      expect(mean(recalls)).toBeLessThan(0.98);
    }
  });
}

test('the table of cut-offs marks one that an earlier version chose from fitted rows', () => {
  const metrics = { classes: [{ rows: 2, recall: 0.5, precision: 1 }] };
  const evaluation = {
    confusion: [
      [1, 1],
      [0, 2],
    ],
    metrics,
  };
  const ranked = [false, true].map((earlier) => ({ name: 'Model', cutoff: 0.25, earlier, evaluation }));
  const shown = (rule) =>
    cutoffGrid({ classes: ['a', 'b'], positive: 'a', ranked }, rule).rows.map((row) => row[1]);
  expect(shown(RECALL)).toEqual(['0.25', '0.25 (from fitted rows; fit again)']);
  expect(shown(null)).toEqual(['0.25', '0.25']);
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
