import { bisector } from 'd3-array';
import { hasBit } from '../../numerics/arrays/bit-set';
import { GAP_BIN } from '../../preprocess/bins/binning';
import type { Cut } from './histogram';
import type { Span, Splitter } from './splitter';

/** A link is a cut's index, or the complement (~) of a leaf's. */
export interface Cuts {
  /** For each cut. */
  columns: Int32Array;
  /** Of a number, the last bin that goes left. Of a category, the complement (~) of where its set starts in `sets`. */
  rules: Int32Array;
  /** 1 where a number's gaps go right. */
  gapsRight: Uint8Array;
  /** Sets of bins, with a bit for each that goes right. */
  sets: Uint8Array;
  /** The link to the root, then each cut's left and right links. */
  links: Int16Array;
}

export interface Tree extends Cuts {
  /** Names the bootstrap sample that it grew on. */
  seed: number;
  /** Leaf `i` has the votes from `voteStarts[i]` up to `voteStarts[i + 1]`: the share of each class that it holds. */
  voteStarts: Uint16Array | Int32Array;
  voteClasses: Uint8Array;
  voteShares: Float32Array;
}

export interface GrownTree {
  tree: Tree;
  /** The drawn rows in each leaf, which it takes to prune the tree. */
  leafRows: Int32Array;
}

/** A tree stops growing at this size, which is some 3,500 leaves, and so its links fit in 16 bits. */
export const TREE_BYTES = 80_000;
const CUT_BYTES = 15;
const VOTE_BYTES = 5;

interface Leaf extends Span {
  /** Where in `links` the link to it is. */
  slot: number;
  cut: Cut | null;
}

const BY_GAIN = bisector(({ cut }: { cut: Cut }) => cut.gain);

function classesHeld({ counts }: Span): number {
  let held = 0;
  for (let k = 0; k < counts.length; k++) held += +(counts[k] > 0);
  return held;
}

function total(counts: Int32Array): number {
  let rows = 0;
  for (let k = 0; k < counts.length; k++) rows += counts[k];
  return rows;
}

/** From each leaf's rows of each class. */
export function packVotes(leaves: Int32Array[]): Pick<Tree, 'voteStarts' | 'voteClasses' | 'voteShares'> {
  const starts = [0];
  const classes: number[] = [];
  const shares: number[] = [];
  for (const counts of leaves) {
    const rows = total(counts);
    for (let k = 0; k < counts.length; k++) {
      if (counts[k] === 0) continue;
      classes.push(k);
      shares.push(counts[k] / rows);
    }
    starts.push(classes.length);
  }
  return {
    // A pruned tree of many classes can have more votes than a grown one has room for.
    voteStarts: classes.length < 2 ** 16 ? new Uint16Array(starts) : new Int32Array(starts),
    voteClasses: new Uint8Array(classes),
    voteShares: new Float32Array(shares),
  };
}

/** Cuts until every leaf is pure. The most useful cut comes first, so a tree that runs out of room lacks the least. */
export function growTree(
  seed: number,
  splitter: Splitter,
  counts: Int32Array,
  mostLeaves: number = Infinity,
): GrownTree {
  const columns: number[] = [];
  const [rules, gapsRight, sets]: number[][] = [[], [], []];
  const links = [0];
  const finished: Leaf[] = [];
  /** In rising order of gain. */
  const open: (Leaf & { cut: Cut })[] = [];
  let bytes = 0;
  const addLeaf = (span: Span, slot: number): void => {
    const held = classesHeld(span);
    bytes += VOTE_BYTES * held;
    const cut = held > 1 ? splitter.bestCut(span) : null;
    const { start, end, counts } = span;
    if (cut) open.splice(BY_GAIN.left(open, cut.gain), 0, { start, end, counts, slot, cut });
    else finished.push({ start, end, counts, slot, cut });
  };
  addLeaf({ start: 0, end: splitter.bag.length, counts: counts.slice() }, 0);
  while (bytes < TREE_BYTES && columns.length + 1 < mostLeaves) {
    const leaf = open.pop();
    if (!leaf) break;
    const { start, end, cut } = leaf;
    const middle = splitter.partition(leaf, cut);
    bytes += CUT_BYTES + (cut.rightSet?.length ?? 0) - VOTE_BYTES * classesHeld(leaf);
    links[leaf.slot] = columns.length;
    columns.push(cut.column);
    rules.push(cut.rightSet ? ~sets.length : cut.lastLeft);
    gapsRight.push(Number(cut.gapsRight));
    if (cut.rightSet) sets.push(...cut.rightSet);
    links.push(0, 0);
    addLeaf({ start, end: middle, counts: cut.leftCounts }, links.length - 2);
    // The parent's counts become the right child's.
    for (let k = 0; k < leaf.counts.length; k++) leaf.counts[k] -= cut.leftCounts[k];
    addLeaf({ start: middle, end, counts: leaf.counts }, links.length - 1);
  }
  const leaves = [...finished, ...open];
  leaves.forEach(({ slot }, index) => (links[slot] = ~index));
  const tree = {
    seed,
    columns: new Int32Array(columns),
    rules: new Int32Array(rules),
    gapsRight: new Uint8Array(gapsRight),
    sets: new Uint8Array(sets),
    links: new Int16Array(links),
    ...packVotes(leaves.map((leaf) => leaf.counts)),
  };
  return { tree, leafRows: new Int32Array(leaves.map((leaf) => total(leaf.counts))) };
}

/** Only these of the tree's cuts, in this order, under new links. */
export function keepCuts(tree: Cuts, cuts: number[], links: number[]): Cuts {
  return {
    columns: new Int32Array(cuts.map((cut) => tree.columns[cut])),
    rules: new Int32Array(cuts.map((cut) => tree.rules[cut])),
    gapsRight: new Uint8Array(cuts.map((cut) => tree.gapsRight[cut])),
    sets: tree.sets,
    links: new Int16Array(links),
  };
}

/** 1 where a cut sends a bin right, else 0. */
export function sideOf(tree: Omit<Cuts, 'links'>, cut: number, bin: number): number {
  const rule = tree.rules[cut];
  if (rule < 0) return hasBit(tree.sets, ~rule, bin);
  // Written without a branch on the side, which would be mispredicted half the time.
  return bin === GAP_BIN ? tree.gapsRight[cut] : (rule - bin) >>> 31;
}

/** Where in `links` a cut sends the row that starts at `from` in `codes`. */
export function childOf(tree: Omit<Cuts, 'links'>, cut: number, codes: Uint16Array, from: number): number {
  return 2 * cut + 1 + sideOf(tree, cut, codes[from + tree.columns[cut]]);
}

/** Adds the tree's vote on the row that starts at `from` in `codes` to the tally that starts at `to`. */
export function addVote(tree: Tree, codes: Uint16Array, from: number, tally: Float64Array, to: number): void {
  const { links, voteStarts, voteClasses, voteShares } = tree;
  let link = links[0];
  while (link >= 0) link = links[childOf(tree, link, codes, from)];
  for (let vote = voteStarts[~link]; vote < voteStarts[~link + 1]; vote++)
    tally[to + voteClasses[vote]] += voteShares[vote];
}
