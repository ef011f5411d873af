import { range } from 'd3-array';
import { normaliseRows } from '../../numerics/algebra/vectors';
import { drawSeed } from '../../numerics/random/random';
import type { Binned } from '../../preprocess/bins/binning';
import { countCodes } from '../../table/classes';
import { samplePositions } from '../../task/sample';
import type { FitContext, TrainingData } from '../model';
import { drawBag } from './bag';
import { fitCalibration, UNCALIBRATED, type Calibration, type Judged } from './calibration';
import { countNodes } from './prune';
import { childOf, type GrownTree } from './tree';

/** Three numbers are chosen, for which a sample of so many rows, or rows times classes, is plenty. */
export const MOST_JUDGED_ROWS = 10_000;
const MOST_CELLS = 100_000;
const FEWEST_OF_CLASS = 1_000;
const LARGEST_LEAF = 1_024;
/** Larger leaves are not tried once this many in a row have done worse. */
const PATIENCE = 3;

/** A smallest leaf, with its calibration and the out-of-bag log-loss of the two. */
export interface Trial {
  leaf: number;
  calibration: Calibration;
  loss: number;
}

/** The powers of two, up to a quarter of the rows. */
export function leafSizes(rows: number): number[] {
  return range(1 + Math.log2(LARGEST_LEAF))
    .map((power) => 2 ** power)
    .filter((leaf) => leaf === 1 || leaf <= rows / 4);
}

/** A rare class has more than its share of the sample, and so its rows weigh less. */
function sampleToJudge(data: TrainingData<Binned>, seed: number): Judged & { rows: Int32Array } {
  const { labels, classes } = data;
  const most = Math.min(MOST_JUDGED_ROWS, Math.floor(MOST_CELLS / classes.length));
  const sample = samplePositions(data, most, FEWEST_OF_CLASS, seed);
  const sampled = countCodes(sample.labels, classes.length);
  const weights = countCodes(labels, classes.length).map(
    (count, k) => (count * sample.rows.length) / labels.length / Math.max(1, sampled[k]),
  );
  return { rows: sample.rows, labels: sample.labels, weights };
}

/**
 * The votes on `rows` of the trees that did not grow on them, row after row, for each of the rising `leaves`. One way down
 * a tree serves them all, since it passes the voter for each.
 */
export function tallyOutOfBag(
  grown: GrownTree[],
  data: TrainingData<Binned>,
  rows: Int32Array,
  leaves: number[],
  poll: () => void,
): Float64Array {
  const width = data.classes.length;
  const tally = new Float64Array(rows.length * leaves.length * width);
  for (const one of grown) {
    poll();
    const { tree } = one;
    const times = drawBag(tree.seed, data.rows, data.groups, poll);
    const { rows: held, counts } = countNodes(one, width);
    for (let at = 0; at < rows.length; at++) {
      if (times[rows[at]] > 0) continue;
      const from = rows[at] * data.columns.length;
      for (let node = 0, size = leaves.length - 1; size >= 0;) {
        const cut = tree.links[node];
        const child = cut < 0 ? -1 : childOf(tree, cut, data.codes, from);
        const below = cut < 0 ? 0 : held[child];
        for (; size >= 0 && leaves[size] > below; size--) {
          const to = (at * leaves.length + size) * width;
          const each = 1 / held[node];
          for (let k = 0; k < width; k++) tally[to + k] += counts[node * width + k] * each;
        }
        node = child;
      }
    }
  }
  return tally;
}

/** Judges each of the rising `leaves` by the rows that each tree left out. The groups are numbered from 0. */
export function tryLeaves(
  grown: GrownTree[],
  data: TrainingData<Binned>,
  shares: number[],
  { leaves, calibrated }: { leaves: number[]; calibrated: boolean },
  { random, poll }: FitContext,
): { best: Trial; trials: Trial[] } {
  const width = shares.length;
  const judged = sampleToJudge(data, drawSeed(random));
  const tally = tallyOutOfBag(grown, data, judged.rows, leaves, poll);
  const votes = new Float64Array(judged.rows.length * width);
  const trials: Trial[] = [];
  let best = 0;
  for (let size = 0; size < leaves.length && size <= best + PATIENCE; size++) {
    poll();
    for (let at = 0; at < judged.rows.length; at++)
      for (let k = 0; k < width; k++)
        votes[at * width + k] = shares[k] + tally[(at * leaves.length + size) * width + k];
    normaliseRows(votes, width);
    const start = calibrated ? (trials.at(-1)?.calibration ?? UNCALIBRATED) : null;
    trials.push({ leaf: leaves[size], ...fitCalibration(votes, shares, judged, start) });
    if (trials[size].loss < trials[best].loss) best = size;
  }
  return { best: trials[best], trials };
}
