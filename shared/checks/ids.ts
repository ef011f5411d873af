import { quote } from '../core/format';
import type { Column, Table } from '../table/table';
import type { Dataset } from '../task/dataset';
import { countsUp, looksLikeId } from '../task/suggest';

export function isId(column: Column, table: Table): boolean {
  if (column.kind === 'text' && column.levels.length === table.rows) return true;
  return countsUp(column) || looksLikeId(column, table.rows);
}

function isSortedByClass({ labels, classes }: Dataset): boolean {
  let runs = 1;
  for (let at = 1; at < labels.length; at++) if (labels[at] !== labels[at - 1]) runs++;
  return runs === classes.length;
}

export function describeId(column: Column, dataset: Dataset): string {
  const name = quote(column.name);
  if (countsUp(column) && isSortedByClass(dataset)) {
    return `${name} looks like a row number, and the file is sorted by class. A model would read the class from it, score well, and fail on new rows.`;
  }
  return `${name} looks like an ID or a row number. What a model learns from it will not hold for new rows.`;
}
