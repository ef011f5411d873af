import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { resolveDecision } from '@shared/metrics/cutoff';
import { evaluate } from '@shared/metrics/metrics';
import { isEarlierVersion, predict } from '@shared/pipeline/pipeline';
import { inputFields } from '@shared/predict/inputs';
import { predictTable } from '@shared/predict/predict';
import { applySteps } from '@shared/prepare/apply';
import { firstChoice, viewNormals } from '@shared/present/figures/normals';
import { samplerFigures } from '@shared/present/figures/sampler';
import { ON_SCREEN, viewResult } from '@shared/present/result-view';
import { selectDataset } from '@shared/task/dataset';
import { scoredRowsOf } from '@shared/validation/fit-split';
import { ignore } from '../support';
import { predictions } from './penguins';
import { open, PENGUINS, saved } from './support';

// A fixture stands for the files of a release's users, and is never made again. Beside each are the probabilities
// that the release gave.
const fixture = (name) => fileURLToPath(new URL(`../../fixtures/${name}`, import.meta.url));

/** By kind of model, the first class's probability for every third row of the file, gaps and all. */
function rawPredictions({ work: { steps, task }, table, results }) {
  const inputs = inputFields(table, steps, task.features);
  return Object.fromEntries(
    results.map(({ result: { fit } }) => {
      const { probabilities } = predictTable({ fit, rule: task, steps, inputs }, table, ignore);
      return [fit.kind, [...probabilities].filter((_, at) => at % 6 === 0)];
    }),
  );
}

describe.each([
  ['format-1', 'saved by 0.1.0', predictions, 0],
  ['format-1-prepared', 'saved by 0.2.0, with every preparing step and tuning', rawPredictions, 1],
])('%s, %s,', async (name, _, predictionsOf, version) => {
  const kept = JSON.parse(readFileSync(fixture(`${name}.json`), 'utf8'));
  const project = await open(fixture(`${name}.sepal`));
  const predicted = predictionsOf(project);

  it('holds a result of every kind of model that there was, and knows their version', () => {
    expect(Object.keys(predicted)).toEqual([
      'logistic',
      'ascent',
      'bayes-logistic',
      'hierarchical',
      'mixture',
      'majority',
      'lda',
      'forest',
    ]);
    for (const { result } of project.results) expect(result.fit.version).toBe(version);
    expect(isEarlierVersion(project.results.at(-1).result.fit)).toBe(true);
  });

  it('names the positive class that its results have', () => {
    const { classes, positive } = project.results[0].result.scored;
    expect(project.work.task.positive).toBe(classes.length === 2 ? classes[positive] : null);
  });

  it('can be shown, with every part of every result', () => {
    for (const { result } of project.results) {
      const { posterior, normals } = result.parts;
      const rule = resolveDecision(result, project.work.task);
      expect(evaluate(result.scored, result.ranking, rule).metrics.rows).toBe(result.scoredRows.length);
      expect(viewResult(result, { ownName: '', others: [] }, ON_SCREEN).curves).toHaveLength(3);
      if (posterior) expect(samplerFigures(posterior, null).figures).toHaveLength(5);
      if (normals) expect(viewNormals(normals, firstChoice(normals)).figures.length).toBeGreaterThan(1);
    }
  });

  it.each(Object.keys(kept))('predicts with %s as it did when it was saved', (kind) => {
    expect(predicted[kind]).toEqual(kept[kind].map((probability) => expect.closeTo(probability, 12)));
  });

  it('has folds that give their stored probabilities again', () => {
    const { work, table, results } = project;
    const dataset = selectDataset(applySteps(table, work.steps, ignore), work.task);
    const { folds, scored } = results.at(-1).result;
    const width = scored.classes.length;
    folds.forEach((fit, heldOut) => {
      const rows = scoredRowsOf(dataset, { heldOut, scores: true });
      const stored = scored.probabilities.filter(
        (_, at) => scored.foldOf[Math.floor(at / width)] === heldOut,
      );
      expect([...predict(fit, rows, ignore)]).toEqual([...stored]);
    });
  });

  it('can be saved again, whole', async () => {
    expect(await open(await saved(project, PENGUINS))).toStrictEqual(project);
  });
});
