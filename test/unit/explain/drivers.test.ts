import { describe, expect, test } from 'vitest';
import { effects } from '@shared/explain/effects';
import { importance } from '@shared/explain/importance';
import { strongestInteraction } from '@shared/explain/interaction';
import { bandsOf } from '@shared/explore/bands';
import { observedRates } from '@shared/explore/rates';
import { wilsonInterval } from '@shared/metrics/ratios';
import { findModel, SINGLE_MODELS } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { predict } from '@shared/pipeline/pipeline';
import { describeEffect, shownFeatures, viewDrivers } from '@shared/present/explain/drivers';
import { figureGrid } from '@shared/present/figures/numbers';
import { selectDataset } from '@shared/task/dataset';
import { blendResult, blendScores } from '@shared/validation/blend';
import { scoringFits } from '@shared/validation/result';
import { sigmoid } from '../compare/support';
import { expectFinite, expectWithin, fitTask, ignore, tableOf, taskOfCells, times } from '../support';

const CV = { validation: { plan: 'cv', folds: 3 } };
const SHORT_CHAINS = { chains: 2, warmup: 100, draws: 100 };

/** `draw` makes a row's features, and `truth` its log-odds of "yes". */
function simulate(seed, rows, draw, truth) {
  const random = createRandom([seed]);
  const all = times(rows, () => draw(random));
  const cells = Object.fromEntries(Object.keys(all[0]).map((name) => [name, all.map((row) => row[name])]));
  return { ...cells, y: all.map((row) => (random.uniform() < sigmoid(truth(row)) ? 'yes' : 'no')) };
}

async function fitted(cells, id, changes = CV, own = {}) {
  const { table, task } = taskOfCells(cells, changes);
  const dataset = selectDataset(table, task);
  if (id !== 'blend') {
    const kind = findModel(id);
    return {
      task,
      dataset,
      result: await fitTask(table, task, kind, kind.predictDraw ? SHORT_CHAINS : {}, own),
    };
  }
  const members = [];
  for (const name of ['logistic', 'boosting'])
    members.push({ name, result: await fitTask(table, task, findModel(name)) });
  const scores = blendScores(
    members.map(({ result }) => result.scored),
    ignore,
  );
  return { task, dataset, result: blendResult(findModel(id), members, scores) };
}

async function explained(...args) {
  const { task, dataset, result } = await fitted(...args);
  const found = importance(dataset, scoringFits(result), ignore);
  const driving = found.sets.flatMap(({ features, isDriver }) => (isDriver ? features : []));
  const source = { dataset, fit: result.fit, folds: result.folds };
  const curves = effects(source, shownFeatures(found), driving, ignore);
  return {
    ...source,
    found,
    driving,
    curves,
    view: viewDrivers(found, curves, task),
    of: (name) => curves.find(({ feature }) => feature === name),
  };
}

const plain = (random) => ({
  up: random.normal(),
  noise: random.normal(),
  down: 50 + 10 * random.normal(),
  town: 'ABC'[Math.floor(3 * random.uniform())],
  label: 'pq'[Math.floor(2 * random.uniform())],
});
const linear = ({ up, down, town }) => 1.5 * up - 0.12 * (down - 50) + 1.2 * ('ABC'.indexOf(town) - 1);

const KINDS = [
  ...SINGLE_MODELS.filter(({ id, guesses }) => !guesses && id !== 'ordinal').map(({ id }) => id),
  'blend',
];

test.each(KINDS)('%s finds the true drivers and their directions, and no noise', async (id) => {
  const { driving, of, view } = await explained(simulate(1, 1200, plain, linear), id);
  expect(driving.toSorted()).toEqual(findModel(id).numbersOnly ? ['down', 'up'] : ['down', 'town', 'up']);
  expect([of('up').direction, of('down').direction]).toEqual(['rises', 'falls']);
  if (of('town'))
    expect(view.drivers.map(({ sentence }) => sentence).join()).toMatch(
      /“town” is “C”, \d+% for “B” and \d+% for “A”/,
    );
  expectFinite(view);
});

