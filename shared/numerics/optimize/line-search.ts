import { dot, plusScaled } from '../algebra/vectors';
import type { Objective } from './objective';

/** A point, with an objective's value and gradient there. */
export interface Position {
  point: Float64Array;
  value: number;
  gradient: Float64Array;
}

export interface Search {
  position: Position;
  converged: boolean;
}

const SUFFICIENT_RISE = 1e-4;
const ROUNDING = 1e-12;
const MOST_TRIALS = 60;

export function positionAt(objective: Objective, point: Float64Array): Position {
  const gradient = new Float64Array(point.length);
  return { point, gradient, value: objective(point, gradient) };
}

/** Climbs a concave objective by the whole of `step`, or else by a part of it. Null where none rises. */
export function searchLine(objective: Objective, from: Position, step: Float64Array): Position | null {
  const slope = dot(from.gradient, step);
  let share = 1;
  for (let trial = 0; trial < MOST_TRIALS; trial++) {
    const to = positionAt(objective, plusScaled(from.point, share, step));
    const rise = to.value - from.value;
    if (rise >= SUFFICIENT_RISE * share * slope) return to;
    // Near the top a rise is lost in rounding, but the slope still tells (Hager and Zhang, 2005).
    const slopeThere = dot(to.gradient, step);
    if (rise >= -ROUNDING * Math.abs(from.value) && slopeThere >= -0.8 * slope) return to;
    // A concave function that still climbs has risen, however much an outlier blurs its value.
    if (slopeThere >= 0 && Number.isFinite(rise)) return to;
    const parabolaTop = (share * slope) / (2 * (share * slope - rise));
    share *= parabolaTop > 0.1 ? Math.min(parabolaTop, 0.5) : 0.1;
  }
  return null;
}
