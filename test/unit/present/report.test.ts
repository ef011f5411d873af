import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { evaluate } from '@shared/metrics/metrics';
import { lda } from '@shared/models/lda';
import { INTERCEPT } from '@shared/models/parts';
import { describeCoefficients } from '@shared/present/coefficients';
import { cutoffGrid, shownCutoff } from '@shared/present/cutoff';
import { commonNotes, describeCaveats, describeOutcome } from '@shared/present/report-text';
import { ROOM, viewResult } from '@shared/present/result-view';
import { fitTask, loadExample, taskFor } from '../support';

const iris = await loadExample('iris');
const task = taskFor(iris, { classes: ['versicolor', 'virginica'] });
const result = await fitTask(iris, task, lda);

test('a typed cut-off is reported as it was typed', () => {
  const rule = { cutoff: 0.999, threshold: null };
  const ranked = [{ name: 'LDA', cutoff: 0.999, evaluation: evaluate(result.scored, result.ranking, rule) }];
  const view = { ranked, classes: task.classes, positive: 'virginica', basis: 'held-out' };
  expect(describeOutcome(view, { ...task, ...rule })).toContain('At a cut-off of 0.999,');
  expect(cutoffGrid(view, null).rows[0][1]).toBe('0.999');
});

test('a chosen cut-off is rounded, but never to 0 or 1', () => {
  const shown = [0, 0.000123, 0.4567, 0.9567, 0.999123, 1].map((cutoff) => shownCutoff(cutoff, true));
  expect(shown).toEqual([0, 0.00012, 0.46, 0.957, 0.99912, 1]);
});

test('a warning gives way on page one only where a later section has it', () => {
  const warnings = (about, count) => range(count).map((at) => ({ code: about, message: `${about} ${at}` }));
  const afterSeven = (...sections) =>
    describeCaveats(
      {
        options: { sections },
        table: { warnings: [] },
        taskSummary: { warnings: warnings('task', 7) },
        unfitted: [],
        excluded: [],
      },
      { caveats: warnings('ranking', 1), ranked: [{ name: 'LDA', doubts: warnings('fit', 2) }] },
    ).slice(7, -1);
  expect(afterSeven('data', 'models')).toEqual(['There are 3 more warnings, under the data and the model.']);
  expect(afterSeven('data')).toEqual([
    'LDA: fit 0',
    'LDA: fit 1',
    'There is 1 more warning, under the data.',
  ]);
  expect(afterSeven()).toEqual(['task 6', 'LDA: fit 0', 'LDA: fit 1']);
});

test('neither intercepts nor ties take the place of the strongest coefficients', () => {
  const rows = range(50).flatMap((k) => [
    { class: String(k), term: INTERCEPT, estimate: 1 },
    { class: String(k), term: 'petal_width', estimate: k < 48 ? 0 : -k },
  ]);
  const parts = { coefficients: { rows, caption: '' } };
  const { coefficients } = viewResult(
    { ...result, parts },
    { ownName: '', others: [] },
    { ...ROOM.inReport, coefficients: 3 },
  );
  const slopes = coefficients.rows.filter(({ term }) => term !== INTERCEPT);
  expect(slopes.map(({ estimate }) => estimate)).toEqual([0, -48, -49]);
  expect(describeCoefficients(coefficients, {})).toContain('Intercepts aside, the 3 strongest of 50');
});

test('only a note that every model has is said once for all', () => {
  const [shared, own] = ['shared', 'own'].map((message) => ({ code: 'constant', message, note: true }));
  const doubt = { code: 'separation', message: 'doubt' };
  expect(
    commonNotes([
      [shared, own, doubt],
      [doubt, shared],
    ]),
  ).toEqual([shared]);
  expect(commonNotes([[shared]])).toEqual([]);
});
