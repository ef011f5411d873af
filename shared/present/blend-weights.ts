import { formatPercent } from '../core/format';
import type { MemberWeight } from '../models/parts';
import type { Grid } from './grid';

export const WEIGHTS_TITLE = 'Models in the blend';
export const WEIGHTS_CAPTION =
  'A probability is the mean of these models’ own, with these weights. Each fold is scored with weights from the other folds.';

export function weightsGrid(weights: MemberWeight[]): Grid {
  return {
    head: ['Model', 'Weight'],
    rows: weights.map(({ name, weight }) => [name, formatPercent(weight)]),
    nameColumns: 1,
  };
}
