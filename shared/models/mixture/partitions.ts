import { sum } from 'd3-array';
import { drawIndex, type Random } from '../../numerics/random/random';
import { rowTimes } from '../../numerics/algebra/triangular';
import type { Space } from '../normal/space';
import { createTally, ROWS_BETWEEN_POLLS, type Tally } from '../normal/tally';
import type { Points } from './points';
import { leastNormalView } from './projections';

const K_MEANS_ROUNDS = 5;
const MOST_DIRECTIONS = 4;

export function tallyPartition(points: Points, groupOf: Int32Array, into: Tally, poll: () => void): void {
  const { rows, size, values } = points;
  const { counts, sums } = into;
  counts.fill(0);
  sums.fill(0);
  for (let row = 0; row < rows; row++) {
    if (row % ROWS_BETWEEN_POLLS === 0) poll();
    const group = groupOf[row];
    counts[group]++;
    for (let j = 0; j < size; j++) sums[group * size + j] += values[row * size + j];
  }
}

/** Moves to `center` each row that is nearer to it than `nearest` says. */
function claimRows(
  { rows, size, values }: Points,
  centers: Float64Array,
  center: number,
  nearest: Float64Array,
  groupOf: Int32Array,
): void {
  for (let row = 0; row < rows; row++) {
    let squares = 0;
    for (let j = 0; j < size; j++) squares += (values[row * size + j] - centers[center * size + j]) ** 2;
    // The margin settles ties, which rounded data are full of, the same way in any unit.
    if (squares >= nearest[row] - 1e-9) continue;
    nearest[row] = squares;
    groupOf[row] = center;
  }
}

/** A few rounds of k-means, from seeds that are `spread` as in k-means++ or else are any rows. */
function kMeans(
  points: Points,
  groups: number,
  spread: boolean,
  random: Random,
  poll: () => void,
): Int32Array {
  const { rows, size, values } = points;
  const groupOf = new Int32Array(rows);
  const nearest = new Float64Array(rows).fill(Infinity);
  const centers = new Float64Array(groups * size);
  for (let k = 0; k < groups; k++) {
    poll();
    const row =
      spread && k > 0
        ? drawIndex(nearest, 0, rows, random.uniform() * sum(nearest))
        : Math.floor(random.uniform() * rows);
    centers.set(values.subarray(row * size, (row + 1) * size), k * size);
    claimRows(points, centers, k, nearest, groupOf);
  }
  const tally = createTally({ groups, size }, new Float64Array(0));
  for (let round = 0; round < K_MEANS_ROUNDS; round++) {
    tallyPartition(points, groupOf, tally, poll);
    nearest.fill(Infinity);
    for (let k = 0; k < groups; k++) {
      poll();
      if (tally.counts[k] === 0) continue;
      for (let at = k * size; at < (k + 1) * size; at++) centers[at] = tally.sums[at] / tally.counts[k];
      claimRows(points, centers, k, nearest, groupOf);
    }
  }
  return groupOf;
}

function standardised({ rows, size, values }: Points, { root }: Space, poll: () => void): Points {
  const features = new Float64Array(rows * size);
  for (let row = 0; row < rows; row++) {
    if (row % ROWS_BETWEEN_POLLS === 0) poll();
    for (let j = 0; j < size; j++) features[row * size + j] = rowTimes(root, size, j, values, row * size);
  }
  return { rows, size, values: features };
}

/** Up to `most` of the features, picked at random. */
function someFeatures({ rows, size, values }: Points, most: number, random: Random): Points {
  const picks = Array.from({ length: Math.min(most, size) }, () => Math.floor(random.uniform() * size));
  const picked = new Float64Array(rows * picks.length).map(
    (_, at) => values[Math.floor(at / picks.length) * size + picks[at % picks.length]],
  );
  return { rows, size: picks.length, values: picked };
}

/**
 * Groupings to start EM from. Groups that lie across correlated features show only in whitened data, those along
 * them best in standardised data, and those in one or two features among noise only in those.
 * Groups that differ along one direction of small variance show once that direction has been found.
 */
export function startingPartitions(
  whitened: Points,
  space: Space,
  groups: number,
  count: number,
  random: Random,
  poll: () => void,
): Int32Array[] {
  const features = standardised(whitened, space, poll);
  // The groups' means span one direction fewer than there are groups.
  const directions = Math.max(1, Math.min(groups - 1, whitened.size, MOST_DIRECTIONS));
  const pursued = (): Points =>
    leastNormalView(whitened, space, 1 + Math.floor(random.uniform() * directions), random, poll);
  const views = [
    () => whitened,
    () => features,
    () => someFeatures(features, 1, random),
    () => someFeatures(features, 2, random),
    ...(whitened.size > 1 ? [pursued, pursued] : []),
  ];
  return Array.from({ length: count }, (_, start) => {
    const spread = Math.floor(start / views.length) % 2 === 0;
    return kMeans(views[start % views.length](), groups, spread, random, poll);
  });
}
