import { positionsWhere } from '../../numerics/arrays/positions';
import type { Binned } from '../../preprocess/bins/binning';
import { renumberGroups } from '../../task/groups';
import type { TrainingData } from '../model';
import { drawBag } from './bag';
import { addVote, type Tree } from './tree';

export interface Forest {
  trees: Tree[];
  /** The class shares, none of them 0. They vote as one more tree, so that no probability is 0 or 1. */
  shares: number[];
}

/** A block of rows goes through one tree at a time, so that both stay in the cache. */
const BLOCK_CELLS = 65_536;
const MOST_BLOCK_ROWS = 4_096;

/** `abstains` has a flag for each tree and each of `rows`. */
function countVotes(
  { trees, shares }: Forest,
  { codes, columns }: Binned,
  rows: Int32Array,
  abstains: Uint8Array[] | null,
  poll: () => void,
): Float64Array {
  const width = shares.length;
  const tally = new Float64Array(rows.length * width);
  const block = Math.min(rows.length, MOST_BLOCK_ROWS, Math.ceil(BLOCK_CELLS / columns.length));
  for (let first = 0; first < rows.length; first += block) {
    const end = Math.min(rows.length, first + block);
    for (let at = first; at < end; at++) tally.set(shares, at * width);
    trees.forEach((tree, index) => {
      poll();
      const skips = abstains?.[index];
      for (let at = first; at < end; at++)
        if (!skips?.[at]) addVote(tree, codes, rows[at] * columns.length, tally, at * width);
    });
    for (let start = first * width; start < end * width; start += width) {
      let votes = 0;
      for (let k = 0; k < width; k++) votes += tally[start + k];
      for (let k = 0; k < width; k++) tally[start + k] /= votes;
    }
  }
  return tally;
}

export function predictForest(forest: Forest, binned: Binned, poll: () => void): Float64Array {
  return countVotes(
    forest,
    binned,
    positionsWhere(binned.rows, () => true),
    null,
    poll,
  );
}

/** Only the trees that did not grow on a row vote on it. */
export function predictOutOfBag(
  forest: Forest,
  data: TrainingData<Binned>,
  positions: Int32Array,
  poll: () => void,
): Float64Array {
  const numbered = data.groups && renumberGroups(data.groups);
  const abstains = forest.trees.map(({ seed }) => {
    const times = drawBag(seed, data.rows, numbered, poll);
    return new Uint8Array(positions.length).map((_, at) => Number(times[positions[at]] > 0));
  });
  return countVotes(forest, data, positions, abstains, poll);
}
