import { binnedColumns, type Binning } from '../../preprocess/bins/binning';
import type { Rows } from '../../preprocess/rows';
import { expectedOutputs, treeShapley, type WeightedTree } from '../../wasm/trees/shapley';

/** From the rows that reach each node. `prior` more rows on each side of a cut keep an empty node from 0 / 0. */
export function sharesOfParents(rows: ArrayLike<number>, prior: number = 0): Float64Array {
  const shares = new Float64Array(rows.length).fill(1);
  for (let left = 1; left < rows.length; left += 2) {
    shares[left] = (rows[left] + prior) / (rows[left] + rows[left + 1] + 2 * prior);
    shares[left + 1] = 1 - shares[left];
  }
  return shares;
}

/** The Shapley values of the sum of some trees, by feature, and the means that they start from. */
export function explainTrees(
  trees: WeightedTree[],
  outputs: number,
  binning: Binning,
  poll: () => void,
): { expected: number[]; valuesFor: (rows: Rows) => Float64Array } {
  const featureOf = binning.columns.map(({ source }) => source);
  const explain = treeShapley(trees, { featureOf, features: binning.codings.length, outputs }, poll);
  return {
    expected: expectedOutputs(trees, outputs),
    valuesFor: (rows) => explain(binnedColumns.apply(binning, rows, poll)),
  };
}