test('ordered classes get their directions too', async () => {
  const random = createRandom([2]);
  const [up, noise] = times(2, () => times(600, () => random.normal()));
  const y = up.map(
    (value) => ['a', 'b', 'c'][[-1, 1.5].filter((cut) => 2 * value + 1.7 * random.normal() > cut).length],
  );
  const { driving, of, ...source } = await explained({ up, noise, y }, 'ordinal', { ...CV, ordered: true });
  expect(driving).toEqual(['up']);
  expect([
    ['a', 'falls'],
    ['c', 'rises'],
  ]).toContainEqual([of('up').class, of('up').direction]);
  const asked = ['a', 'b', 'c'].map((name) => effects({ ...source, class: name }, ['up'], [], ignore)[0]);
  expect(asked.map(({ direction }) => direction)).toEqual(['falls', 'varies', 'rises']);
});

test.each(['logistic', 'tree'])(
  'on tables of pure noise, %s names a driver at most one time in 20',
  async (id) => {
    let named = 0;
    for (let seed = 0; seed < 40; seed++) {
      const { dataset, result } = await fitted(
        simulate(100 + seed, 200, plain, () => 0),
        id,
      );
      named += importance(dataset, scoringFits(result), ignore).sets.some(({ isDriver }) => isDriver);
    }
    expect(named).toBeLessThanOrEqual(2);
  },
);

test('of many features, the strong one is found', async () => {
  const wide = (random) => Object.fromEntries(times(150, (at) => [`x${at}`, random.normal()]));
  const { driving, view } = await explained(
    simulate(3, 600, wide, ({ x77 }) => 3 * x77),
    'logistic',
    { validation: { plan: 'holdout', share: 0.4 } },
  );
  expect(driving).toEqual(['x77']);
  expect(view.rest).toContain('tried only in batches');
});

test('a forest’s drivers of a rare class are found among many features, and no noise with them', async () => {
  const wide = (random) => Object.fromEntries(times(60, (at) => [`x${at}`, random.normal()]));
  const cells = simulate(9, 5000, wide, ({ x1, x2, x3 }) => -3.5 + 0.8 * x1 + 0.6 * (x2 + x3));
  const { driving } = await explained(cells, 'forest');
  expect(driving.toSorted()).toEqual(['x1', 'x2', 'x3']);
});

test('importance on a sample that favours the rare class is that of all the rows', async () => {
  const draw = (random) => ({ x: random.normal() });
  const { found } = await explained(
    simulate(10, 60_000, draw, ({ x }) => x - 3),
    'logistic',
  );
  // The log-odds fall by x for a row of "yes" and all else cancels, so the rise is E[x sigmoid(x - 3)], by quadrature.
  const grid = times(161, (at) => at / 10 - 8);
  const truth = grid.reduce(
    (total, x) => total + (x * sigmoid(x - 3) * Math.exp(-(x ** 2) / 2)) / 25.0663,
    0,
  );
  expect(found.rows.shuffled).toBeLessThan(20_000);
  expectWithin([found.sets[0].rise], [truth], 0.004);
});

test('a model with no driver shows its strongest features as unsure', async () => {
  const { view } = await explained(
    simulate(11, 150, plain, ({ up }) => 0.5 * up),
    'logistic',
  );
  expect(view.drivers).toEqual([]);
  expect(view.unsure[0]).toMatchObject({ features: ['up'], isDriver: false });
  expect(view.figures[0].title).toBe('up (unsure)');
});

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

