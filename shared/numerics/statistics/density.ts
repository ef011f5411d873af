import { range } from 'd3-array';
import type { Curve } from '../../core/curve';
import { quantileSorted, variance } from './moments';

const POINTS = 120;

/** Silverman's rule of thumb. */
export function bandwidth(sorted: Float64Array): number {
  const sd = sorted.length > 1 ? Math.sqrt(variance(sorted)) : 0;
  const quartileSpread = (quantileSorted(sorted, 0.75) - quantileSorted(sorted, 0.25)) / 1.34;
  return 0.9 * (Math.min(sd, quartileSpread) || sd) * sorted.length ** -0.2;
}

/** A Gaussian kernel density from `low` to `high`. Values are binned first, so the time is linear in their number. */
export function kernelDensity(values: Float64Array, width: number, low: number, high: number): Curve {
  const step = (high - low) / (POINTS - 1);
  const mass = new Float64Array(POINTS + 1);
  for (const value of values) {
    const place = (value - low) / step;
    if (!(place >= 0 && place <= POINTS - 1)) continue;
    const below = Math.floor(place);
    mass[below] += below + 1 - place;
    mass[below + 1] += place - below;
  }
  const spread = Math.max(width / step, 0.8);
  const kernel = range(POINTS).map((distance) => Math.exp(-0.5 * (distance / spread) ** 2));
  const scale = 1 / (values.length * spread * step * Math.sqrt(2 * Math.PI));
  return {
    x: range(POINTS).map((point) => low + point * step),
    y: range(POINTS).map(
      (point) =>
        scale * kernel.reduce((sum, _, other) => sum + mass[other] * kernel[Math.abs(point - other)], 0),
    ),
  };
}
