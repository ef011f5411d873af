import { range } from 'd3-array';
import { call, choose, exact, lookup, over, plus, times } from '../../expression/stages/build';
import type { Exact } from '../../expression/stages/operations';
import type { Stages } from '../../expression/stages/stages';
import type { Binning } from '../../preprocess/bins/binning';
import { binExpressions, type BinTest } from '../../preprocess/bins/expressions';
import { softmaxExpressions } from '../linear/expressions';
import type { Forest } from './predict';
import { sideOf, type Cuts, type Tree } from './tree';

/**
 * The value of the leaf that a row reaches from the link `root`. The more branched side of a cut continues the same
 * `case`, so that cases nest only as deep as the tree's Strahler number, which is at most log2 of its leaves.
 */
export function leafExpression(
  tree: Omit<Cuts, 'links'> & { links: ArrayLike<number> },
  root: number,
  tests: BinTest[],
  valueOf: (leaf: number) => number,
): Exact {
  const walk = (link: number): { value: Exact; depth: number } => {
    if (link < 0) return { value: exact(valueOf(~link)), depth: 0 };
    const [left, right] = [1, 2].map((side) => walk(tree.links[2 * link + side]));
    const goesLeft = tests[tree.columns[link]]((bin) => sideOf(tree, link, bin) === 0);
    const value =
      left.depth <= right.depth
        ? choose(goesLeft, left.value, right.value)
        : choose(call('not', goesLeft), right.value, left.value);
    return { value, depth: Math.max(left.depth, right.depth) + Number(left.depth === right.depth) };
  };
  return walk(root).value;
}

/** Each class's vote. Leaves that vote alike share a number. */
function voteExpressions(
  tree: Tree,
  label: string,
  classes: number,
  tests: BinTest[],
  stages: Stages,
): Exact[] {
  const { voteStarts, voteClasses, voteShares } = tree;
  const numbers = new Map<string, number>();
  const shares = range(classes).map(() => new Map<number, number>());
  const numberOf = (leaf: number): number => {
    const votes = range(voteStarts[leaf], voteStarts[leaf + 1]);
    const key = votes.map((vote) => `${voteClasses[vote]} ${voteShares[vote]}`).join();
    const number = numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
    for (const vote of votes) shares[voteClasses[vote]].set(number, voteShares[vote]);
    return number;
  };
  const leaf = stages.add(label, leafExpression(tree, tree.links[0], tests, numberOf));
  return shares.map((own) => lookup(leaf, own, 0));
}

export function forestExpressions(
  { trees, shares, calibration }: Forest,
  binning: Binning,
  features: Exact[],
  stages: Stages,
): Exact[] {
  const tests = binExpressions(binning, features, stages);
  const votes = trees.map((tree, at) =>
    voteExpressions(tree, `tree ${at + 1}`, shares.length, tests, stages),
  );
  const tallies = shares.map((share, k) =>
    stages.add(`votes ${k + 1}`, plus(share, ...votes.map((own) => own[k]))),
  );
  const total = stages.add('all votes', plus(...tallies));
  if (!calibration) return tallies.map((tally) => over(tally, total));
  const { slope, sharePower } = calibration;
  return softmaxExpressions(
    tallies.map((tally, k) =>
      plus(times(slope, call('ln', over(tally, total))), (sharePower - slope) * Math.log(shares[k])),
    ),
    stages,
  );
}
