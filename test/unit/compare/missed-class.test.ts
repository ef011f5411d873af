import { expect, test } from 'vitest';
import { missedClass } from '@shared/compare/missed-class';
import { evaluate } from '@shared/metrics/metrics';
import { nameClass } from '@shared/present/explain/chance';
import { times } from '../support';
import { RULE, scoredModelOf } from './support';

/** For each class, its rows and how many of those are found. The rest are taken for the first class. */
function caveatFor(counts, positive = 0) {
  const classes = Object.keys(counts);
  const rows = Object.values(counts).flatMap(([all, found], k) =>
    times(all, (row) => [k, row < found ? k : 0]),
  );
  const model = scoredModelOf('M', {
    classes,
    positive,
    truth: Int32Array.from(rows, ([k]) => k),
    probabilities: Float64Array.from(
      rows.flatMap(([, guess]) => classes.map((_, k) => (k === guess ? 0.8 : 0.2 / (classes.length - 1)))),
    ),
    groups: null,
  });
  return missedClass(model, evaluate(model.scored, model.ranking, RULE).metrics);
}

test('the class that is found least is named, though another is rarer', () => {
  expect(caveatFor({ a: [500, 500], b: [350, 14], c: [150, 30] }).finding).toBe(
    '“M” finds only 4.0% of “b”. Its accuracy of 54.4% hides that.',
  );
});

test('a rare class that is not the positive one is offered as that', () => {
  expect(caveatFor({ yes: [800, 800], no: [200, 20] }).remedy).toEqual({
    label: 'Look for “no”',
    task: { positive: 'no' },
  });
});

test('a class that only says no is named with its target', () => {
  const named = (...classes) => classes.map((name) => nameClass(name, { target: 'insured', classes }));
  expect(named('no', 'yes')).toEqual(['“no” for “insured”', '“insured”']);
  expect(named('F', 'M')).toEqual(['“F”', '“M”']);
  expect(named('N', 'U', 'Y')).toEqual(['“N”', '“U”', '“Y”']);
});
