import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assignFolds } from '@shared/task/folds';

const labelsOf = fc
  .array(fc.nat(4), { minLength: 10, maxLength: 120 })
  .map((labels) => Int32Array.from(labels));
const check = (property) => fc.assert(property, { seed: 2, numRuns: 60 });

function spread(foldOf, folds, keep) {
  const sizes = Array.from(
    { length: folds },
    (_, fold) => foldOf.filter((own, row) => own === fold && keep(row)).length,
  );
  return Math.max(...sizes) - Math.min(...sizes);
}

test('folds differ in size by at most one row, overall and within each class', () => {
  check(
    fc.property(labelsOf, fc.integer({ min: 2, max: 10 }), fc.nat(), (labels, folds, seed) => {
      const foldOf = assignFolds(labels, { plan: 'cv', folds }, seed);
      expect(foldOf.every((fold) => fold >= 0 && fold < folds)).toBe(true);
      expect(spread(foldOf, folds, () => true)).toBeLessThanOrEqual(1);
      for (let label = 0; label < 5; label++)
        expect(spread(foldOf, folds, (row) => labels[row] === label)).toBeLessThanOrEqual(1);
    }),
  );
});

test('renaming the classes changes no fold', () => {
  check(
    fc.property(
      labelsOf,
      fc.constantFrom({ plan: 'cv', folds: 5 }, { plan: 'holdout', share: 0.3 }),
      (labels, plan) => {
        expect(
          assignFolds(
            labels.map((label) => 4 - label),
            plan,
            0,
          ),
        ).toEqual(assignFolds(labels, plan, 0));
      },
    ),
  );
});

test('another seed gives other folds', () => {
  const folds = (seed) => assignFolds(new Int32Array(50), { plan: 'cv', folds: 5 }, seed);
  expect(folds(1)).not.toEqual(folds(2));
});

test('a holdout takes its share of each class', () => {
  const labels = Int32Array.from({ length: 120 }, (_, row) => Number(row >= 100));
  const foldOf = assignFolds(labels, { plan: 'holdout', share: 0.25 }, 1);
  expect(
    [0, 1].map((label) => foldOf.filter((fold, row) => fold === 0 && labels[row] === label).length),
  ).toEqual([25, 5]);
});

test('an ordered split holds out the last rows', () => {
  expect([...assignFolds(new Int32Array(8), { plan: 'ordered', share: 0.25 }, 1)]).toEqual([
    -1, -1, -1, -1, -1, -1, 0, 0,
  ]);
});
