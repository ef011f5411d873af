import { addScaled, dot, plusScaled } from '../algebra/vectors';
import { searchLine, type Position, type Search } from './line-search';
import type { Objective } from './objective';

/** Multiplies a gradient by a guess at the inverse of the negated Hessian, into a new array. */
export type Preconditioner = (gradient: Float64Array) => Float64Array;

export const LBFGS_MEMORY = 20;

/** A step that was taken, and how the gradient fell over it. */
interface Secant {
  move: Float64Array;
  fall: Float64Array;
  /** The preconditioner is linear, so this is a difference of its results, and takes no call of its own. */
  preconditionedFall: Float64Array;
  curvature: number;
}

/** The two-loop recursion (Nocedal and Wright, Numerical Optimization, algorithm 7.4). */
function proposeStep(gradient: Float64Array, preconditioned: Float64Array, secants: Secant[]): Float64Array {
  const [rest, step] = [gradient.slice(), preconditioned.slice()];
  const shares = new Float64Array(secants.length);
  for (let i = secants.length - 1; i >= 0; i--) {
    shares[i] = dot(secants[i].move, rest) / secants[i].curvature;
    addScaled(rest, -shares[i], secants[i].fall);
    addScaled(step, -shares[i], secants[i].preconditionedFall);
  }
  const last = secants.at(-1);
  if (last) addScaled(step, last.curvature / dot(last.fall, last.preconditionedFall) - 1, step);
  secants.forEach(({ move, fall, curvature }, i) => {
    addScaled(step, shares[i] - dot(fall, step) / curvature, move);
  });
  return step;
}

/** Maximises a concave objective, until a step promises less than `tolerance` or `iterations` run out. */
export function lbfgs(
  objective: Objective,
  start: Position,
  precondition: Preconditioner,
  tolerance: number | ((position: Position) => number),
  iterations: number,
): Search {
  const secants: Secant[] = [];
  let position = start;
  let preconditioned = precondition(start.gradient);
  for (let iteration = 0; iteration < iterations; iteration++) {
    const { point, gradient } = position;
    const step = proposeStep(gradient, preconditioned, secants);
    const enough = typeof tolerance === 'number' ? tolerance : tolerance(position);
    if (dot(gradient, step) / 2 < enough) return { position, converged: true };
    const next = searchLine(objective, position, step);
    if (!next) break;
    const move = plusScaled(next.point, -1, point);
    const fall = plusScaled(gradient, -1, next.gradient);
    const curvature = dot(move, fall);
    const before = preconditioned;
    preconditioned = precondition(next.gradient);
    if (curvature > 0)
      secants.push({ move, fall, preconditionedFall: plusScaled(before, -1, preconditioned), curvature });
    if (secants.length > LBFGS_MEMORY) secants.shift();
    position = next;
  }
  return { position, converged: false };
}
