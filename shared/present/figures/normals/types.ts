import type { Grid } from '../../grid';
import type { Figure } from '../figure';

/** `feature` and `second` index the view's `features`. */
export interface NormalsChoice {
  feature: number;
  second: number;
  /** Null stands for the feature's median. */
  below: number | null;
}

export interface NormalsView {
  features: string[];
  usesSecond: boolean;
  figures: Figure[];
  grids: { title: string; caption: string; grid: Grid }[];
  /** The probability that a new value lies below `value`; null for the mixture. */
  below: { value: number; grid: Grid } | null;
}
