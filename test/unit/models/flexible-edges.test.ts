import { sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { compare } from '@shared/compare/compare';
import { findModel } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { ON_SCREEN, viewResult } from '@shared/present/result-view';
import { blendScores } from '@shared/validation/blend';
import { scoredModelOf } from '../compare/support';
import { expectFinite, expectNear, fitCells, fitTask, ignore, taskOfCells, times } from '../support';

const IDS = ['tree', 'additive', 'kernel', 'boosting'];
const FOLDS = { validation: { plan: 'cv', folds: 3 } };
const x = times(60, (row) => row);
const y = x.map((value) => (value < 30 ? 'a' : 'b'));

/** The cells, the changes to the task, and the log-loss that a model that has learned stays below. */
const CASES = {
  'a fold that lacks a class': [{ x, y: y.with(7, 'c') }, { ...FOLDS, classes: ['a', 'b', 'c'] }, Infinity],
  'a constant feature': [{ x, same: x.map(() => 1), level: x.map(() => 'k'), y }, FOLDS, 0.4],
  'a fold in which no feature varies': [{ x: x.map((row) => +(row === 0)), y }, FOLDS, 0.8],
  'one group to train on': [
    { x, site: x.map((row) => `s${row % 2}`), y },
    { features: ['x'], group: 'site', validation: { plan: 'cv', folds: 2 } },
    0.5,
  ],
  'gaps that tell the class': [
    { x: x.map((row) => (row < 30 ? null : row % 7)), kind: x.map((row) => (row % 3 ? 'k' : null)), y },
    FOLDS,
    0.4,
  ],
  'two rows': [{ x: [1, 2], y: ['a', 'b'] }, {}, 0.7],
  'six rows in folds': [{ x: [1, 2, 3, 4, 5, 6], y: [...'aaabbb'] }, FOLDS, 1],
};

describe.each(IDS)('%s', (id) => {
  test.each(Object.keys(CASES))('copes with %s', async (name) => {
    const [cells, changes, most] = CASES[name];
    const result = await fitCells(cells, findModel(id), {}, changes);
    const { probabilities, classes, truth } = result.scored;
    expectFinite(probabilities);
    truth.forEach((_, row) =>
      expectNear(sum(probabilities.subarray(row * classes.length, (row + 1) * classes.length)), 1, 1e-9),
    );
    expect(result.ranking.logLoss).toBeLessThan(most);
    expectFinite(viewResult(result, { ownName: '', others: [] }, ON_SCREEN));
  });
});

/** Whether each model, and then their blend, is called clearly better than guessing when the two are compared. */
async function beatsGuessing(seed) {
  const { uniform } = createRandom([seed]);
  const column = (draw) => times(90, () => draw());
  const random = createRandom([seed, 1]);
  const cells = {
    u: column(() => random.normal()),
    v: column(() => random.normal()),
    town: column(() => 'ABCD'[Math.floor(4 * uniform())]),
    y: column(() => (uniform() < 0.4 ? 'yes' : 'no')),
  };
  const all = [];
  for (const id of ['majority', ...IDS])
    all.push((await fitCells(cells, findModel(id), {}, { ...FOLDS, seed })).scored);
  const guess = scoredModelOf('Guess', all[0], { yardstick: true, isGuess: true });
  return [...all.slice(1), blendScores(all, ignore).scored].map((scored) => {
    const models = [guess, scoredModelOf('Model', scored)];
    const { ranks } = compare(models, { by: 'logLoss', basis: 'held-out', seed }, ignore);
    return ranks[1].standing === 'worse' && models[1].ranking.logLoss < guess.ranking.logLoss;
  });
}

test.each([
  [12, ''],
  [400, ' @release'],
])(
  'on %i tables of noise, no model nor the blend clearly beats guessing over one time in 20%s',
  { timeout: 900_000 },
  async (runs) => {
    const tables = [];
    for (let seed = 0; seed < runs; seed++) tables.push(await beatsGuessing(seed));
    // A true rate of 5% exceeds this about once in 100 times.
    const allowed = 0.05 + 2.6 * Math.sqrt((0.05 * 0.95) / runs);
    for (const [at, id] of [...IDS, 'blend'].entries())
      expect(tables.filter((beats) => beats[at]).length / runs, id).toBeLessThanOrEqual(allowed);
  },
);

test('additive draws no curve for a number of two values, and marks the curve of a date', async () => {
  const cells = { x, flag: x.map((row) => row % 2), day: x.map((row) => 18_000 + ((row * 7) % 60)), y };
  const { table, task } = taskOfCells(cells);
  const columns = table.columns.map((column) =>
    column.name === 'day' ? { ...column, kind: 'date' } : column,
  );
  const { parts } = await fitTask(
    { ...table, columns },
    { ...task, features: ['x', 'flag', 'day'] },
    findModel('additive'),
    {},
  );
  const drawn = parts.curves.map(({ feature, date }) => [feature, date]);
  expect(Object.fromEntries(drawn)).toStrictEqual({ x: undefined, day: true });
});
