import { range, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { attemptNow } from '@shared/core/problem';
import { defaultSettings } from '@shared/core/work/settings';
import { mixture } from '@shared/models/mixture';
import { firstChoice, viewNormals } from '@shared/present/figures/normals';
import { samplerVerdict } from '@shared/present/posterior';
import { codesOf, expectFinite, fitTask, tableOf, taskFor, warningOf, withValues } from '../support';
import { accuracyOf, blobs, BOTH, iris, SHORT } from './support';

const MEASUREMENTS = iris.columns.slice(0, 4).map(({ name }) => name);
const FIXED = { inputs: 'sum', priors: 'fixed' };

async function soundFit({ table, task }, kind, settings = {}) {
  const result = await fitTask(table, taskFor(table, task), kind, { ...SHORT, ...settings });
  const { normals } = result.parts;
  expectFinite([result.parts, result.warnings, viewNormals(normals, firstChoice(normals))]);
  const total = result.scored.probabilities.reduce((a, b) => a + b);
  expect(total).toBeCloseTo(result.scored.truth.length, 8);
  return result;
}

const rescaledIris = (factor) => ({
  table: withValues(iris, MEASUREMENTS, (value) => factor * value),
  task: {},
});

describe.each(BOTH)('$id', (kind) => {
  const refusal = (size, settings) =>
    attemptNow(() =>
      kind.estimate(
        { rows: 1000, terms: 300, classes: 3, ...size },
        { ...defaultSettings(kind.settings), ...settings },
      ),
    ).problem;

  test('refuses before it starts what it cannot take', () => {
    expect(refusal({ numberTerms: 0 }).code).toBe('no-number-features');
    expect(refusal({ numberTerms: 4 }, { priors: 'fixed' }).remedy.settings).toEqual({ priors: 'scaled' });
    expect(refusal({ numberTerms: 201 }).code).toBe('too-many-features');
    expect(refusal({ numberTerms: 201 }, { inputs: 'sum' })).toBeUndefined();
    expect(refusal({ numberTerms: 200 }, { draws: 100_000 }).code).toBe('too-large');
  });

  test('says so when there are more features than rows, and its remedy works', async () => {
    const made = blobs([6, 6], 20, 3);
    const problem = await soundFit(made, kind).catch((error) => error);
    expect(problem.code).toBe('too-few-rows');
    expect(accuracyOf(await soundFit(made, kind, problem.remedy.settings))).toBe(1);
  });

  test('offers neither remedy in turn for shares that outnumber the rows', async () => {
    const { table, task } = blobs([6, 6], 20, 3);
    const others = table.columns.slice(1, 20);
    const shares = {
      table: withValues(table, ['x1'], (_, row) => 1 - sum(others, ({ values }) => values[row])),
      task,
    };
    const { remedy } = await soundFit(shares, kind).catch((error) => error);
    const problem = await soundFit(shares, kind, remedy.settings).catch((error) => error);
    expect([problem.code, problem.remedy]).toEqual(['constant-sum', undefined]);
  });

  test('fits a table of three rows, each repeated', async () => {
    const repeat = (cells) => range(60).map((row) => cells[row % 3]);
    const table = tableOf({ a: repeat([1, 2, 4]), b: repeat([5, 1, 3]), kind: repeat(['p', 'q', 'r']) });
    for (const settings of [{}, FIXED, { inputs: 'sum' }]) {
      const result = await soundFit({ table, task: { target: 'kind' } }, kind, settings);
      expect(accuracyOf(result)).toBe(1);
    }
  });

  test('fits a feature that is constant within one class, or within every class', async () => {
    const inOne = range(60).map((row) => (row < 30 ? 2 : Math.sin(row)));
    const inEvery = range(60).map((row) => Number(row < 30));
    expect(accuracyOf(await soundFit(blobs([30, 30], 2, 6, { inOne, inEvery }), kind))).toBe(1);
  });

  test('fits classes that are far apart', async () => {
    for (const settings of [{}, { inputs: 'sum' }])
      expect(accuracyOf(await soundFit(blobs([30, 30], 2, 1e4), kind, settings))).toBe(1);
  });

  test('fits a class of two rows, and a class that a split has not seen', async () => {
    const { table, task } = blobs([30, 30, 2], 2, 8);
    const folds = await soundFit({ table, task: { ...task, validation: { plan: 'cv', folds: 5 } } }, kind);
    expect(accuracyOf(folds)).toBeGreaterThan(0.95);
    const split = await soundFit(
      { table, task: { ...task, validation: { plan: 'ordered', share: 0.1 } } },
      kind,
    );
    expect(split.scored.probabilities.filter((value, at) => at % 3 === 2 && value > 0)).toHaveLength(0);
  });

  test('fits the smallest table, and one with a wild value', async () => {
    await soundFit(blobs([2, 2], 1, 3), kind);
    const { table, task } = blobs([30, 30], 2, 5);
    await soundFit(
      { table: withValues(table, ['x1'], (value, row) => (row === 3 ? 1e12 : value)), task },
      kind,
    );
  });

  test('warns of one chain, and of a run that is too short', async () => {
    const result = await soundFit(rescaledIris(1), kind, { chains: 1, warmup: 0, draws: 10 });
    expect(codesOf(result)).toContain('one-chain');
    expect(samplerVerdict(result.parts.posterior).passed).toBe(false);
  });

  test.each([1e-100, 1e-3, 1e3, 1e100])('warns that fixed priors pull on Iris times %d', async (factor) => {
    const result = await soundFit(rescaledIris(factor), kind, FIXED);
    expect(warningOf(result, 'priors-pull').remedy.settings).toEqual({ priors: 'scaled' });
  });

  test('warns of a sum over unlike scales', async () => {
    const table = withValues(iris, [MEASUREMENTS[0]], (value) => 1000 * value);
    const result = await soundFit({ table, task: {} }, kind, { inputs: 'sum' });
    expect(warningOf(result, 'unlike-scales').message).toContain(MEASUREMENTS[0]);
  });

  test('says what the sum holds only where a number is missing from it', async () => {
    const table = withValues(iris, [MEASUREMENTS[0]], () => 1);
    const result = await soundFit({ table, task: {} }, kind, { inputs: 'sum' });
    expect(warningOf(result, 'sum-of-features').message).toContain(`without “${MEASUREMENTS[0]}”`);
    const whole = await soundFit({ table: iris, task: {} }, kind, { inputs: 'sum' });
    expect(whole.warnings.map(({ code }) => code)).not.toContain('sum-of-features');
  });
});

test('the mixture says when a component empties, and offers one fewer', async () => {
  const result = await soundFit(blobs([30, 30], 4, 10), mixture, { components: 5 });
  expect(warningOf(result, 'empty-component').remedy.settings).toEqual({ components: 4 });
  expect(accuracyOf(result)).toBe(1);
});

test('the mixture refuses more components than rows, and takes as many', async () => {
  await expect(soundFit(blobs([4, 4], 2, 5), mixture, { components: 9 })).rejects.toMatchObject({
    code: 'too-many-components',
  });
  for (const settings of [{}, FIXED])
    await soundFit(blobs([4, 4], 2, 5), mixture, { ...settings, components: 8 });
});
