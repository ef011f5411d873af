import { formatCount, formatPercent } from '../core/format';
import { memberships } from '../pipeline/pipeline';
import type { Table } from '../table/table';
import type { Dataset } from '../task/dataset';
import type { Result } from '../validation/result';
import type { GridPage } from './grid';
import { rowNumber } from './rows';

export const MEMBERSHIPS_PAGE = 12;

/** A page of the task's rows, with the probability that each belongs to each hidden component. */
export function listMemberships(
  result: Result,
  table: Table,
  dataset: Dataset,
  start: number,
): GridPage | undefined {
  const components = result.parts.normals?.groups;
  if (!components) return undefined;
  const rows = dataset.rows.slice(start, start + MEMBERSHIPS_PAGE);
  const shares = memberships(result.fit, { columns: dataset.features, index: rows }, () => {});
  if (!shares) return undefined;
  const cells = Array.from(rows, (row, at) => [
    formatCount(rowNumber(table, row)),
    dataset.classes[dataset.labels[start + at]],
    ...components.map((_, component) => formatPercent(shares[at * components.length + component])),
  ]);
  return {
    grid: { head: ['Row', 'Class', ...components], rows: cells, nameColumns: 2 },
    total: dataset.rows.length,
  };
}
