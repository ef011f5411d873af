import { range, sum } from 'd3-array';
import { expSecant } from '../../numerics/scalars/secants';
import { binnedColumns, type Binned, type Binning } from '../../preprocess/bins/binning';
import type { Rows } from '../../preprocess/rows';
import type { WeightedTree } from '../../wasm/trees/shapley';
import type { ScoreExplainer } from '../contributions';
import { UNCALIBRATED } from './calibration';
import type { Forest } from './predict';
import { childOf, type Tree } from './tree';
import { explainTrees, sharesOfParents } from './tree-contributions';

const PRIOR_ROWS = 0.5;

/** A forest does not store how many rows reached its nodes, so the reference rows are sent down each tree. */
function weighted(tree: Tree, classes: number, { rows, codes, columns }: Binned): WeightedTree {
  const { links, voteStarts, voteClasses, voteShares } = tree;
  const reaching = new Int32Array(links.length);
  for (let row = 0; row < rows; row++) {
    for (let node = 0; links[node] >= 0; reaching[node]++)
      node = childOf(tree, links[node], codes, row * columns.length);
  }
  const values = new Float64Array(classes * links.length);
  links.forEach((link, node) => {
    if (link >= 0) return;
    for (let vote = voteStarts[~link]; vote < voteStarts[~link + 1]; vote++)
      values[voteClasses[vote] * links.length + node] = voteShares[vote];
  });
  return { ...tree, shares: sharesOfParents(reaching, PRIOR_ROWS), values, firstOutput: 0 };
}

/** Exact on the votes, and carried to their calibrated logarithms along the chord. */
export function forestContributions(
  { trees, shares, calibration: { slope, sharePower } = UNCALIBRATED }: Forest,
  binning: Binning,
  reference: Rows,
  poll: () => void,
): ScoreExplainer {
  const [classes, features] = [shares.length, binning.codings.length];
  const typical = binnedColumns.apply(binning, reference, poll);
  const all = trees.map((tree) => {
    poll();
    return weighted(tree, classes, typical);
  });
  const { expected, valuesFor } = explainTrees(all, classes, binning, poll);
  const votes = shares.map((share, k) => share + expected[k]);
  const base = shares.map((share, k) => slope * Math.log(votes[k]) + (sharePower - slope) * Math.log(share));
  return (rows) => {
    const values = valuesFor(rows);
    for (let vector = 0; vector * features < values.length; vector++) {
      const own = values.subarray(vector * features, (vector + 1) * features);
      const start = votes[vector % classes];
      const factor = slope / expSecant(Math.log(start + sum(own)), Math.log(start));
      for (let at = 0; at < features; at++) own[at] *= factor;
    }
    return { base, classes: range(classes), values };
  };
}
