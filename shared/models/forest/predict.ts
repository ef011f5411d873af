import { normaliseRows } from '../../numerics/algebra/vectors';
import type { Binned } from '../../preprocess/bins/binning';
import { calibrate, type Calibration } from './calibration';
import { addVote, type Tree } from './tree';

export interface Forest {
  trees: Tree[];
  /** The class shares, none of them 0. They vote as one more tree, so that no vote is 0 or 1. */
  shares: number[];
  /** Without one, the votes are the probabilities. */
  calibration?: Calibration;
}

/** A block of rows goes through one tree at a time, so that both stay in the cache. */
const BLOCK_CELLS = 65_536;
const MOST_BLOCK_ROWS = 4_096;

export function predictForest(
  { trees, shares, calibration }: Forest,
  { rows, codes, columns }: Binned,
  poll: () => void,
): Float64Array {
  const width = shares.length;
  const tally = new Float64Array(rows * width);
  const block = Math.min(rows, MOST_BLOCK_ROWS, Math.ceil(BLOCK_CELLS / columns.length));
  for (let first = 0; first < rows; first += block) {
    const end = Math.min(rows, first + block);
    for (let row = first; row < end; row++) tally.set(shares, row * width);
    for (const tree of trees) {
      poll();
      for (let row = first; row < end; row++) addVote(tree, codes, row * columns.length, tally, row * width);
    }
    const votes = tally.subarray(first * width, end * width);
    normaliseRows(votes, width);
    if (calibration) calibrate(votes, shares, calibration);
  }
  return tally;
}
