import { expect, test } from 'vitest';
import { createExplainer, sampleReference } from '@shared/explain/contributions/explainer';
import { sharesOfParents } from '@shared/models/forest/tree-contributions';
import { logistic } from '@shared/models/logistic';
import { selectDataset } from '@shared/task/dataset';
import { expectedOutputs, treeShapley } from '@shared/wasm/trees/shapley';
import { expectWithin, fitTask, ignore, reference, taskOfCells, times } from '../support';

const shap = reference('shap');

/** A tree of scikit-learn's, whose whole-numbered features serve as bins. */
function convert(tree) {
  const [nodes, cuts] = [[0], []];
  const links = [];
  for (const node of nodes) {
    links.push(tree.children_left[node] < 0 ? -1 : cuts.push(node) - 1);
    if (links.at(-1) >= 0) nodes.push(tree.children_left[node], tree.children_right[node]);
  }
  return {
    columns: Int32Array.from(cuts, (node) => tree.feature[node]),
    rules: Int32Array.from(cuts, (node) => Math.floor(tree.threshold[node])),
    gapsRight: new Uint8Array(cuts.length),
    sets: new Uint8Array(0),
    links,
    shares: sharesOfParents(nodes.map((node) => tree.weighted_n_node_samples[node])),
    values: Float64Array.from(nodes, (node) => tree.value[node] / shap.trees.length),
    firstOutput: 0,
  };
}

test('deep trees get the values of the shap package', () => {
  const trees = shap.trees.map(convert);
  const explain = treeShapley(trees, { featureOf: times(7, (j) => j), features: 7, outputs: 1 }, ignore);
  expect(expectedOutputs(trees, 1)[0]).toBeCloseTo(shap.treeBase, 12);
  expectWithin(
    explain({ rows: 10, codes: Uint16Array.from(shap.x.slice(0, 10).flat()) }),
    shap.treeValues,
    1e-12,
  );
});

test('so does a logistic regression', async () => {
  const cells = Object.fromEntries(times(7, (j) => [`x${j}`, shap.x.map((row) => row[j])]));
  const { table, task } = taskOfCells({ ...cells, y: shap.y });
  const { fit } = await fitTask(table, task, logistic, { l2: 0 });
  const typical = sampleReference(selectDataset(table, task));
  const rows = { ...typical, index: typical.index.subarray(0, 10) };
  const { values } = createExplainer(
    fit,
    typical,
    ignore,
  )(rows, new Int32Array(10).fill(fit.classes.indexOf('yes')));
  expectWithin(values, shap.linearValues, 1e-6);
});
