import { sum } from 'd3-array';
import { LIMITS } from '../core/limits';

/** A category of so few levels always has an indicator for each. */
export const FEW_LEVELS = 10;
/** Past so many levels in all, nobody reads their intervals, and indicators are slow. */
const MOST_LEVELS_IN_ALL = 200;

/** From each feature's number of levels (0 for a number): whether it has too many for indicators. */
export function haveManyLevels(levels: number[]): boolean[] {
  const inAll = sum(levels, (count) => (count > FEW_LEVELS ? count : 0));
  return levels.map((count) => count > (inAll > MOST_LEVELS_IN_ALL ? FEW_LEVELS : LIMITS.levels));
}
