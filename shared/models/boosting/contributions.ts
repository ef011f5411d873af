import { range } from 'd3-array';
import type { Binning } from '../../preprocess/bins/binning';
import type { Rows } from '../../preprocess/rows';
import type { WeightedTree } from '../../wasm/trees/shapley';
import type { ScoreExplainer } from '../contributions';
import { explainTrees, sharesOfParents } from '../forest/tree-contributions';
import type { Ensemble } from './ensemble';

/** One of the packed trees, with its nodes numbered from 0, and the training rows that reach each. */
export function unpackTree(ensemble: Ensemble, index: number): WeightedTree & { covers: Float64Array } {
  const root = ensemble.roots[index];
  const own = [root];
  // A tree's cuts lie together, each after its parent.
  for (let cut = root, end = root + Number(root >= 0); cut < end; cut++) {
    for (const link of ensemble.links.subarray(2 * cut + 1, 2 * cut + 3)) {
      own.push(link);
      if (link >= 0) end++;
    }
  }
  const links = own.map((link) => (link < 0 ? link : link - root));
  const covers = new Float64Array(links.length);
  for (let node = links.length - 1; node >= 0; node--) {
    const link = links[node];
    covers[node] = link < 0 ? ensemble.covers[~link] : covers[2 * link + 1] + covers[2 * link + 2];
  }
  const span = [root, root + (links.length - 1) / 2] as const;
  return {
    columns: ensemble.columns.subarray(...span),
    rules: ensemble.rules.subarray(...span),
    gapsRight: ensemble.gapsRight.subarray(...span),
    sets: ensemble.sets,
    links,
    covers,
    shares: sharesOfParents(covers),
    values: Float64Array.from(links, (link) => (link < 0 ? ensemble.values[~link] : 0)),
    firstOutput: index % ensemble.start.length,
  };
}

/** Exact on the scores. */
export function ensembleContributions(
  ensemble: Ensemble,
  binning: Binning,
  _: Rows,
  poll: () => void,
): ScoreExplainer {
  const { roots, start } = ensemble;
  const trees = range(roots.length).map((index) => unpackTree(ensemble, index));
  const { expected, valuesFor } = explainTrees(trees, start.length, binning, poll);
  const means = start.map((score, k) => score + expected[k]);
  const [base, classes] = start.length === 1 ? [[0, ...means], [1]] : [means, range(start.length)];
  return (rows) => ({ base, classes, values: valuesFor(rows) });
}
