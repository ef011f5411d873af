import { describe, expect, test } from 'vitest';
import { effects } from '@shared/explain/effects';
import { importance } from '@shared/explain/importance';
import { findModel, SINGLE_MODELS } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { viewDrivers } from '@shared/present/explain/drivers';
import { scoringFits } from '@shared/validation/result';
import { sigmoid } from '../compare/support';
import { expectFinite, expectWithin, ignore, times } from '../support';
import { CV, simulate, fitted, explained, plain, linear } from './simulated-fits';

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

test('a driver’s sentence says that it leaves out what is computed from the driver', async () => {
  const { found, curves } = await explained(simulate(4, 1000, plain, linear), 'logistic');
  const lineage = ['down', 'unticked'].map((name) => ({ name, sources: ['up'] }));
  const { drivers } = viewDrivers(found, curves, { target: 'y', classes: ['no', 'yes'] }, lineage);
  expect(drivers.flatMap(({ notes }) => notes)).toEqual([
    'That leaves out what “up” does through “down”, which is computed from it.',
  ]);
});
