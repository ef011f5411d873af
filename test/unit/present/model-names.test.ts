import { expect, test } from 'vitest';
import { freeName, recalibratedName } from '@shared/present/model-names';

test('a model that is recalibrated again and again is numbered, and its name does not grow', () => {
  const models = [{ name: 'Tree (2)' }];
  for (let turn = 0; turn < 3; turn++)
    models.push({ name: freeName(recalibratedName(models[turn].name), models) });
  expect(models.slice(1).map(({ name }) => name)).toEqual([
    'Tree (2), recalibrated',
    'Tree (2), recalibrated (2)',
    'Tree (2), recalibrated (3)',
  ]);
});
