import { describe, expect, test } from 'vitest';
import { effects } from '@shared/explain/effects';
import { strongestInteraction } from '@shared/explain/interaction';
import { predict } from '@shared/pipeline/pipeline';
import { describeEffect } from '@shared/present/explain/drivers';
import { figureGrid } from '@shared/present/figures/numbers';
import { sigmoid } from '../compare/support';
import { expectWithin, ignore, tableOf, times } from '../support';
import { CV, simulate, fitted, explained, plain, linear } from './simulated-fits';

describe('a category', () => {
  /** `levels` holds each one's rows and log-odds. */
  async function effectOf(levels) {
    const cells = Object.entries(levels).flatMap(([level, [rows]]) => times(rows, () => level));
    let row = 0;
    const table = simulate(
      12,
      cells.length,
      () => ({ x: cells[row++] }),
      ({ x }) => levels[x][1],
    );
    const { view } = await explained(table, 'logistic');
    return { ...view.drivers[0], figure: view.figures[0] };
  }

  test('is quoted by its extremes and its two commonest levels, and never by a small one', async () => {
    const { sentence } = await effectOf({
      a: [900, 0],
      b: [800, -1],
      c: [300, 2],
      d: [300, -2],
      e: [250, 1],
      f: [30, -9],
    });
    expect(sentence.match(/“.”/g).join('')).toBe('“y”“x”“c”“a”“b”“d”');
  });

  test('of ranges keeps their order, and leaves out a level of a few rows', async () => {
    const { figure } = await effectOf({
      '1-49': [300, 0],
      '50-99': [400, -2],
      '100-199': [300, 2],
      '200+': [3, 0],
    });
    expect(figure.y.names).toEqual(['1-49', '50-99', '100-199']);
    expect(figure.caption).toBe('Only the 3 commonest of its 4 levels are compared.');
  });

  test('of many levels shows the commonest in the whole table, each with its observed rate', async () => {
    const letters = [...'abcdefghijklmnopqrstuvwxyz'];
    const { figure, notes } = await effectOf(
      Object.fromEntries(letters.map((name, at) => [name, [200 - at, (at % 3) - 1]])),
    );
    expect(figure.y.names.toSorted()).toEqual(letters.slice(0, 12));
    expect(figure.y.counts).not.toContain(undefined);
    expect(notes).toEqual(['Only the 12 commonest of its 26 levels are compared.']);
  });
});

test('an interaction that the model was given is drawn, however weak', async () => {
  const terms = [{ kind: 'interaction', features: ['up', 'label'] }];
  const cells = simulate(13, 1500, plain, (row) => linear(row) + (row.label === 'p' ? 0.2 * row.up : 0));
  const { dataset, result } = await fitted(cells, 'logistic', CV, { terms });
  const found = strongestInteraction({ dataset: { ...dataset, terms }, fit: result.fit }, ['up'], ignore);
  expect([found.feature, found.by]).toEqual(['up', 'label']);
});

test('a linear model’s effect is its partial dependence', async () => {
  const { dataset, fit, curves } = await explained(simulate(4, 400, plain, linear), 'logistic');
  expect(curves.length).toBeGreaterThanOrEqual(3);
  for (const { feature, at, probability } of curves) {
    const dependence = at.map((value) => {
      const [own] = tableOf({ [feature]: times(400, () => value) }).columns;
      const columns = dataset.features.map((column) => (column.name === feature ? own : column));
      return (
        predict(fit, { columns, index: dataset.rows }, ignore).reduce(
          (sum, p, place) => sum + (place % 2) * p,
          0,
        ) / 400
      );
    });
    expectWithin(probability, dependence, 1e-9);
  }
});

test('the band covers the true curve about 95 times in 100', async () => {
  let [covered, points] = [0, 0];
  for (let seed = 0; seed < 60; seed++) {
    const cells = simulate(
      200 + seed,
      300,
      (random) => ({ x: random.normal() }),
      ({ x }) => x,
    );
    const { dataset, result } = await fitted(cells, 'logistic', { validation: { plan: 'cv', folds: 5 } });
    const [{ at, band }] = effects({ dataset, ...result }, ['x'], [], ignore);
    covered += band.filter(
      ([low, high], point) => low < sigmoid(at[point]) && sigmoid(at[point]) < high,
    ).length;
    points += at.length;
  }
  expect(covered / points).toBeGreaterThan(0.9);
  expect(covered / points).toBeLessThan(0.99);
});

test.each([
  ['boosting', ({ up, town }) => (town === 'A' ? -2 : 2) * up, ['up', 'town']],
  ['forest', ({ up, town }) => (town === 'A' ? -2 : 2) * up, ['up', 'town']],
  ['logistic', ({ up, town }) => (town === 'A' ? -2 : 2) * up, null],
  ['boosting', linear, null],
  ['forest', linear, null],
  ['blend', linear, null],
  ['bayes-logistic', linear, null],
])('%s shows an interaction only where it has a true one (%#)', async (id, truth, pair) => {
  const { dataset, result } = await fitted(simulate(8, 1500, plain, truth), id);
  const found = strongestInteraction({ dataset, fit: result.fit }, ['down', 'town', 'up'], ignore);
  expect(found && [found.feature, found.by]).toEqual(pair);
});

test.each([
  [[0.5, 0.3, 0.1], 'falls', 'The chance of “churn” falls from 50% to 10% as “tenure” goes from 1 to 72.'],
  [
    [0.2, 0.45, 0.031],
    'varies',
    'The chance of “churn” peaks at 45% where “tenure” is 20.5, and is lowest, 3.1%, where it is 72.',
  ],
  [
    [0.2, 0.201, 0.202],
    'rises',
    'The chance of “churn” hardly changes with “tenure” on average. Any part that it plays is in few rows, or together with other features.',
  ],
])('an effect reads as a sentence in the file’s units (%#)', (probability, direction, sentence) => {
  const effect = {
    feature: 'tenure',
    kind: 'number',
    class: 'Yes',
    at: [1, 20.5, 72],
    probability,
    direction,
  };
  expect(describeEffect(effect, { target: 'churn', classes: ['No', 'Yes'] })).toBe(sentence);
});

test('a count that is mostly 0 has observed rates along its tail, each under its band’s name', async () => {
  const draw = (random) => ({
    reports: random.uniform() < 0.9 ? 0 : 1 + Math.floor(-3 * Math.log(random.uniform())),
  });
  const { view } = await explained(
    simulate(3, 3000, draw, ({ reports }) => 1.5 - 0.6 * reports),
    'logistic',
  );
  const { rows } = figureGrid(view.figures[0]);
  const named = (series) => rows.filter(([name]) => name === series);
  expect(
    named('Observed')
      .map(([, band]) => band)
      .join(),
  ).toMatch(/^under 1,1.*,\d+ or more$/);
  expect(named('Observed').length).toBeGreaterThan(3);
  expect(named('95% interval').map(([, band]) => band)).toEqual(named('Observed').map(([, band]) => band));
  expect(named('95% interval')[0][2]).toMatch(/^[\d.]+ to [\d.]+$/);
  expect(named('Rows')).toEqual([]);
});
