import { deviation, mean, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { defaultSettings, tunedKeys } from '@shared/core/work/settings';
import { ascent } from '@shared/models/ascent';
import { logistic } from '@shared/models/logistic';
import { innerFolds } from '@shared/models/tuning/inner-folds';
import { createRandom } from '@shared/numerics/random/random';
import { tuningFigure } from '@shared/present/figures/tuning';
import { selectDataset } from '@shared/task/dataset';
import { fitSplit } from '@shared/validation/fit-split';
import {
  codesOf,
  contextFor,
  fitTask,
  inlineHost,
  loadExample,
  tableOf,
  taskFor,
  trainingData,
} from '../support';

const CV = { plan: 'cv', folds: 5 };
const TUNE = { tune: true };
const wine = await loadExample('wine');

function noise(seed, rows = 60, more = {}) {
  const { normal, uniform } = createRandom([seed]);
  const columns = range(15).map((j) => [`x${j}`, range(rows).map(normal)]);
  return tableOf({
    ...Object.fromEntries(columns),
    ...more,
    y: range(rows).map(() => (uniform() < 0.5 ? 'a' : 'b')),
  });
}

describe.each([logistic, ascent])('tuning $id', (kind) => {
  const keys = tunedKeys(kind.settings, TUNE);

  test('does not flatter the score on pure noise', async () => {
    const results = [];
    for (const table of range(20).map((seed) => noise(seed)))
      results.push(await fitTask(table, taskFor(table, { validation: CV }), kind, TUNE));
    const losses = results.map(({ ranking }) => ranking.logLoss);
    // Nothing beats log 2 on noise, though the lowest point of a tuning curve seems to.
    expect(mean(losses)).toBeGreaterThan(Math.LN2 - deviation(losses) / Math.sqrt(losses.length));
    expect(mean(results, ({ parts }) => parts.tuning.loss)).toBeLessThan(mean(losses));
    expect(mean(losses)).toBeLessThan(0.75);
  });

  test('never sees the rows that it is scored on', async () => {
    const table = noise(1);
    const dataset = selectDataset(table, taskFor(table, { validation: CV }));
    const settings = { ...defaultSettings(kind.settings), ...TUNE };
    const fit = () =>
      fitSplit(dataset, { heldOut: 0, final: false, scores: true }, kind, settings, inlineHost);
    const { fit: learned } = await fit();
    dataset.labels.set(dataset.labels.map((label, at) => (dataset.foldOf[at] === 0 ? 1 - label : label)));
    expect((await fit()).fit).toEqual(learned);
  });

  test('equals a plain fit with the chosen settings, which are marked at the foot of the curve', async () => {
    const tuned = await fitTask(wine, taskFor(wine), kind, TUNE);
    const { tuning, ...parts } = tuned.parts;
    expect(Object.keys(tuning.chosen)).toEqual(keys);
    const plain = await fitTask(wine, taskFor(wine), kind, tuning.chosen);
    expect(parts).toEqual(plain.parts);
    expect(tuned.fit.parameters).toEqual(plain.fit.parameters);
    const mark = tuningFigure(tuning).series.at(-1);
    expect(mark.x).toEqual([tuning.chosen[keys.at(-1)]]);
    expect(mark.y[0] / Math.min(...tuningFigure(tuning).series.flatMap(({ y }) => y))).toBeLessThanOrEqual(
      1.001,
    );
  });

  test('offers no remedy that it would override', async () => {
    const { warnings } = await fitTask(wine, taskFor(wine), kind, { ...TUNE, standardize: false });
    const offered = warnings.flatMap(({ remedy }) => Object.keys(remedy?.settings ?? {}));
    expect(offered.filter((key) => keys.includes(key))).toEqual([]);
    expect(codesOf({ warnings })).not.toContain('step-too-large');
  });

  test('copes with a handful of rows, and says so where nothing can be held out', async () => {
    const table = tableOf({ site: [...'ssss'], x: [1, 2, 3, 5], y: [...'aaab'] });
    expect((await fitTask(table, taskFor(table), kind, TUNE)).parts.tuning).toBeDefined();
    await expect(fitTask(table, taskFor(table, { group: 'site' }), kind, TUNE)).rejects.toMatchObject({
      code: 'too-few-to-tune',
    });
  });

  test('is counted in the estimate', () => {
    const seconds = (given) =>
      kind.estimate(
        { rows: 500, terms: 9, numberTerms: 9, classes: 3 },
        { ...defaultSettings(kind.settings), ...given },
      ).seconds;
    expect(seconds(TUNE)).toBeGreaterThan(5 * seconds({ l2: 1 }));
  });
});

test('warm starts trace the same curve as fits from scratch', async () => {
  const data = trainingData(wine, taskFor(wine));
  const settings = { l2: 1, standardize: true };
  const [{ values: x, losses: y }] = logistic.fit(data, { ...settings, ...TUNE }, contextFor()).tuning.curves;
  const folds = innerFolds(data, contextFor());
  x.forEach((l2, at) => {
    const losses = folds.map(({ training, loss }) =>
      loss(logistic.fit(training, { ...settings, l2 }, contextFor()).parameters),
    );
    expect(losses.reduce((sum, loss) => sum + loss)).toBeCloseTo(y[at], 3);
  });
});

test('inner folds keep a group together', () => {
  const table = noise(1, 60, { who: range(60).map((row) => `P${row % 15}`) });
  for (const { training } of innerFolds(trainingData(table, taskFor(table, { group: 'who' })), contextFor()))
    expect(training.groups.length).toBe(4 * new Set(training.groups).size);
});

test('a climb that tuning cut short is not called unconverged', async () => {
  const table = noise(2);
  expect(codesOf(await fitTask(table, taskFor(table), ascent, TUNE))).toEqual(['stopped-early']);
});
