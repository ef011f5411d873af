/**
 * A natural cubic spline is cubic between its knots and straight beyond the outer two. The basis is that of R's `ns`:
 * the cubic B-splines but the first, projected onto those with no second derivative at the outer knots.
 */

import { bisectRight, range, sum } from 'd3-array';
import { quantileSorted } from '../statistics/moments';

/** Piece 0 lies below the first knot, and piece i from knot i − 1 on. */
export interface PiecewiseCubic {
  knots: number[];
  /** For each piece, the coefficients of 1, t, t² and t³, where t = x − the knot that it starts at (for piece 0, ends at). */
  pieces: number[][];
}

export function evaluateCubic({ knots, pieces }: PiecewiseCubic, x: number): number {
  const piece = bisectRight(knots, x);
  const [a, b, c, d] = pieces[piece];
  const t = x - knots[Math.max(0, piece - 1)];
  return a + t * (b + t * (c + t * d));
}

/** A derivative of B-spline `i` at `x`, taken as the polynomial of the interval from `knots[span]` (Cox and de Boor). */
function bSpline(
  knots: number[],
  span: number,
  x: number,
  i: number,
  degree: number,
  derivative: number,
): number {
  if (degree === 0) return Number(i === span);
  const part = (from: number, rise: number, slope: number): number => {
    const width = knots[from + degree] - knots[from];
    if (width === 0) return 0;
    const lower = bSpline(knots, span, x, from, degree - 1, Math.max(0, derivative - 1));
    return ((derivative > 0 ? slope : rise) * lower) / width;
  };
  return part(i, x - knots[i], degree) + part(i + 1, knots[i + degree + 1] - x, -degree);
}

/** Householder's reflection that clears `column` below `from`, with the sign that LINPACK, and so R, gives it. */
function reflector(column: number[], from: number): (vector: number[]) => number[] {
  const length = Math.hypot(...column.slice(from)) * (column[from] < 0 ? -1 : 1);
  const axis = column.map((value, at) => (at < from ? 0 : value / length + Number(at === from)));
  return (vector) => {
    const share = sum(axis, (value, at) => value * vector[at]) / axis[from];
    return vector.map((value, at) => value - share * axis[at]);
  };
}

/** One function fewer than there are `knots`, which are distinct and rising. */
export function naturalSplineBasis(knots: number[]): PiecewiseCubic[] {
  const last = knots.length - 1;
  const padded = [0, 0, 0, ...knots.keys(), last, last, last].map((at) => knots[at]);
  const bSplinesAt = (knot: number, derivative: number): number[] =>
    range(1, knots.length + 2).map((i) =>
      bSpline(padded, 3 + Math.min(knot, last - 1), knots[knot], i, 3, derivative),
    );
  const first = reflector(bSplinesAt(0, 2), 0);
  const second = reflector(first(bSplinesAt(last, 2)), 1);
  const taylor = knots.map((_, knot) =>
    [1, 1, 2, 6].map((factorial, derivative) =>
      second(first(bSplinesAt(knot, derivative)))
        .slice(2)
        .map((value) => value / factorial),
    ),
  );
  return range(last).map((basis) => {
    const at = (knot: number): number[] => taylor[knot].map((values) => values[basis]);
    const straight = (knot: number): number[] => [...at(knot).slice(0, 2), 0, 0];
    return { knots, pieces: [straight(0), ...range(last).map(at), straight(last)] };
  });
}

/** The extremes, and `df` − 1 even quantiles between them. Quantiles that tie count once, which lowers the df. */
export function quantileKnots(sorted: Float64Array, df: number): number[] {
  return [...new Set(range(df + 1).map((at) => quantileSorted(sorted, at / df)))];
}
