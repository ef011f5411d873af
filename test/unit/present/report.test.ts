import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { shortNames } from '@shared/core/short-names';
import { formatCutoff } from '@shared/metrics/cutoff';
import { evaluate } from '@shared/metrics/metrics';
import { lda } from '@shared/models/lda';
import { INTERCEPT } from '@shared/models/parts';
import { createRandom } from '@shared/numerics/random/random';
import { describeCoefficients } from '@shared/present/coefficients';
import { cutoffGrid } from '@shared/present/cutoff';
import { abbreviated } from '@shared/present/report/abbreviations';
import { describeCaveats, describeOutcome } from '@shared/present/report/summary';
import { ON_SCREEN, viewResult } from '@shared/present/result-view';
import { fitTask, loadExample, taskFor } from '../support';

const iris = await loadExample('iris');
const task = taskFor(iris, { classes: ['versicolor', 'virginica'] });
const result = await fitTask(iris, task, lda);

test('a typed cut-off is reported as it was typed', () => {
  const rule = { cutoff: 0.999, threshold: null };
  const ranked = [{ name: 'LDA', cutoff: 0.999, evaluation: evaluate(result.scored, result.ranking, rule) }];
  const view = { ranked, classes: task.classes, positive: 'virginica', basis: 'held-out' };
  expect(describeOutcome(ranked[0], view, { ...task, ...rule })).toContain('At a cut-off of 0.999,');
  expect(cutoffGrid(view, null).rows[0][1]).toBe('0.999');
});

test('a chosen cut-off is rounded, but never to 0 or 1', () => {
  const shown = [0, 0.00012345678, 0.45671234, 0.95671234, 0.99912341234, 1].map(formatCutoff);
  expect(shown).toEqual(['0', '0.000123', '0.457', '0.9567', '0.999123', '1']);
});

test('a warning gives way on page one only where a later section has it', () => {
  const warnings = (about, count) =>
    range(count).map((at) => ({ code: `${about} ${at}`, message: `${about} ${at}` }));
  const afterFour = (...sections) =>
    describeCaveats(
      {
        options: { sections },
        table: { warnings: [] },
        taskSummary: { warnings: warnings('task', 4), used: [] },
        models: [{ model: { id: 'lda' } }],
        task: {},
        segments: [],
        worstSegment: null,
        missedClass: null,
        passedOver: null,
        unfitted: [],
        excluded: [],
      },
      { caveats: warnings('ranking', 1), ranked: [{ id: 'lda', doubts: warnings('fit', 2) }] },
    ).slice(4, -1);
  expect(afterFour('data', 'models')).toEqual(['There are 3 more warnings, under the data and the model.']);
  expect(afterFour('data')).toEqual(['fit 0', 'fit 1', 'There is 1 more warning, under the data.']);
  expect(afterFour()).toEqual(['task 3', 'fit 0', 'fit 1']);
});

test('page one names many rows without an outcome, the gaps between kept segments, and its own model’s missed class', () => {
  const caveatsOf = (rowsRead, kept, missedClass = null) =>
    describeCaveats(
      {
        options: { sections: ['data'], segments: kept },
        table: { warnings: [], rowsRead },
        taskSummary: {
          warnings: [{ code: 'target-missing', message: 'blank', note: true }],
          used: [{ count: 100 }],
        },
        task: {},
        models: [{ model: { id: 'lda' } }],
        segments: [{ column: 'region', warnings: [], gaps: 'gaps' }],
        worstSegment: null,
        missedClass,
        passedOver: null,
        unfitted: [],
        excluded: [],
      },
      {
        caveats: [{ code: 'missed-class', message: 'of the recommended model' }],
        ranked: [{ id: 'lda', doubts: [] }],
      },
    ).slice(0, -1);
  expect(caveatsOf(120, ['region'])).toEqual(['blank', 'gaps']);
  expect(caveatsOf(101, [])).toEqual([]);
  expect(caveatsOf(101, [], 'of its own model')).toEqual(['of its own model']);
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
    { ...ON_SCREEN, coefficients: 3 },
  );
  const slopes = coefficients.rows.filter(({ term }) => term !== INTERCEPT);
  expect(slopes.map(({ estimate }) => estimate)).toEqual([0, -48, -49]);
  expect(describeCoefficients(coefficients, {})).toContain('Intercepts aside, the 3 strongest of 50');
});

test('long names that start alike keep the part that differs, and stay apart', () => {
  const start = 'Thinking about your last visit, how satisfied were you with ';
  const names = ['the price', 'the staff', 'the staff at the desk when you first came through the door'].map(
    (end) => start + end,
  );
  expect(shortNames([...names, 'age'], 30)).toEqual([
    'Thinking about your last…price',
    'Thinking about your last…staff',
    'Thinkin…staff at the desk whe…',
    'age',
  ]);
  const random = createRandom([1]);
  for (let trial = 0; trial < 200; trial++) {
    const letters = () =>
      range(60)
        .map(() => (random.uniform() < 0.97 ? 'a' : ' b'[trial % 2]))
        .join('');
    const all = [...new Set(range(12).map(letters))];
    const short = shortNames(all, 20);
    expect(new Set(short).size).toBe(all.length);
    expect(Math.max(...short.map((name) => [...name].length))).toBeLessThanOrEqual(20);
  }
});

test('a long name is shortened alike everywhere in a report, but not in the user’s own words', () => {
  const long = `Would you recommend $& to a friend or a colleague, on a scale of ten?`;
  const snapshot = {
    options: { title: long },
    table: { columns: [] },
    task: { target: 'y', classes: [], features: [long] },
    worstSegment: `Where “${long}” is low`,
  };
  const { options, task, worstSegment, abbreviations } = abbreviated(snapshot);
  const [[short]] = abbreviations;
  expect(short.length).toBeLessThanOrEqual(48);
  expect([options.title, task.features[0], worstSegment]).toEqual([long, short, `Where “${short}” is low`]);
});
