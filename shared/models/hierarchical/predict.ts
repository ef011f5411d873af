import { decay } from '../../numerics/decay';
import type { DesignMatrix } from '../../numerics/design-matrix';
import type { Scorer } from '../normal/scorer';
import { type Space, whitenedReader } from '../normal/space';
import type { Shape } from '../normal/state';

export function predictingWork({ groups, size }: Shape): number {
  return 20 + size ** 2 / 2 + groups * (size + 20);
}

/** Bayes' rule on each class's share and its density averaged over the draws. */
export function classProbabilities(
  space: Space,
  scorers: Scorer[],
  matrix: DesignMatrix,
  poll: () => void,
): Float64Array {
  const { groups } = scorers[0];
  const read = whitenedReader(space, matrix);
  const probabilities = new Float64Array(matrix.rows * groups);
  const logs = new Float64Array(scorers.length * groups);
  for (let row = 0; row < matrix.rows; row++) {
    poll();
    const y = read(row);
    let highest = -Infinity;
    for (let draw = 0; draw < scorers.length; draw++) {
      const common = scorers[draw].common(y);
      for (let k = 0; k < groups; k++) {
        const log = common + scorers[draw].score(k, y, 0);
        logs[draw * groups + k] = log;
        if (log > highest) highest = log;
      }
    }
    let total = 0;
    for (let k = 0; k < groups; k++) {
      let density = 0;
      for (let at = k; at < logs.length; at += groups) density += decay(highest - logs[at]);
      probabilities[row * groups + k] = density;
      total += density;
    }
    for (let k = 0; k < groups; k++) probabilities[row * groups + k] /= total;
  }
  return probabilities;
}
