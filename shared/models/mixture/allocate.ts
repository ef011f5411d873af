import { createAllocation } from '../../wasm/passes/allocation';
import type { DesignMatrix } from '../../wasm/matrix/design-matrix';
import type { Random } from '../../numerics/random/random';
import { Scorer } from '../normal/scorer';
import type { Shape, State } from '../normal/state';
import type { Tally } from '../normal/tally';

/** One pass over the rows, which tallies them by component and returns the log-likelihood with z summed out. */
export type Allocate = (state: State, into: Tally) => number;

/** With `random`, each row is drawn into one component (Gibbs); without, it is shared among them (EM). */
export function createAllocate(
  matrix: DesignMatrix,
  shape: Shape,
  random: Random | null,
  poll: () => void,
): Allocate {
  const { groups, size } = shape;
  const scorer = new Scorer(shape);
  const allocation = createAllocation({ matrix, outcomes: groups, vectors: groups }, random, poll);
  return (state, { counts, sums, squares }) => {
    const totals = allocation(scorer.load(state).weights);
    let at = 0;
    for (let k = 0; k < groups; k++) {
      counts[k] = totals[at++];
      for (let j = 0; j < size; j++) sums[k * size + j] = totals[at++];
    }
    return scorer.commonOver(matrix.rows, squares) + totals[at];
  };
}
