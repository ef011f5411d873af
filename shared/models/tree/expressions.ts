import { lookup } from '../../expression/stages/build';
import type { Exact } from '../../expression/stages/operations';
import type { Stages } from '../../expression/stages/stages';
import type { Binning } from '../../preprocess/bins/binning';
import { binExpressions } from '../../preprocess/bins/expressions';
import { leafExpression } from '../forest/expressions';
import { nodeProbabilities } from './predict';
import type { CountedTree } from './pruning';

export function treeExpressions(
  tree: CountedTree,
  binning: Binning,
  features: Exact[],
  stages: Stages,
): Exact[] {
  const ofNodes = nodeProbabilities(tree);
  const leaves = [...tree.links.keys()].filter((node) => tree.links[node] < 0);
  // Each leaf's link is its own here, whatever the pruning left in it.
  const links = Array.from(tree.links, (link, node) => (link < 0 ? ~leaves.indexOf(node) : link));
  const tests = binExpressions(binning, features, stages);
  const leaf = stages.add(
    'leaf',
    leafExpression({ ...tree, links }, links[0], tests, (place) => place + 1),
  );
  return ofNodes[0].map((_, k) =>
    lookup(
      leaf,
      leaves.map((node, place) => [place + 1, ofNodes[node][k]]),
      0,
    ),
  );
}
