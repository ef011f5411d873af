import { range } from 'd3-array';
import { multiplyLower, rowProduct } from '../../numerics/algebra/triangular';
import { inFileUnits, type Space } from './space';
import type { Shape, State } from './state';

/** The means and the covariance as the analyst reads them: in the file's units, under names. */

/** Past this many features the correlations would be most of the table, and most of the time. */
const MOST_CORRELATED = 30;

export function countReported({ groups, size }: Shape): number {
  return groups * size + size + (size > MOST_CORRELATED ? 0 : (size * (size - 1)) / 2);
}

export function reportedNames({ names, shares }: Space, groups: string[]): string[] {
  if (shares) return [...range(groups.length).map((k) => `mu[${k + 1}]`), 'sigma'];
  const correlated = names.length > MOST_CORRELATED ? [] : names;
  return [
    ...groups.flatMap((group) => names.map((name) => `mean[${group}, ${name}]`)),
    ...names.map((name) => `sd[${name}]`),
    ...correlated.flatMap((name, i) => names.slice(0, i).map((earlier) => `cor[${earlier}, ${name}]`)),
  ];
}

/** Writes a state's values in the order of `reportedNames`. */
export function createReporter(space: Space): (state: State, into: Float64Array) => void {
  const size = space.names.length;
  const root = new Float64Array(size * size);
  const sds = new Float64Array(size);
  return (state, into) => {
    let at = 0;
    for (let k = 0; k < state.groups; k++) {
      for (let j = 0; j < size; j++) into[at++] = inFileUnits(space, j, state.means, k * size);
    }
    multiplyLower(space.root, state.root, size, root);
    for (let i = 0; i < size; i++) {
      sds[i] = Math.sqrt(rowProduct(root, size, i, i));
      into[at++] = space.scales[i] * sds[i];
    }
    if (size > MOST_CORRELATED) return;
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < i; j++) into[at++] = rowProduct(root, size, i, j) / (sds[i] * sds[j]);
    }
  };
}
