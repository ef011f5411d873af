import { range, sum } from 'd3-array';
import type { Binned } from '../../preprocess/bins/binning';
import { childOf } from '../forest/tree';
import { countsAt, type CountedTree } from './pruning';

/** A node counts so many more rows, in the classes' overall shares. With two even classes that is Laplace's rule. */
const PRIOR_ROWS = 2;
const ROWS_BETWEEN_POLLS = 65_536;

/** Each node's probabilities, none of which is 0: the m-estimate (Cestnik, 1990). */
export function nodeProbabilities(tree: CountedTree): number[][] {
  const all = countsAt(tree, 0);
  const shares = Array.from(all, (count) => (count + 1) / (sum(all) + all.length));
  return range(tree.links.length).map((node) => {
    const counts = countsAt(tree, node);
    const rows = sum(counts);
    return shares.map((share, k) => (counts[k] + PRIOR_ROWS * share) / (rows + PRIOR_ROWS));
  });
}

export function leafOf(tree: CountedTree, { codes, columns }: Binned, row: number): number {
  let node = 0;
  while (tree.links[node] >= 0) node = childOf(tree, tree.links[node], codes, row * columns.length);
  return node;
}

export function predictTree(tree: CountedTree, binned: Binned, poll: () => void): Float64Array {
  const ofNodes = nodeProbabilities(tree);
  const classes = ofNodes[0].length;
  const probabilities = new Float64Array(binned.rows * classes);
  for (let row = 0; row < binned.rows; row++) {
    if (row % ROWS_BETWEEN_POLLS === 0) poll();
    const own = ofNodes[leafOf(tree, binned, row)];
    for (let k = 0; k < classes; k++) probabilities[row * classes + k] = own[k];
  }
  return probabilities;
}
