import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Problem } from '@shared/core/problem';
import { defaultSettings } from '@shared/core/work/settings';
import { ascent } from '@shared/models/ascent';
import { logistic } from '@shared/models/logistic';
import { createMatrix, writeColumn } from '@shared/wasm/matrix/design-matrix';
import {
  codesWithoutNotes,
  contextFor,
  expectFinite,
  expectWithin,
  fitCells,
  ignore,
  taskOfCells,
  trainingData,
} from '../support';
import { estimatesOf, noisyCells } from './linear-support';

const seeds = fc.nat(1000);
const check = (numRuns, ...property) => fc.assert(fc.asyncProperty(...property), { seed: 1, numRuns });

function expectProbabilities(probabilities, classes) {
  expect(probabilities.every((p) => p >= 0 && p <= 1)).toBe(true);
  for (let start = 0; start < probabilities.length; start += classes) {
    expect(probabilities.subarray(start, start + classes).reduce((sum, p) => sum + p)).toBeCloseTo(1, 12);
  }
}

test('ascent converges to logistic with the same penalty', () =>
  check(10, seeds, fc.integer({ min: 2, max: 4 }), fc.boolean(), async (seed, classes, standardize) => {
    const cells = noisyCells(seed, 40, 2, classes);
    const climbed = await fitCells(cells, ascent, { l2: 3, standardize, stepSize: 0.1, iterations: 10_000 });
    const solved = await fitCells(cells, logistic, { l2: 3, standardize });
    expectWithin(estimatesOf(climbed), estimatesOf(solved), 1e-6);
  }));

describe.each([ascent, logistic])('$id', (kind) => {
  const defaults = defaultSettings(kind.settings);

  test('flips every sign, and no probability, when the positive class is swapped', () =>
    check(10, seeds, fc.constantFrom(0, 1), async (seed, l2) => {
      const cells = noisyCells(seed, 50, 3, 2);
      const first = await fitCells(cells, kind, { l2 }, { positive: 'c0' });
      const second = await fitCells(cells, kind, { l2 }, { positive: 'c1' });
      expectWithin(
        estimatesOf(first),
        estimatesOf(second).map((estimate) => -estimate),
        1e-9,
      );
      expectWithin(first.scored.probabilities, second.scored.probabilities, 1e-9);
      const { rows, against } = first.parts.coefficients;
      expect([rows[0].class, against]).toEqual(['c0', 'c1']);
    }));

  test('stays finite, with probabilities that sum to 1, whatever the units and settings', () => {
    const settings = fc.record({
      l2: fc.constantFrom(0, 1e-12, 1, 1e9),
      standardize: fc.boolean(),
      ...(kind === ascent && {
        stepSize: fc.constantFrom(1e-30, 0.1, 1000),
        iterations: fc.constantFrom(1, 200),
      }),
    });
    const shape = fc.tuple(
      fc.integer({ min: 4, max: 20 }),
      fc.integer({ min: 1, max: 6 }),
      fc.integer({ min: 2, max: 4 }),
    );
    const unit = fc.constantFrom(1e-100, 1e-6, 1, 1e6, 1e100);
    return check(
      150,
      seeds,
      shape,
      unit,
      settings,
      async (seed, [rows, features, classes], factor, given) => {
        const cells = noisyCells(seed, rows, features, classes);
        const result = await fitCells({ ...cells, x0: cells.x0.map((value) => value * factor) }, kind, given);
        expectFinite([result.parts, result.warnings]);
        expectProbabilities(result.scored.probabilities, classes);
      },
    );
  });

  test.each([2, 3])('gives probabilities for new rows whose scores overflow (%d classes)', (classes) => {
    const { table, task } = taskOfCells(noisyCells(1, 60, 2, classes));
    const { parameters } = kind.fit(trainingData(table, task), defaults, contextFor());
    const matrix = createMatrix(4, 2);
    writeColumn(matrix, 0, [Infinity, Infinity, -Infinity, 1e308]);
    writeColumn(matrix, 1, [Infinity, -Infinity, 0, 1e308]);
    expectProbabilities(kind.predict(parameters, { matrix }, ignore), classes);
  });

  test.each([3, 4])('gives probability 0 to a class of %d that has no training row', async (classes) => {
    const validation = { plan: 'ordered', share: 1 / classes };
    const result = await fitCells(noisyCells(1, 120, 2, classes), kind, { l2: 0 }, { validation });
    expect(codesWithoutNotes(result)).not.toContain('separation');
    expectFinite(result.parts);
    expectProbabilities(result.scored.probabilities, classes);
    expect(result.scored.probabilities.every((p, at) => at % classes < classes - 1 || p === 0)).toBe(true);
  });

  test.each(['c0', 'c1'])('is sure of the only class in a fold (positive %s)', (positive) => {
    const { table, task } = taskOfCells(noisyCells(1, 6, 2, 2), { positive });
    const data = { ...trainingData(table, task), labels: new Int32Array(6) };
    const { parameters, warnings } = kind.fit(
      data,
      { ...defaults, l2: 0 },
      contextFor([1], { final: false }),
    );
    expect([...kind.predict(parameters, data, ignore)]).toEqual(Array(6).fill([1, 0]).flat());
    expect(warnings).toEqual([]);
  });

  test('fits the class shares in a fold where no term varies', () => {
    const labels = Int32Array.of(0, 1, 1, 1);
    const data = { matrix: createMatrix(4, 0), terms: [], labels, classes: ['a', 'b'], positive: 0 };
    const { parameters } = kind.fit(data, defaults, contextFor([1], { final: false }));
    expectWithin(kind.predict(parameters, { matrix: createMatrix(1, 0) }, ignore), [0.25, 0.75], 1e-6);
  });

  test('can be cancelled before its first pass over the rows is done', () => {
    const { table, task } = taskOfCells(noisyCells(1, 50_000, 2, 2));
    let polls = 0;
    const poll = () => {
      if (++polls > 10) throw new Error('cancelled');
    };
    const progress = (share) => expect(share).toBe(0);
    expect(() => kind.fit(trainingData(table, task), defaults, contextFor([1], { poll, progress }))).toThrow(
      'cancelled',
    );
  });

  test('estimates more for a larger task, and refuses one that would not fit in memory', () => {
    const estimate = (rows, terms, classes) =>
      kind.estimate({ rows, terms, numberTerms: terms, classes }, defaults);
    expect(estimate(1e6, 20, 2).seconds).toBeGreaterThan(100 * estimate(150, 4, 3).seconds);
    expect(() => estimate(40_000, 5_000, 100)).not.toThrow();
    expect(() => estimate(1_000, 100_000, 100)).toThrow(Problem);
  });
});
