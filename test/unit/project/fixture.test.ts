import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { MODELS } from '@shared/models/registry';
import { predictions } from './penguins';
import { open, PENGUINS, saved } from './support';

const fixture = (name) => fileURLToPath(new URL(`../../fixtures/${name}`, import.meta.url));
const kept = JSON.parse(readFileSync(fixture('format-1.json'), 'utf8'));
const project = await open(fixture('format-1.sepal'));
const predicted = predictions(project);

describe('the project of format 1', () => {
  it('holds a result of every kind of model', () => {
    expect(Object.keys(predicted).sort()).toEqual(MODELS.map(({ id }) => id).sort());
  });

  it.each(Object.keys(kept))('predicts with %s as it did when it was saved', (kind) => {
    expect(predicted[kind]).toEqual(kept[kind].map((probability) => expect.closeTo(probability, 12)));
  });

  it('can be saved again, whole', async () => {
    expect(await open(await saved(project, PENGUINS))).toStrictEqual(project);
  });
});
