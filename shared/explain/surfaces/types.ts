import type { Confusion } from '../../metrics/decision';

export const FULL_PROBABILITY = 65_535;

/** A model's probabilities on a square grid over the features `x` and `y` of a pair plot, with `x` below `y`. */
export interface Surface {
  x: number;
  y: number;
  /** Class `k` at point `i` of `x` and `j` of `y` is at `(k * size + j) * size + i`, out of `FULL_PROBABILITY`. */
  probabilities: Uint16Array;
}

export interface AnimationFrame {
  /** Null for a model without a history. */
  iteration: number | null;
  /** Summed over the training rows. */
  logLikelihood: number | null;
  surfaces: Surface[];
  /** 1 for each of the pair plot's drawn rows that is classified wrongly. */
  wrong: Uint8Array;
  confusion: Confusion;
}

export interface SurfaceAnimation {
  /** Grid points along each side of a surface. */
  size: number;
  /** The last is the fitted model. One with a history has more, crowded towards its first iterations. */
  frames: AnimationFrame[];
  /** The rows that the confusion matrices count. */
  basis: 'training' | 'held-out';
  /** Says how the other features were dealt with. */
  caption: string;
}
