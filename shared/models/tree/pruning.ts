/**
 * Cost-complexity pruning (Breiman and others, 1984). For each α, the best subtree has the least Gini impurity plus
 * α for each leaf. These subtrees are nested, so the cuts fall into steps that are kept or dropped together.
 */

import { sum } from 'd3-array';
import { keepCuts, type Cuts } from '../forest/tree';

/** A node is known by where in `links` the link to it is, so cut c has the children 2c + 1 and 2c + 2. */
export interface CountedTree extends Cuts {
  /** Node after node, the training rows of each class. */
  counts: Int32Array;
}

/** Nodes whose cuts are kept while α is below `alpha`, which is their mean fall in impurity. */
export interface Step {
  nodes: number[];
  alpha: number;
}

/** A smaller fall in impurity is rounding. */
const NO_GAIN = 1e-13;

export function countsAt({ counts, links }: CountedTree, node: number): Int32Array {
  const classes = counts.length / links.length;
  return counts.subarray(node * classes, (node + 1) * classes);
}

export function childrenOf({ links }: Cuts, node: number): number[] {
  return links[node] < 0 ? [] : [2 * links[node] + 1, 2 * links[node] + 2];
}

/** The steps from the root alone to the whole tree, in falling order of α. */
export function pruningSteps(tree: CountedTree): Step[] {
  const rows = sum(countsAt(tree, 0));
  const purity = (node: number): number =>
    sum(countsAt(tree, node), (count) => count * count) / sum(countsAt(tree, node)) / rows;
  const stepsFrom = (node: number): Step[] => {
    const children = childrenOf(tree, node);
    if (children.length === 0) return [];
    const below = children.flatMap(stepsFrom).sort((a, b) => b.alpha - a.alpha);
    const nodes = [node];
    let gain = sum(children, purity) - purity(node);
    let joined = 0;
    // A step that is worth more than the cut above it cannot be had without that cut, and so joins it.
    for (; joined < below.length && below[joined].alpha >= gain / nodes.length; joined++) {
      gain += below[joined].alpha * below[joined].nodes.length;
      nodes.push(...below[joined].nodes);
    }
    return [{ nodes, alpha: gain / nodes.length }, ...below.slice(joined)];
  };
  return stepsFrom(0).filter(({ alpha }) => alpha > NO_GAIN);
}

/** The leaves of the tree before any step, and after each. */
export function sizesOf(steps: Step[]): number[] {
  let leaves = 1;
  return [leaves, ...steps.map(({ nodes }) => (leaves += nodes.length))];
}

/** The largest of the nested subtrees that has at most so many leaves. */
export function pruneTo(tree: CountedTree, steps: Step[], leaves: number): CountedTree {
  const taken = sizesOf(steps).findLastIndex((size) => size <= leaves);
  const kept = new Set(steps.slice(0, taken).flatMap(({ nodes }) => nodes));
  const [queue, cuts, links]: number[][] = [[0], [], []];
  for (const node of queue) {
    links.push(kept.has(node) ? cuts.push(tree.links[node]) - 1 : -1);
    if (kept.has(node)) queue.push(...childrenOf(tree, node));
  }
  return {
    ...keepCuts(tree, cuts, links),
    counts: Int32Array.from(queue.flatMap((node) => [...countsAt(tree, node)])),
  };
}
