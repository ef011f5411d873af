import { range, sum } from 'd3-array';
import type { Binning } from '../../preprocess/bins/binning';
import type { Rows } from '../../preprocess/rows';
import type { ScoreExplainer } from '../contributions';
import { explainTrees, sharesOfParents } from '../forest/tree-contributions';
import { nodeProbabilities } from './predict';
import { countsAt, type CountedTree } from './pruning';

/** Exact on the logarithms of the leaves' probabilities. */
export function treeContributions(
  tree: CountedTree,
  binning: Binning,
  _: Rows,
  poll: () => void,
): ScoreExplainer {
  const ofNodes = nodeProbabilities(tree);
  const classes = range(ofNodes[0].length);
  const weighted = {
    ...tree,
    shares: sharesOfParents(ofNodes.map((_, node) => sum(countsAt(tree, node)))),
    values: Float64Array.from(classes.flatMap((k) => ofNodes.map((own) => Math.log(own[k])))),
    firstOutput: 0,
  };
  const { expected, valuesFor } = explainTrees([weighted], classes.length, binning, poll);
  return (rows) => ({ base: expected, classes, values: valuesFor(rows) });
}
