import type { Random } from '../../numerics/random';
import { Scorer } from '../normal/scorer';
import type { Shape, State } from '../normal/state';
import { type Points, ROWS_BETWEEN_POLLS, type Tally } from '../normal/tally';

/** Totals are multiplied up to this before a logarithm is taken, since one a row would double the time. */
const LARGE_PRODUCT = 1e250;
/**
 * Where a uniform falls within the chosen component's odds is uniform again, and serves the next row, until it has
 * been magnified by one over this. Nine digits are then left, and a row that is all but certain uses up none.
 */
const SPENT = 1e-6;

/** One pass over the rows, which tallies them by component and returns the log-likelihood with z summed out. */
export type Allocate = (state: State, into: Tally) => number;

/** With `random`, each row is drawn into one component (Gibbs); without, it is shared among them (EM). */
export function createAllocate(
  points: Points,
  shape: Shape,
  random: Random | null,
  poll: () => void,
): Allocate {
  const { rows, size, values } = points;
  const { groups } = shape;
  const scorer = new Scorer(shape);
  const odds = new Float64Array(groups);
  return (state, { counts, sums, squares }) => {
    scorer.load(state);
    counts.fill(0);
    sums.fill(0);
    let logLikelihood = scorer.commonOver(rows, squares);
    let product = 1;
    let uniform = 0;
    let unspent = 0;
    for (let row = 0; row < rows; row++) {
      if (row % ROWS_BETWEEN_POLLS === 0) poll();
      const from = row * size;
      logLikelihood += scorer.odds(values, from, odds);
      let total = 0;
      for (let k = 0; k < groups; k++) total += odds[k];
      product *= total;
      if (product > LARGE_PRODUCT) {
        logLikelihood += Math.log(product);
        product = 1;
      }
      if (random) {
        if (unspent < SPENT) {
          uniform = random.uniform();
          unspent = 1;
        }
        let k = 0;
        let rest = total * uniform;
        while (k < groups - 1 && rest >= odds[k]) rest -= odds[k++];
        uniform = rest / odds[k];
        unspent *= odds[k] / total;
        counts[k]++;
        for (let j = 0; j < size; j++) sums[k * size + j] += values[from + j];
        continue;
      }
      for (let k = 0; k < groups; k++) {
        if (odds[k] === 0) continue;
        const share = odds[k] / total;
        counts[k] += share;
        for (let j = 0; j < size; j++) sums[k * size + j] += share * values[from + j];
      }
    }
    return logLikelihood + Math.log(product);
  };
}
