/**
 * Maximises f(w) − Σ costⱼ |wⱼ| for a smooth, concave f, by orthant-wise L-BFGS (Andrew and Gao, 2007). Within an
 * orthant the sum is smooth, so each step stays in one, and a weight that would change its sign stops at exactly 0.
 */

import { addScaled, dot, plusScaled } from '../algebra/vectors';
import type { Position } from './line-search';
import type { Objective } from './objective';

export interface SparseProblem {
  objective: Objective;
  costs: Float64Array;
  /** Roughly the negated second derivative along each weight. */
  curvatures: Float64Array;
}

/** Its gradient is that of the smooth part. */
interface Place extends Position {
  /** The steepest way up, which is 0 for a weight that its cost holds at 0. */
  ascent: Float64Array;
}

/** A step, and the fall of the gradient over it. */
type Pair = [step: Float64Array, fall: Float64Array];

const MEMORY = 10;
const MOST_ITERATIONS = 5_000;
const MOST_HALVINGS = 30;
const SUFFICIENT_GAIN = 1e-4;

function placeAt({ objective, costs }: SparseProblem, point: Float64Array): Place {
  const [gradient, ascent] = [new Float64Array(point.length), new Float64Array(point.length)];
  let value = objective(point, gradient);
  for (let j = 0; j < point.length; j++) {
    value -= costs[j] * Math.abs(point[j]);
    if (point[j] !== 0 || Math.abs(gradient[j]) > costs[j])
      ascent[j] = gradient[j] - costs[j] * Math.sign(point[j] || gradient[j]);
  }
  return { point, value, gradient, ascent };
}

/** The two-loop recursion. A weight leaves 0 only on the side where that gains. */
function directionAt({ point, ascent }: Place, pairs: Pair[], curvatures: Float64Array): Float64Array {
  const direction = ascent.slice();
  const shares = pairs.toReversed().map(([step, fall]) => {
    const share = dot(step, direction) / dot(step, fall);
    addScaled(direction, -share, fall);
    return share;
  });
  const last = pairs.at(-1);
  const size = last ? dot(...last) / last[1].reduce((sum, fall, j) => sum + fall ** 2 / curvatures[j], 0) : 1;
  for (let j = 0; j < direction.length; j++) direction[j] *= size / curvatures[j];
  pairs.forEach(([step, fall], at) =>
    addScaled(direction, shares[pairs.length - 1 - at] - dot(fall, direction) / dot(step, fall), step),
  );
  for (let j = 0; j < direction.length; j++)
    if (point[j] === 0 && direction[j] * ascent[j] <= 0) direction[j] = 0;
  return direction;
}

function climb(problem: SparseProblem, from: Place, direction: Float64Array): Place | null {
  for (let halvings = 0; halvings < MOST_HALVINGS; halvings++) {
    const point = plusScaled(from.point, 2 ** -halvings, direction);
    for (let j = 0; j < point.length; j++)
      if (problem.costs[j] > 0 && point[j] * from.point[j] < 0) point[j] = 0;
    const next = placeAt(problem, point);
    const promised = dot(from.ascent, plusScaled(point, -1, from.point));
    if (next.value > from.value + SUFFICIENT_GAIN * Math.max(0, promised)) return next;
  }
  return null;
}

/** Stops once no weight has a slope above `tolerance`, or rounding hides any further gain. */
export function maximiseSparse(
  problem: SparseProblem,
  start: Float64Array,
  tolerance: number,
): { point: Float64Array; gradient: Float64Array; converged: boolean } {
  let place = placeAt(problem, start);
  let pairs: Pair[] = [];
  let iteration = 0;
  for (
    ;
    iteration < MOST_ITERATIONS && place.ascent.some((slope) => Math.abs(slope) > tolerance);
    iteration++
  ) {
    const next = climb(problem, place, directionAt(place, pairs, problem.curvatures));
    if (!next && pairs.length === 0) break;
    if (!next) {
      pairs = [];
      continue;
    }
    const [step, fall] = [
      plusScaled(next.point, -1, place.point),
      plusScaled(place.gradient, -1, next.gradient),
    ];
    // The weights that stay at 0 are no part of the smooth problem.
    for (let j = 0; j < step.length; j++) if (step[j] === 0) fall[j] = 0;
    if (dot(step, fall) > 0) pairs = [...pairs.slice(1 - MEMORY), [step, fall]];
    place = next;
  }
  return { point: place.point, gradient: place.gradient, converged: iteration < MOST_ITERATIONS };
}
