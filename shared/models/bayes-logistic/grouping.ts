import { clamp } from '../../numerics/scalars/clamp';
import { countGroups, renumberGroups } from '../../task/groups';
import type { BayesLogisticSettings } from './settings';

/** The groups that get an intercept each. */
export interface Grouping {
  /** Each row's, numbered from 0 without gaps. */
  groups: Int32Array;
  count: number;
}

const KEPT_DRAWS = { fewest: 100, most: 1000 };
const KEPT_VALUES = 25_000_000;

/** Null where there is nothing to tell a spread by: one group, or no two rows in the same. */
export function groupingOf(
  groups: Int32Array | null,
  { groupScale }: BayesLogisticSettings,
): Grouping | null {
  if (!groups || groupScale === 0) return null;
  const numbered = renumberGroups(groups);
  const count = countGroups(numbered);
  return count > 1 && count < groups.length ? { groups: numbered, count } : null;
}

/** How many draws of so many intercepts a final fit keeps, for its criteria and its check. */
export function interceptDrawsKept(intercepts: number): number {
  return clamp(Math.floor(KEPT_VALUES / intercepts), KEPT_DRAWS.fewest, KEPT_DRAWS.most);
}
