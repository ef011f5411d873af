import { describe, expect, test } from 'vitest';
import { logistic } from '@shared/models/logistic';
import { createRandom } from '@shared/numerics/random/random';
import {
  codesWithoutNotes,
  expectFinite,
  fitCells,
  fitTask,
  loadExample,
  taskFor,
  warningOf,
} from '../support';
import { confusionOf, noisyCells } from './linear-support';

const fitPlain = (cells) => fitCells(cells, logistic, { l2: 0 });
const letters = (text) => [...text];

async function fitExample(name, changes) {
  const table = await loadExample(name);
  return fitTask(table, taskFor(table, changes), logistic, { l2: 0 });
}

function expectSeparation(result, words) {
  expect(codesWithoutNotes(result)).toEqual(['separation']);
  expect(warningOf(result, 'separation').message).toContain(words);
  const { finite, rows } = result.parts.coefficients;
  // Either no estimate is finite, or those that are not are marked. None of them has an interval.
  const endless = finite ? rows.filter(({ unbounded }) => unbounded) : rows;
  expect(endless).not.toEqual([]);
  expect(endless.every(({ se, interval, p }) => se === null && interval === null && p === null)).toBe(true);
  expectFinite(result.parts);
}

function expectMaximum(result) {
  expect(codesWithoutNotes(result)).toEqual([]);
  expect(result.parts.coefficients.rows.every(({ se }) => se > 0)).toBe(true);
}

describe('separation is named', () => {
  test('where it is complete; the fit still predicts, and the remedy removes it', async () => {
    const cells = { x: [1, 2, 3, 4, 5, 6], y: letters('aaabbb') };
    const result = await fitPlain(cells);
    expectSeparation(result, 'separate “a” and “b” perfectly');
    expect(confusionOf(result)).toEqual([
      [3, 0],
      [0, 3],
    ]);
    expectMaximum(await fitCells(cells, logistic, warningOf(result, 'separation').remedy.settings));
  });

  test('where the classes meet in a tie', async () => {
    expectSeparation(await fitPlain({ x: [1, 2, 3, 3, 4, 5], y: letters('aaabbb') }), '“x”');
  });

  test('where they meet on a slanted line', async () => {
    const cells = { u: [0, 0, 2, 2, 0, 1, 3, 2], v: [0, 0, 2, 2, 1, 3, 1, -1], y: letters('ababaabb') };
    expectSeparation(await fitPlain(cells), 'some rows of “a” and “b”');
  });

  test('for setosa alone among three species', async () => {
    expectSeparation(await fitExample('iris'), 'separate “setosa” from the other classes');
  });

  test.each([
    ['breast_cancer', {}],
    ['wine', {}],
    ['digits', { target: 'digit' }],
  ])('on %s', async (name, changes) => {
    expectSeparation(await fitExample(name, changes), 'perfectly');
  });

  test.each([
    [200, 2],
    [60_000, 2],
    [6_000, 5],
  ])('for a level on one row of %d, with %d classes', async (rows, classes) => {
    const cells = noisyCells(3, rows, 10, classes);
    cells.site = cells.y.map((_, row) => (row === 5 ? 'rare' : 'usual'));
    expectSeparation(await fitPlain(cells), '“site: rare vs usual”');
  });

  test('for a baseline level seen in one class', async () => {
    const cells = { site: letters('ppppppqqqrrr'), y: letters('aaaaaaabbaab') };
    expectSeparation(await fitPlain(cells), 'some rows');
  });

  test('for two groups of classes that overlap only within themselves', async () => {
    const cells = { x: [1, 2, 3, 4, 11, 12, 13, 14], y: letters('ababcdcd') };
    expectSeparation(await fitPlain(cells), 'some rows');
  });

  test('with more terms than rows', async () => {
    expectSeparation(await fitPlain(noisyCells(4, 20, 50, 2)), '“c0” and “c1”');
  });

  test('with hundreds of terms, where the likelihood is still taken to its top', async () => {
    const result = await fitPlain(noisyCells(4, 200, 150, 3));
    expectSeparation(result, '“c0”, “c1” and “c2”');
    expect(result.parts.logLikelihood).toBeGreaterThan(-1e-9);
  });

  test('with too many weights for a Hessian', async () => {
    const cells = noisyCells(5, 3_000, 70, 30);
    cells.x0 = cells.x0.map((value, row) => (cells.y[row] === 'c7' ? value + 50 : value));
    expectSeparation(await fitPlain(cells), '“c7”');
  });
});

describe('there is no false alarm', () => {
  test('where the classes overlap by a hair', async () => {
    expectMaximum(await fitPlain({ x: [1, 2, 3.0001, 3, 4, 5], y: letters('aaabbb') }));
  });

  test.each([1e3, 1e6, 1e9, -1e6, -1e9])('with an outlier of %d', async (outlier) => {
    const result = await fitPlain({ x: [1, 2, 4, 3, 5, 6, outlier], y: letters('aaabbbb') });
    expectMaximum(result);
    if (outlier < 0) return;
    const without = await fitPlain({ x: [1, 2, 4, 3, 5, 6], y: letters('aaabbb') });
    expect(result.parts.logLikelihood).toBeCloseTo(without.parts.logLikelihood, 6);
  });

  test('for a level whose two rows, one of each class, are both fitted almost surely', async () => {
    const cells = { x: [1, 2, 4, 3, 5, 6, -10, 17], site: letters('ppppppqq'), y: letters('aaabbbab') };
    expectMaximum(await fitPlain(cells));
  });
});

test('on small random tables with two features it agrees with a search of all lines', async () => {
  const random = createRandom([6]);
  const verdicts = new Set();
  for (let trial = 0; trial < 300; trial++) {
    const points = Array.from({ length: 6 + (trial % 10) }, (_, row) => {
      const sign = row % 2 === 0 ? 1 : -1;
      return { u: Math.round(sign + 1.5 * random.normal()), v: Math.round(1.5 * random.normal()), sign };
    });
    // If any line separates, one through two of the points does.
    const separable = points.some((p) =>
      points.some((q) => {
        const sides = points.map(
          ({ u, v, sign }) => sign * ((q.u - p.u) * (v - p.v) - (q.v - p.v) * (u - p.u)),
        );
        return sides.every((side) => side >= 0) && sides.some((side) => side > 0);
      }),
    );
    const [u, v] = ['u', 'v'].map((name) => points.map((point) => point[name]));
    const result = await fitPlain({ u, v, y: points.map(({ sign }) => (sign > 0 ? 'a' : 'b')) });
    if (result.fit.preprocessing.terms.length < 2) continue;
    expect(codesWithoutNotes(result), JSON.stringify(points)).toEqual(separable ? ['separation'] : []);
    verdicts.add(separable);
  }
  expect(verdicts.size).toBe(2);
});
