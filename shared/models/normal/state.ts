import { evenlySpread } from '../../numerics/arrays/positions';

export interface Shape {
  /** Components, or classes. */
  groups: number;
  /** Values in a row. */
  size: number;
}

/** One value of the parameters, in whitened units. The other arrays are views of `all`. */
export interface State extends Shape {
  all: Float64Array;
  /** Group after group. */
  means: Float64Array;
  /** The lower Cholesky factor of the shared covariance. */
  root: Float64Array;
  weights: Float64Array;
}

/** States one after another. */
export interface States extends Shape {
  values: Float64Array;
}

export function stateLength({ groups, size }: Shape): number {
  return groups * size + size * size + groups;
}

export function createState(shape: Shape, all: Float64Array = new Float64Array(stateLength(shape))): State {
  const { groups, size } = shape;
  const [rootAt, weightsAt] = [groups * size, all.length - groups];
  const [means, root] = [all.subarray(0, rootAt), all.subarray(rootAt, weightsAt)];
  return { groups, size, all, means, root, weights: all.subarray(weightsAt) };
}

export function copyState(state: State): State {
  return createState(state, state.all.slice());
}

export function countStates(states: States): number {
  return states.values.length / stateLength(states);
}

export function stateAt(states: States, index: number): State {
  const length = stateLength(states);
  return createState(states, states.values.subarray(index * length, (index + 1) * length));
}

export function thinStates(states: States, most: number): State[] {
  return evenlySpread(countStates(states), most).map((index) => stateAt(states, index));
}

export function meanState(states: States): State {
  const { values } = states;
  const mean = createState(states);
  const [length, count] = [mean.all.length, countStates(states)];
  for (let from = 0; from < values.length; from += length) {
    for (let at = 0; at < length; at++) mean.all[at] += values[from + at] / count;
  }
  return mean;
}

/** Moves group `order[k]` of `from` to place `k` of `into`. */
export function reorderGroups(from: State, order: ArrayLike<number>, into: State): void {
  const { groups, size } = from;
  for (let k = 0; k < groups; k++) {
    into.weights[k] = from.weights[order[k]];
    for (let j = 0; j < size; j++) into.means[k * size + j] = from.means[order[k] * size + j];
  }
}
