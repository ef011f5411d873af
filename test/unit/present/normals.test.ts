import { expect, test } from 'vitest';
import { viewNormals } from '@shared/present/figures/normals';
import { hierarchical } from '@shared/models/hierarchical';
import { fitTask, loadExample, taskFor } from '../support';

test('a median of 0 is shown without its rounding error, and a small one stays', async () => {
  const iris = await loadExample('iris');
  const { parts } = await fitTask(iris, taskFor(iris), hierarchical);
  const shown = (median) =>
    viewNormals({ ...parts.normals, medians: [median] }, { feature: 0, second: 1, below: null }).below.value;
  expect([-4.4e-16, 1e-6].map(shown)).toEqual([0, 1e-6]);
});
