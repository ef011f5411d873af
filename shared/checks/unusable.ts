import { quoteList } from '../core/format';
import { explain, type Warning } from '../core/problem';
import { LARGEST_VALUE, tooLarge } from '../preprocess/design/term';
import { cellsOf, isNumeric, type Column } from '../table/table';
import type { Dataset } from '../task/dataset';
import { untick } from '../task/remedies';
import { finalTraining } from '../task/sample';

/** A gap counts as a value: a fit tells it from a category's levels, and from a number's only value. */
function isConstant(column: Column, rows: Int32Array): boolean {
  const cells = cellsOf(column);
  const first = cells[rows[0]];
  return rows.every((row) => cells[row] === first || Object.is(cells[row], first));
}

function constantNote(names: string[]): Warning[] {
  if (names.length === 0) return [];
  const message = `${quoteList(names, 8)} ${names.length === 1 ? 'never varies, and adds' : 'never vary, and add'} nothing.`;
  return [{ code: 'constant', message, note: true, remedy: untick(names) }];
}

function tooLargeValue(column: Column, rows: Int32Array): Warning[] {
  if (!isNumeric(column)) return [];
  const row = rows.find((at) => Math.abs(column.values[at]) > LARGEST_VALUE);
  return row === undefined ? [] : [explain(tooLarge(column.name, column.values[row]))];
}

/** Features that are constant over the final fit's training rows, or hold a number that is too large. */
export function findUnusable(dataset: Dataset, features: Column[], poll: () => void): Warning[] {
  const { rows } = finalTraining(dataset);
  const constant: string[] = [];
  const warnings = features.flatMap((column) => {
    poll();
    if (isConstant(column, rows)) constant.push(column.name);
    return tooLargeValue(column, rows);
  });
  return [...constantNote(constant), ...warnings.slice(0, 1)];
}
