import { sum } from 'd3-array';
import { formatCount, plural, quote } from '../core/format';
import type { Warning } from '../core/problem';
import type { Task } from '../core/work/task';
import type { Work } from '../core/work/work';
import { rowHashes } from '../prepare/copies';
import { cellsOf, isMissing, type Table } from '../table/table';
import type { Dataset } from '../task/dataset';
import { finalTraining } from '../task/sample';
import { findSharedRows, pairColumns, type TableRows } from './shared-rows';

/** What a new table has in common with the rows that the final fit learned from. */
export interface Overlap {
  rows: number;
  /** Those that are training rows. */
  shared: number;
  /** The rows of a group that training had. */
  ofKnownGroups: number;
  /** A hash of each row's features and class, by which it is known in another file. */
  hashes: Float64Array;
}

/** The table's rows that the final fit learned from, each once. */
export const learnedRows = (dataset: Dataset): Int32Array =>
  Int32Array.from(new Set(finalTraining(dataset).rows));

export function findOverlap(
  { prepared, dataset, steps, task }: Pick<Work, 'steps' | 'task'> & { prepared: Table; dataset: Dataset },
  found: TableRows,
  poll: () => void,
): Overlap {
  const { table, rows } = found;
  const training = learnedRows(dataset);
  const pairs = pairColumns(prepared, table);
  const group = pairs.find(({ old }) => old.name === task.group);
  const groups = new Set(group && Array.from(training, (row) => cellsOf(group.old)[row]));
  const used = pairs.flatMap(({ old, own }) =>
    old.name === task.target || task.features.includes(old.name) ? own : [],
  );
  return {
    rows: rows.length,
    shared: findSharedRows({ table: prepared, rows: training }, found, { steps, task }, poll).size,
    ofKnownGroups: group
      ? sum(rows, (row) => Number(!isMissing(group.own, row) && groups.has(cellsOf(group.own)[row])))
      : 0,
    hashes: rowHashes(used, rows, poll),
  };
}

/** Such a file is no test. */
export const isMostlyShared = ({ rows, shared }: Overlap): boolean => shared > rows / 2;

export function describeOverlap(overlap: Overlap, { group }: Task): Warning[] {
  const { rows, shared, ofKnownGroups } = overlap;
  if (isMostlyShared(overlap)) return [];
  const some = (count: number, one: string, many: string): string =>
    `${formatCount(count)} of the ${plural(rows, 'row')} ${count === 1 ? one : many}`;
  const warnings: Warning[] = [];
  if (shared > 0) {
    const message = `${some(shared, 'is', 'are')} in the training table too, which flatters the scores.`;
    warnings.push({ code: 'shared-rows', message });
  }
  if (group !== null && ofKnownGroups > 0) {
    const message = `${some(ofKnownGroups, 'has', 'have')} a ${quote(group)} that training had, unlike the held-out rows. That can flatter the scores.`;
    warnings.push({ code: 'shared-groups', message });
  }
  return warnings;
}
