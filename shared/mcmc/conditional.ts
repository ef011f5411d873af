import type { Target } from './laplace';

/**
 * The target over the coordinates `free`, in rising order, with the others as `point` has them at the time.
 * Each evaluation writes its own coordinates into `point`.
 */
export function conditionalTarget(
  { density, curvature, curvatureCost }: Target,
  point: Float64Array,
  free: number[],
): Target {
  const size = free.length;
  const whole = new Float64Array(point.length);
  const place = (own: Float64Array): Float64Array => {
    for (let i = 0; i < size; i++) point[free[i]] = own[i];
    return point;
  };
  return {
    size,
    curvatureCost,
    density(own, gradient) {
      const value = density(place(own), whole);
      for (let i = 0; i < size; i++) gradient[i] = whole[free[i]];
      return value;
    },
    curvature(own) {
      const all = curvature(place(own));
      const covered = Math.sqrt(all.length);
      const part = new Float64Array(size * size);
      for (let i = 0; i < size; i++) {
        for (let j = 0; j <= i; j++) part[i * size + j] = all[free[i] * covered + free[j]];
      }
      return part;
    },
  };
}
