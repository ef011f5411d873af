import { createRandom } from '../../numerics/random';
import { countGroups } from '../../task/groups';

/**
 * How many times each row is in the bootstrap sample that `seed` names. Where there are `groups`, numbered from 0,
 * it is they that are drawn, so that a row out of the bag has no near-copy in it.
 */
export function drawBag(seed: number, rows: number, groups: Int32Array | null, poll: () => void): Int32Array {
  const { uniform } = createRandom([seed]);
  const times = new Int32Array(groups ? countGroups(groups) : rows);
  for (let draw = 0; draw < times.length; draw++) {
    if (draw % 100_000 === 0) poll();
    times[Math.floor(uniform() * times.length)]++;
  }
  return groups ? groups.map((group) => times[group]) : times;
}
