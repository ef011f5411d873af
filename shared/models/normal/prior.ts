import { range } from 'd3-array';
import type { NormalSettings } from './settings';
import type { Space } from './space';

/** In whitened units. */
export interface Prior {
  /** The covariance is inverse-Wishart(`freedom`, `scatter` I). */
  freedom: number;
  scatter: number;
  /** Each value of mean k is Normal(`centers[k]`, `width`²), unless a model learns those. */
  centers: number[];
  width: number;
  /** The published priors, whose mixture means are in order and whose class means have no hyperprior. */
  fixed: boolean;
}

const FIXED_WIDTH = 10;

export function priorFor(space: Space, groups: number, { priors, priorWidth }: NormalSettings): Prior {
  if (priors === 'scaled') {
    const centers = range(groups).map(() => 0);
    return { freedom: space.names.length + 2, scatter: 1, centers, width: priorWidth, fixed: false };
  }
  const [[center], [scale]] = [space.centers, space.scales];
  const centers = range(groups).map((k) => (groups === 1 ? 0 : (2 * k) / (groups - 1) - 1));
  // A precision that is Gamma(0.5, 0.5) is a variance that is inverse-Wishart(1, 1).
  return {
    freedom: 1,
    scatter: scale ** -2,
    centers: centers.map((value) => (value - center) / scale),
    width: FIXED_WIDTH / scale,
    fixed: true,
  };
}
