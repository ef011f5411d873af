import { describe, expect, test } from 'vitest';
import { ascent } from '@shared/models/ascent';
import {
  codesOf,
  codesWithoutNotes,
  expectFinite,
  fitTask,
  loadExample,
  taskFor,
  taskOfCells,
  warningOf,
  withValues,
} from '../support';
import { noisyCells } from './linear-support';

const iris = await loadExample('iris');
const hardPair = { classes: ['versicolor', 'virginica'] };
const irisTask = (changes, table = iris) => ({ table, task: taskFor(table, changes) });

/** Expects the one warning, and that its remedy removes it. */
async function expectFixed({ table, task }, settings, code) {
  const result = await fitTask(table, task, ascent, settings);
  expect(codesWithoutNotes(result)).toEqual([code]);
  expectFinite([result.parts, result.fit.parameters, result.warnings, result.scored.probabilities]);
  const { message, remedy } = warningOf(result, code);
  const fixed = await fitTask(table, task, ascent, { ...settings, ...remedy.settings });
  expect(codesWithoutNotes(fixed)).not.toContain(code);
  return { result, message, remedy, fixed };
}

test('a run that has converged has no warning, however long it then stands still', async () => {
  const { table, task } = irisTask(hardPair);
  expect(
    codesWithoutNotes(await fitTask(table, task, ascent, { l2: 1, stepSize: 1, iterations: 20_000 })),
  ).toEqual([]);
});

describe('a step that is too large', () => {
  test('is answered with a tidy one from the curvature bound, which suits every fold', async () => {
    const crossValidated = irisTask({ ...hardPair, validation: { plan: 'cv', folds: 5 } });
    const { message, remedy } = await expectFixed(
      crossValidated,
      { stepSize: 1, standardize: false, iterations: 100 },
      'step-too-large',
    );
    expect(message).toContain('oscillating');
    // The largest eigenvalue of X'X / 100 is about 76.
    expect(remedy).toEqual({ label: 'Use 0.05', settings: { stepSize: 0.05 } });
  });

  test('is reported even where the fit recovers', async () => {
    const { message } = await expectFixed(
      irisTask(hardPair),
      { stepSize: 1, standardize: false },
      'step-too-large',
    );
    expect(message).toContain('overshot');
  });

  test('is reported by a softmax too', async () => {
    await expectFixed(irisTask({}), { stepSize: 100 }, 'step-too-large');
  });

  test.each([hardPair, {}])('stops a diverging run while all is finite (%j)', async (classes) => {
    const table = withValues(iris, ['petal_length'], (value) => value * 1e6);
    const settings = { stepSize: 1000, standardize: false, l2: 1000 };
    const { result, message } = await expectFixed(irisTask(classes, table), settings, 'step-too-large');
    const { iterations: kept, logLikelihood } = result.parts.history;
    expect(message).toContain(`stopped after ${kept.at(-1)} iterations`);
    expect(logLikelihood.length).toBe(kept.at(-1) + 1);
    expect(logLikelihood.at(-1)).toBe(result.parts.logLikelihood);
  });
});

describe('a run that is too short', () => {
  async function expectConverges(problem, settings) {
    const { remedy, fixed } = await expectFixed(problem, settings, 'not-converged');
    expect(codesWithoutNotes(fixed)).toEqual([]);
    return remedy;
  }

  test('is offered more iterations where a few more do', async () => {
    const remedy = await expectConverges(irisTask(hardPair), { iterations: 10, l2: 1 });
    expect(Object.keys(remedy.settings)).toEqual(['iterations']);
    expect(remedy.label).toMatch(/^Use [\d,]+ iterations$/);
  });

  test('is offered a larger step where its own barely moves', async () => {
    const remedy = await expectConverges(irisTask(hardPair), { stepSize: 1e-9 });
    expect(remedy.settings.stepSize).toBe(1);
  });

  test.each([0, 1])('is offered standardising where the units are the trouble (l2 %d)', async (l2) => {
    const table = withValues(iris, ['petal_length'], (value) => value + 1e6);
    const remedy = await expectConverges(irisTask(hardPair, table), {
      stepSize: 1e-12,
      standardize: false,
      l2,
    });
    expect(remedy.settings.standardize).toBe(true);
  });

  test('is called so although the classes are separable, where it has hardly begun', async () => {
    const separable = irisTask({ classes: ['setosa', 'versicolor'] });
    const { fixed } = await expectFixed(separable, { stepSize: 1e-4 }, 'not-converged');
    expect(codesOf(fixed)).toEqual(['separation']);
  });

  test('is offered standardising after tuning, where the units kept it from moving', async () => {
    const table = withValues(iris, ['petal_length'], (value) => value + 1e6);
    const remedy = await expectConverges(irisTask(hardPair, table), { tune: true, standardize: false });
    expect(remedy.settings).toEqual({ standardize: true });
  });

  test('is offered a penalty where no run would be long enough', async () => {
    const cells = { x: [1, 2, 4, 3, 5, 6, 1e6], y: [...'aaabbbb'] };
    expect((await expectConverges(taskOfCells(cells), {})).settings.l2).toBe(1);
  });

  test('is fixed by its remedy on random tables', async () => {
    for (let seed = 0; seed < 40; seed++) {
      const problem = taskOfCells(noisyCells(seed, 120, 1 + (seed % 5), 2 + (seed % 3)));
      await expectConverges(problem, {
        iterations: 1,
        stepSize: 0.001,
        standardize: seed % 4 > 0,
        l2: seed % 2,
      });
    }
  });
});

test.each([{ classes: ['setosa', 'versicolor'] }, {}])(
  'separable classes are offered a penalty (%j)',
  async (classes) => {
    const { result, message } = await expectFixed(irisTask(classes), {}, 'separation');
    expect(message).toContain('“setosa”');
    expect(result.parts.coefficients.finite).toBe(false);
  },
);
