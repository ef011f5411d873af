import type { ProblemSize } from '../../task/size';

const CACHED_CELLS = 1e6;

/** Whether a table's bins outgrow a core's cache, so that fetching a node's rows takes about as long as counting them. */
export function outgrowsCache({ rows, features }: Pick<ProblemSize, 'rows' | 'features'>): boolean {
  return rows * features > CACHED_CELLS;
}
