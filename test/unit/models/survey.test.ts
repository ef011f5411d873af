import { describe, expect, it } from 'vitest';
import { findModel, MODELS } from '@shared/models/registry';
import { selectDataset } from '@shared/task/dataset';
import { withinBudget } from '@shared/validation/budget';
import {
  expectFinite,
  expectNear,
  expectWithin,
  fitTask,
  reference,
  tableOf,
  taskFor,
  times,
} from '../support';

const { rows, ...survey } = reference('survey');
const table = tableOf(rows);
const logistic = findModel('logistic');
const weights = { column: 'w', as: 'survey' };
const taskWith = (changes = {}, of = table) =>
  taskFor(of, { target: 'y', features: ['x', 'z', 'kind'], weights, ...changes });
const field = ({ parts }, name) => parts.coefficients.rows.map((row) => row[name]);

describe('logistic regression with survey weights', () => {
  it.each([
    ['plain', null],
    ['clustered', 'school'],
  ])('matches svyglm: %s', async (name, group) => {
    const result = await fitTask(table, taskWith({ group }), logistic);
    for (const part of ['estimate', 'se', 'p']) expectWithin(field(result, part), survey[name][part], 1e-6);
    expectWithin(
      field(result, 'interval').map(([low]) => low),
      survey[name].low,
      1e-6,
    );
    expectWithin(
      result.scored.probabilities.filter((_, at) => at % 2 === 1),
      survey[name].fitted,
      1e-6,
    );
    expect(result.parts.aic).toBeUndefined();
  });

  it('matches multinom for three classes', async () => {
    const result = await fitTask(table, taskWith({ target: 'grade' }), logistic);
    expectWithin(field(result, 'estimate'), survey.three, 1e-5);
  });

  // Whole weights with a mean of 2 make the objective half that of the repeated rows.
  const doubled = tableOf({ ...rows, w: times(400, (row) => (row % 2 ? 1 : 3)) });
  it('penalises as the repeated rows would', async () => {
    const weighted = await fitTask(doubled, taskWith({}, doubled), logistic, { l2: 5, standardize: false });
    const counts = taskWith({ weights: { column: 'w', as: 'counts' } }, doubled);
    const repeated = await fitTask(doubled, counts, logistic, { l2: 10, standardize: false });
    expectWithin(
      weighted.scored.probabilities.subarray(0, 2),
      repeated.scored.probabilities.subarray(0, 2),
      1e-6,
    );
  });

  it('adds half a row to each cell under separation, as Firth’s method does', async () => {
    const cells = tableOf({
      x: times(20, (row) => Number(row < 10)),
      w: times(20, (row) => (row < 10 ? 0.5 : row < 15 ? 1 : 2)),
      y: times(20, (row) => (row < 15 ? 'yes' : 'no')),
    });
    const result = await fitTask(cells, taskWith({ features: ['x'] }, cells), logistic);
    expectNear(field(result, 'estimate')[1], Math.log(5.5 / 0.5) - Math.log(5.5 / 10.5), 1e-4);
    expect(field(result, 'se')[1]).toBeGreaterThan(1);
  });
});

it.each([
  ['ordered', null],
  ['orderedClustered', 'school'],
])('ordinal regression matches svyolr: %s', async (name, group) => {
  const result = await fitTask(
    table,
    taskWith({ target: 'grade', ordered: true, group }),
    findModel('ordinal'),
  );
  for (const part of ['estimate', 'se']) expectWithin(field(result, part), survey[name][part], 1e-4);
});

describe('every model', () => {
  const share =
    rows.w.reduce((sum, w, row) => sum + w * Number(rows.y[row] === 'yes'), 0) /
    rows.w.reduce((a, b) => a + b);
  const meanChance = ({ scored }) =>
    scored.weights.reduce((sum, weight, row) => sum + weight * scored.probabilities[2 * row + 1], 0) / 400;

  it.each(['logistic', 'majority', 'additive', 'kernel'])(
    '%s follows the weighted share of the class',
    async (id) => {
      expectNear(meanChance(await fitTask(table, taskWith(), findModel(id))), share, 0.005);
    },
  );

  it('does so when tuned, and with many levels', async () => {
    const coded = tableOf({ ...rows, kind: times(400, (row) => `level ${row % 60}`) });
    expectNear(meanChance(await fitTask(table, taskWith(), logistic, { tune: true })), share, 1e-4);
    expectNear(meanChance(await fitTask(coded, taskWith({}, coded), logistic)), share, 1e-3);
  });

  it('takes the weights or says that it cannot', async () => {
    const { skipped } = withinBudget(selectDataset(table, taskWith()), false);
    for (const kind of MODELS.filter(({ takesWeights }) => !takesWeights)) {
      expect(skipped.find(({ model }) => model === kind.id).reason).toContain('cannot take survey weights');
      await expect(fitTask(table, taskWith(), kind)).rejects.toThrow('cannot take survey weights');
    }
  });

  it('chooses a cut-off within the training rows of a split', async () => {
    const changes = {
      validation: { plan: 'holdout', share: 0.25 },
      cutoffRule: { by: 'recall', recall: 0.8 },
    };
    const result = await fitTask(table, taskWith(changes), logistic);
    expectFinite(result.tradeoffs);
    expectNear(
      result.scored.weights.reduce((a, b) => a + b),
      result.scored.truth.length,
      1e-9,
    );
  });
});
