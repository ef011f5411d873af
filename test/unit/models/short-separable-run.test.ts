import { expect, test } from 'vitest';
import { ascent } from '@shared/models/ascent';
import { fitTask, loadExample, taskFor } from '../support';

test('a run that has hardly begun is called too short, although the classes are separable', async () => {
  const iris = await loadExample('iris');
  const task = taskFor(iris, { classes: ['setosa', 'versicolor'] });
  const [warning] = (await fitTask(iris, task, ascent, { stepSize: 1e-4 })).warnings;
  expect(warning.code).toBe('not-converged');
  const longer = await fitTask(iris, task, ascent, { stepSize: 1e-4, ...warning.remedy.settings });
  expect(longer.warnings.map(({ code }) => code)).toEqual(['separation']);
});
