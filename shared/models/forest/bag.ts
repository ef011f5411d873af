import { createRandom, type Random } from '../../numerics/random/random';
import { countGroups } from '../../task/groups';

/** A tree of bounded size learns little from more rows, and over all trees every row is still used. */
export const MOST_DRAWN_ROWS = 200_000;

/**
 * How many times each row is in the bootstrap sample that `seed` names. Where there are `groups`, numbered from 0,
 * it is they that are drawn, so that a row out of the bag has no near-copy in it.
 */
export function drawBag(seed: number, rows: number, groups: Int32Array | null, poll: () => void): Int32Array {
  const random = createRandom([seed]);
  const times = new Int32Array(groups ? countGroups(groups) : rows);
  const draws = groups ? times.length : Math.min(rows, MOST_DRAWN_ROWS);
  for (let draw = 0; draw < draws; draw++) {
    if (draw % 65_536 === 0) poll();
    times[Math.floor(random.uniform() * times.length)]++;
  }
  return groups ? groups.map((group) => times[group]) : times;
}

/**
 * Drops rows of a bag at random, in place, until about `most` are left. A bag of groups is cut down so, and not by
 * drawing fewer of them, which would leave a tree one or two of a few large groups.
 */
export function thinBag(times: Int32Array, most: number, random: Random): void {
  let drawn = 0;
  for (let row = 0; row < times.length; row++) drawn += times[row];
  if (drawn <= most) return;
  for (let row = 0; row < times.length; row++) {
    if (times[row] > 0 && random.uniform() * drawn >= most) times[row] = 0;
  }
}
