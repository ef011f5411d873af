import { cheapestAssignment } from '../../numerics/optimize/assignment';
import { rowTimes } from '../../numerics/algebra/triangular';
import { Scorer } from '../normal/scorer';
import { createState, reorderGroups, type State } from '../normal/state';

/** Reorders the components in place, and says whether any moved. */
export type Relabel = (state: State) => boolean;

/** In rising order of their first value. */
export function sortComponents({ groups, size, means, weights }: State): boolean {
  let moved = false;
  for (let next = 1; next < groups; next++) {
    for (let k = next; k > 0 && means[k * size] < means[(k - 1) * size]; k--) {
      moved = true;
      [weights[k], weights[k - 1]] = [weights[k - 1], weights[k]];
      for (let at = k * size; at < (k + 1) * size; at++)
        [means[at], means[at - size]] = [means[at - size], means[at]];
    }
  }
  return moved;
}

/**
 * Undoes label switching; the posterior is the same under any labelling. One score is sorted.
 * Otherwise components take the labels of the pivot's that they are nearest to, in its Mahalanobis distance and
 * by weight, so that an empty one, whose mean roams the prior, takes the label that is left over.
 */
export function createRelabel(pivot: State): Relabel {
  const { groups, size } = pivot;
  if (size === 1) return sortComponents;
  const { inverse } = Scorer.of(pivot);
  const whiten = (means: Float64Array, into: Float64Array): void => {
    for (let k = 0; k < groups; k++) {
      for (let i = 0; i < size; i++) into[k * size + i] = rowTimes(inverse, size, i, means, k * size);
    }
  };
  const [anchors, places] = [0, 1].map(() => new Float64Array(groups * size));
  whiten(pivot.means, anchors);
  const costs = new Float64Array(groups * groups);
  const before = createState(pivot);
  return (state) => {
    whiten(state.means, places);
    let eachIsNearest = true;
    for (let k = 0; k < groups; k++) {
      for (let label = 0; label < groups; label++) {
        let squares = 0;
        for (let i = 0; i < size; i++) squares += (places[k * size + i] - anchors[label * size + i]) ** 2;
        costs[label * groups + k] = state.weights[k] * squares;
      }
      for (let label = 0; label < groups; label++)
        if (costs[label * groups + k] < costs[k * groups + k]) eachIsNearest = false;
    }
    if (eachIsNearest) return false;
    const order = cheapestAssignment(costs, groups);
    before.all.set(state.all);
    reorderGroups(before, order, state);
    return order.some((from, to) => from !== to);
  };
}
