import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { viewCheck } from '@shared/present/check';
import { INTERVAL_CAPTIONS } from '@shared/present/coefficients';
import { tuningFigure } from '@shared/present/figures/tuning';
import { glossaryOf } from '@shared/present/glossary';
import { samplerVerdict, viewCriteria } from '@shared/present/posterior';
import { readData } from '../../../electron/engine/project/container';
import {
  parametersFromFormat1,
  partsFromFormat1,
} from '../../../electron/engine/project/format/migrate-1-parts';
import { ZipReader } from '../../../electron/engine/project/zip-reader';
import { ignore } from '../support';

const path = fileURLToPath(new URL('../../fixtures/format-1.sepal', import.meta.url));
const { results } = await ZipReader.using(path, 'the fixture', ignore, async (zip) => readData(zip));
const resultOf = (kind) => results.find(({ model }) => model === `${kind}-1`).result;

test.each(['bayes-logistic', 'hierarchical', 'mixture'])(
  '%s shows the words and figures that were stored',
  (kind) => {
    const stored = resultOf(kind).parts;
    const parts = partsFromFormat1(stored);
    expect(viewCheck(parts.check, parts.normals)).toEqual(stored.check);
    expect(viewCriteria(parts.criteria)).toEqual(stored.criteria);
    expect(samplerVerdict(parts.posterior)).toEqual(stored.posterior.verdict);
    expect(glossaryOf(parts)).toBe(stored.posterior.glossary);
  },
);

test.each(['logistic', 'ascent', 'bayes-logistic'])('%s keeps its coefficients and their caption', (kind) => {
  const stored = resultOf(kind).parts;
  const { intervals, ...rest } = partsFromFormat1(stored).coefficients;
  expect({ ...rest, caption: INTERVAL_CAPTIONS[intervals] }).toEqual(stored.coefficients);
});

test('an ascent keeps its iterations, in its history and in its parameters', () => {
  const { parts, parameters } = resultOf('ascent');
  expect(partsFromFormat1(parts).history.iterations).toEqual(parts.history.steps);
  expect(parametersFromFormat1('ascent', parameters).path.trace.iterations).toEqual(parts.history.steps);
});

describe('a table of statistics', () => {
  const shownAgain = (rows, message) => {
    const { check } = partsFromFormat1({
      check: { verdict: { passed: false, message }, figures: [], statistics: { rows } },
    });
    const { verdict, statistics } = viewCheck(check);
    const shown = rows.map((cells) => cells.map((cell) => cell.replace('undefined', 'n/a')));
    expect([statistics.rows, verdict.message]).toEqual([shown, message]);
  };
  const differing = (list) =>
    `Tables simulated from the fit differ from the data in ${list}, so the model misses something there.`;

  test('keeps every way of writing a number', () =>
    shownAgain(
      [
        ['a', '1234', '0 to 1300', '0.120'],
        ['b', '-1,234', '-2.50e-7 to 0.000120', '<0.002'],
        ['c', '120', '99.0 to 1.00e9', '0.500'],
        ['d', 'undefined', 'undefined', 'undefined'],
      ],
      differing('“b”'),
    ));

  test('keeps the count of failures that its verdict did not name', () =>
    shownAgain(
      [...'abcdef'].map((name) => [name, '9', '1 to 2', name === 'b' ? '0.010' : '0.004']),
      differing('“a”, “c”, “d” and 2 more'),
    ));
});

test.each([
  [{ l2: 3 }, 'Penalty', { name: 'Log-loss', ink: 'muted' }],
  [{ stepSize: 2000, iterations: 3 }, 'Iterations', { name: 'Step size 2,000', ink: { series: 0 } }],
])('the tuning that chose %o keeps its curve, in the parts alone', (chosen, title, curve) => {
  const figure = {
    caption: expect.stringContaining('Log-loss in 5 folds'),
    x: { title, log: true },
    series: [
      { ...curve, kind: 'joined-points', x: [1, 3], y: [0.6, 0.5] },
      { name: 'Chosen', x: [3], y: [0.5] },
    ],
  };
  const tuning = { chosen, figure: { ...figure, caption: 'Log-loss in 5 folds of the training rows.' } };
  expect(tuningFigure(partsFromFormat1({ tuning }).tuning)).toMatchObject(figure);
  expect(parametersFromFormat1('logistic', { classCount: 2, tuning })).toEqual({ classCount: 2 });
});

test('a part that is damaged is refused by its name', () => {
  const { history, coefficients } = resultOf('ascent').parts;
  expect(() => partsFromFormat1({ history: { ...history, names: [] } })).toThrow('history');
  expect(() => partsFromFormat1({ coefficients: { ...coefficients, rows: 3 } })).toThrow('coefficients.rows');
});
