import { dot } from '../algebra/vectors';
import { searchLine, type Position, type Search } from './line-search';
import type { Objective } from './objective';

const MOST_ITERATIONS = 200;

/** Maximises a concave objective, until the rise that a step promises, g'H⁻¹g / 2, is below `tolerance`. */
export function newton(
  objective: Objective,
  start: Position,
  newtonStep: (position: Position) => Float64Array,
  tolerance: number,
): Search {
  let position = start;
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    const step = newtonStep(position);
    const converged = dot(position.gradient, step) / 2 < tolerance;
    // The last step is taken too: it is paid for, and doubles the correct digits.
    const next = searchLine(objective, position, step);
    if (converged || !next) return { position: next ?? position, converged };
    position = next;
  }
  return { position, converged: false };
}
