import { normaliseRows } from '../../numerics/algebra/vectors';
import type { Random } from '../../numerics/random/random';
import { invertLower, logDeterminant, multiplyLower, rowTimes } from '../../numerics/algebra/triangular';
import type { State } from '../normal/state';
import { type Relabel, sortComponents } from './relabel';

/**
 * A Metropolis-Hastings proposal for all the parameters, with the memberships summed out. It fills `proposal`
 * and returns the log of the acceptance ratio but for the posterior densities, or -Infinity to refuse it.
 */
export type Jump = (current: State, proposal: State) => number;

/**
 * On one score: moves one mean anywhere, by a Cauchy draw. A component that has emptied, or that doubles its
 * neighbour, is otherwise trapped for hundreds of sweeps on the wrong side of the rest.
 */
export function createRelocation(random: Random): Jump {
  return (current, proposal) => {
    const k = Math.floor(random.uniform() * current.groups);
    const mean = Math.tan(Math.PI * (random.uniform() - 0.5));
    proposal.all.set(current.all);
    proposal.means[k] = mean;
    sortComponents(proposal);
    return Math.log1p(mean ** 2) - Math.log1p(current.means[k] ** 2);
  };
}

/** The affine map that takes one mode to another, and so the draws round it to draws round the other. */
function createCarry(from: State, to: State): Jump {
  const { groups, size } = from;
  const [inverse, stretch] = [0, 1].map(() => new Float64Array(size * size));
  invertLower(from.root, size, inverse);
  multiplyLower(to.root, inverse, size, stretch);
  const logJacobian = (groups + size + 1) * logDeterminant(stretch, size);
  const shifts = to.means.map(
    (mean, at) => mean - rowTimes(stretch, size, at % size, from.means, at - (at % size)),
  );
  return (current, proposal) => {
    for (let k = 0; k < groups; k++) {
      proposal.weights[k] = (current.weights[k] * to.weights[k]) / from.weights[k];
      for (let j = 0; j < size; j++)
        proposal.means[k * size + j] =
          shifts[k * size + j] + rowTimes(stretch, size, j, current.means, k * size);
    }
    normaliseRows(proposal.weights, groups);
    multiplyLower(stretch, current.root, size, proposal.root);
    return logJacobian;
  };
}

function nearestMode(modes: State[], { all }: State): number {
  let nearest = 0;
  let least = Infinity;
  for (let mode = 0; mode < modes.length; mode++) {
    let squares = 0;
    for (let at = 0; at < all.length; at++) squares += (all[at] - modes[mode].all[at]) ** 2;
    if (squares >= least) continue;
    nearest = mode;
    least = squares;
  }
  return nearest;
}

/** Carries a chain from the mode that it is nearest to another, so that each gets its due share of the draws. */
export function createHop(modes: State[], relabel: Relabel, random: Random): Jump {
  const carries = modes.map((from) => modes.map((to) => createCarry(from, to)));
  return (current, proposal) => {
    const from = nearestMode(modes, current);
    const to = (from + 1 + Math.floor(random.uniform() * (modes.length - 1))) % modes.length;
    const logJacobian = carries[from][to](current, proposal);
    // Under other labels, or nearer another mode, no hop would lead back.
    return relabel(proposal) || nearestMode(modes, proposal) !== to ? -Infinity : logJacobian;
  };
}
