import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { resolveDecision } from '@shared/metrics/cutoff';
import { evaluate } from '@shared/metrics/metrics';
import { firstChoice, viewNormals } from '@shared/present/figures/normals';
import { samplerFigures } from '@shared/present/figures/sampler';
import { viewResult } from '@shared/present/result-view';
import { predictions } from './penguins';
import { open, PENGUINS, saved } from './support';

const fixture = (name) => fileURLToPath(new URL(`../../fixtures/${name}`, import.meta.url));
const kept = JSON.parse(readFileSync(fixture('format-1.json'), 'utf8'));
const project = await open(fixture('format-1.sepal'));
const predicted = predictions(project);

describe('the project of format 1', () => {
  it('holds a result of every kind of model that there was', () => {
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
  });

  it('can be shown, with every part of every result', () => {
    for (const { result } of project.results) {
      const { posterior, normals } = result.parts;
      const rule = resolveDecision(result, project.work.task);
      expect(evaluate(result.scored, result.ranking, rule).metrics.rows).toBe(result.scoredRows.length);
      expect(viewResult(result, { ownName: '', others: [] }, 100).curves).toHaveLength(3);
      if (posterior) expect(samplerFigures(posterior, null).figures).toHaveLength(5);
      if (normals) expect(viewNormals(normals, firstChoice(normals)).figures.length).toBeGreaterThan(1);
    }
  });

  it.each(Object.keys(kept))('predicts with %s as it did when it was saved', (kind) => {
    expect(predicted[kind]).toEqual(kept[kind].map((probability) => expect.closeTo(probability, 12)));
  });

  it('can be saved again, whole', async () => {
    expect(await open(await saved(project, PENGUINS))).toStrictEqual(project);
  });
});
