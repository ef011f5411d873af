import type { Result } from '../validation/result';
import { formatCount, formatPercent } from '../core/format';
import type { ModelKind } from '../models/model';
import type { Table } from '../table/table';
import type { Dataset } from '../task/dataset';
import { encode } from '../preprocess/encoding';
import type { GridPage } from './grid';
import { rowNumber } from './rows';

export const MEMBERSHIPS_PAGE = 12;

/** A page of the task's rows, with the probability that each belongs to each hidden component. */
export function listMemberships(
  kind: ModelKind,
  result: Result,
  table: Table,
  dataset: Dataset,
  start: number,
): GridPage | undefined {
  const components = result.parts.normals?.groups;
  if (!kind.memberships || !components) return undefined;
  const rows = dataset.rows.slice(start, start + MEMBERSHIPS_PAGE);
  const { matrix } = encode(result.encoding, dataset.features, rows, () => {});
  const shares = kind.memberships(result.parameters, matrix, () => {});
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