describe('correlated features', () => {
  const twins = (spread) => (random) => {
    const a = random.normal();
    return { a, b: a + spread * random.normal(), c: random.normal() };
  };

  test('near copies are judged as a set, and so do not hide each other', async () => {
    const { found, view } = await explained(
      simulate(5, 800, twins(0.1), ({ a, c }) => 1.5 * a + c),
      'forest',
    );
    expect(found.sets.map(({ features }) => features)).toEqual([['a', 'b'], ['c']]);
    expect(view.drivers[0].notes[0]).toContain('say much the same');
  });

  test('a sign that the plain trend contradicts is explained by the feature behind it', async () => {
    const { of, view } = await explained(
      simulate(6, 2000, twins(1), ({ a, b }) => 3.5 * a - b),
      'logistic',
    );
    expect([of('b').direction, of('b').contradicted, of('a').contradicted]).toEqual([
      'falls',
      { because: 'a' },
      undefined,
    ]);
    expect(view.drivers[1].notes[0]).toMatch(/plain rate rises with “b”, but .* falls.*alike in “a”/);
  });

  test('an effect does not follow what the model says far from any row', async () => {
    // Only where a and b disagree, as no row does, is the fitted product negative.
    const cells = simulate(7, 2000, twins(0.1), ({ a, b }) => a * b - 1);
    const { dataset, result } = await fitted(cells, 'logistic', CV, {
      terms: [{ kind: 'interaction', features: ['a', 'b'] }],
    });
    const [{ direction }] = effects({ dataset, fit: result.fit, folds: [] }, ['a'], [], ignore);
    expect(direction).toBe('varies');
  });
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

test.each([
  [
    [1, 2, 2, null],
    ['1', '2', '(missing)'],
    [0, 1, 1, 2],
  ],
  [
    [0, 0, 0, 0, 0, 0, 0, 1.5, 2, 30],
    ['under 1.5', '1.5 or more'],
    [0, 0, 0, 0, 0, 0, 0, 1, 1, 1],
  ],
  [
    [6, 5, 4, 3, 2, 1],
    ['under 3', '3 to under 5', '5 or more'],
    [2, 2, 1, 1, 0, 0],
  ],
  [
    ['d', 'a', 'a', 'b', 'b', 'c', 'c', null],
    ['a', 'b', 'c', '(other)', '(missing)'],
    [3, 0, 0, 1, 1, 2, 2, 4],
  ],
])('every row falls in the band that names it (%#)', (cells, names, bands) => {
  const found = bandsOf(tableOf({ x: cells }).columns[0], Int32Array.from(cells.keys()), 3);
  expect([found.names, [...found.bandOf]]).toEqual([names, bands]);
});

test('observed rates are of each band’s own rows, and follow survey weights', () => {
  const [column] = tableOf({ x: [1, 1, 1, 1, 2, 2, null] }).columns;
  const dataset = {
    rows: Int32Array.from(column.values.keys()),
    labels: Int32Array.of(0, 0, 0, 1, 1, 1, 0),
    classes: ['no', 'yes'],
  };
  const rates = (weights) =>
    observedRates({ ...dataset, weights }, column).map(({ name, rows, median, classes }) => [
      name,
      rows,
      median,
      classes[1].rate,
    ]);
  expect(rates()).toEqual([
    ['1', 4, 1, 0.25],
    ['2', 2, 2, 1],
    ['(missing)', 1, null, 0],
  ]);
  expect(rates(Float64Array.of(1, 1, 1, 3, 1, 1, 1))[0]).toEqual(['1', 4, 1, 0.5]);
  expect(observedRates(dataset, column)[0].classes[1].interval).toEqual(wilsonInterval(1, 4));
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

test('a driver’s sentence says that it leaves out what is computed from the driver', async () => {
  const { found, curves } = await explained(simulate(4, 1000, plain, linear), 'logistic');
  const lineage = ['down', 'unticked'].map((name) => ({ name, sources: ['up'] }));
  const { drivers } = viewDrivers(found, curves, { target: 'y', classes: ['no', 'yes'] }, lineage);
  expect(drivers.flatMap(({ notes }) => notes)).toEqual([
    'That leaves out what “up” does through “down”, which is computed from it.',
  ]);
});
