import { bisector } from 'd3-array';
import { hasBit } from '../../numerics/arrays/bit-set';
import { GAP_BIN } from '../../preprocess/bins/binning';
import type { Cut } from './histogram';
import type { Span, Splitter } from './splitter';

/** A link is a cut's index, or the complement (~) of a leaf's. */
export interface Tree {
  /** Names the bootstrap sample that it grew on. */
  seed: number;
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
  /** Leaf `i` has the votes from `voteStarts[i]` up to `voteStarts[i + 1]`: the share of each class that it holds. */
  voteStarts: Uint16Array;
  voteClasses: Uint8Array;
  voteShares: Float32Array;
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
  return counts.reduce((held, count) => held + Number(count > 0), 0);
}

function packLeaves(leaves: Leaf[]): Pick<Tree, 'voteStarts' | 'voteClasses' | 'voteShares'> {
  const starts = [0];
  const classes: number[] = [];
  const shares: number[] = [];
  for (const { counts } of leaves) {
    const rows = counts.reduce((sum, count) => sum + count);
    counts.forEach((count, k) => {
      if (count === 0) return;
      classes.push(k);
      shares.push(count / rows);
    });
    starts.push(classes.length);
  }
  return {
    voteStarts: Uint16Array.from(starts),
    voteClasses: Uint8Array.from(classes),
    voteShares: Float32Array.from(shares),
  };
}

/** Cuts until every leaf is pure. The most useful cut comes first, so a tree that runs out of room lacks the least. */
export function growTree(seed: number, splitter: Splitter, counts: Int32Array): Tree {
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
  addLeaf({ start: 0, end: splitter.bag.length, counts }, 0);
  while (bytes < TREE_BYTES) {
    const leaf = open.pop();
    if (!leaf) break;
    const { start, end, cut } = leaf;
    const middle = splitter.partition(leaf, cut);
    bytes += CUT_BYTES + (cut.rightSet?.length ?? 0) - VOTE_BYTES * classesHeld(leaf);
    links[leaf.slot] = columns.length;
    columns.push(cut.column);
    rules.push(cut.rightSet ? ~sets.length : cut.lastLeft);
    gapsRight.push(Number(cut.gapsRight));
    sets.push(...(cut.rightSet ?? []));
    links.push(0, 0);
    addLeaf({ start, end: middle, counts: cut.leftCounts }, links.length - 2);
    addLeaf(
      { start: middle, end, counts: leaf.counts.map((count, k) => count - cut.leftCounts[k]) },
      links.length - 1,
    );
  }
  const leaves = [...finished, ...open];
  leaves.forEach(({ slot }, index) => (links[slot] = ~index));
  return {
    seed,
    columns: Int32Array.from(columns),
    rules: Int32Array.from(rules),
    gapsRight: Uint8Array.from(gapsRight),
    sets: Uint8Array.from(sets),
    links: Int16Array.from(links),
    ...packLeaves(leaves),
  };
}

/** Adds the tree's vote on the row that starts at `from` in `codes` to the tally that starts at `to`. */
export function addVote(tree: Tree, codes: Uint16Array, from: number, tally: Float64Array, to: number): void {
  const { columns, rules, gapsRight, sets, links, voteStarts, voteClasses, voteShares } = tree;
  let link = links[0];
  while (link >= 0) {
    const bin = codes[from + columns[link]];
    const rule = rules[link];
    if (rule < 0) link = links[2 * link + 1 + hasBit(sets, ~rule, bin)];
    else if (bin > rule || (bin === GAP_BIN && gapsRight[link] === 1)) link = links[2 * link + 2];
    else link = links[2 * link + 1];
  }
  for (let vote = voteStarts[~link]; vote < voteStarts[~link + 1]; vote++)
    tally[to + voteClasses[vote]] += voteShares[vote];
}
